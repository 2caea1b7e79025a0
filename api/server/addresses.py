"""Where a request comes from."""

from contextlib import suppress
from ipaddress import ip_address, ip_network

from starlette.requests import Request

from adapters.errors import OperatorError

_FORWARDING_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-proto", "x-real-ip")


def network_of(host: str) -> str:
    """One IPv6 subscriber has a whole /64 to send from."""
    if ":" not in host or host.startswith("::ffff:"):
        return host
    with suppress(ValueError):
        return str(ip_network((host, 64), strict=False))
    return host


def is_internal(request: Request) -> bool:
    """From this machine or a private network, and not passed on from outside by a proxy."""
    if request.client is None or any(name in request.headers for name in _FORWARDING_HEADERS):
        return False
    return not ip_address(request.client.host).is_global


def trusted_networks(setting: str) -> list[str]:
    return [_trusted_network(entry.strip()) for entry in setting.split(",") if entry.strip()]


def _trusted_network(entry: str) -> str:
    try:
        network = ip_network("0.0.0.0/0" if entry == "*" else entry, strict=False)
    except ValueError:
        raise OperatorError(
            f"THINKLINK_TRUSTED_PROXIES: {entry!r} is not an address such as 127.0.0.1, or a "
            "network such as 172.18.0.0/16. A host name cannot be matched against a connection."
        ) from None
    if network.prefixlen == 0:
        raise OperatorError(
            f"THINKLINK_TRUSTED_PROXIES: {entry!r} would let every client choose its own address. "
            "Give the proxy's address or network, such as 10.0.0.0/8."
        )
    return str(network)
