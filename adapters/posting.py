"""POSTs to an address that an operator gave. Nothing of a reply is kept but its status."""

import asyncio
import socket
import ssl
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from ipaddress import IPv6Address, ip_address

import httpx2

from adapters.errors import OperatorError

LOOK_UP_SECONDS = 5
REPLY_SECONDS = 15
LONGEST_URL = 2000

_CONNECT_SECONDS = 5  # to each address, so that a dead one leaves time for the next


@dataclass(frozen=True)
class Post:
    headers: Mapping[str, str]
    body: bytes


@dataclass(frozen=True)
class Outcome:
    status: int | None = None
    error: str | None = None  # in our own words, since a library's may quote the reply


def is_link_local(address: str) -> bool:
    """Clouds serve a machine's credentials at such an address."""
    parsed = ip_address(address)
    if isinstance(parsed, IPv6Address) and parsed.ipv4_mapped:
        return parsed.ipv4_mapped.is_link_local
    return parsed.is_link_local


def check_url(text: str) -> httpx2.URL:
    """Looks nothing up: a name is checked whenever it is used."""
    if len(text) > LONGEST_URL or not text.isprintable() or " " in text:
        raise OperatorError(f"A URL has no spaces, and at most {LONGEST_URL} characters.")
    try:
        url = httpx2.URL(text)
        host = url.host
    except (httpx2.InvalidURL, ValueError) as error:
        raise OperatorError(f"That is not a URL: {error}") from None
    if url.scheme not in {"http", "https"} or not host:
        raise OperatorError("The URL must begin with http:// or https://, and name a host.")
    if url.port is not None and not 0 < url.port < 2**16:
        raise OperatorError("The URL's port must be from 1 to 65535.")
    if url.userinfo:
        raise OperatorError("The URL cannot hold a user or a password. Check the signature.")
    with suppress(ValueError):  # it is a name
        if is_link_local(host):
            raise OperatorError("The URL cannot name a link-local address.")
    return url


async def post_all(url: str, posts: Sequence[Post]) -> list[Outcome]:
    """All at once, within LOOK_UP_SECONDS and REPLY_SECONDS together."""
    target = httpx2.URL(url)
    try:
        addresses = await _look_up(target.raw_host.decode())
    except (OSError, UnicodeError):  # a timeout is an OSError
        return [Outcome(error="The host's name could not be resolved.")] * len(posts)
    if any(map(is_link_local, addresses)):
        return [Outcome(error="The host has a link-local address.")] * len(posts)
    # A bare transport follows no redirect, keeps no cookie and uses no proxy.
    async with httpx2.AsyncHTTPTransport(verify=await asyncio.to_thread(_tls)) as transport:
        return await asyncio.gather(*(_post(transport, target, addresses, each) for each in posts))


@cache
def _tls() -> ssl.SSLContext:
    return httpx2.create_ssl_context()


async def _look_up(host: str) -> list[str]:
    """On a thread of its own: a look-up that hangs cannot be stopped, and would fill a pool."""
    thread = ThreadPoolExecutor(1)
    finding = thread.submit(socket.getaddrinfo, host, None, type=socket.SOCK_STREAM)
    thread.shutdown(wait=False)
    async with asyncio.timeout(LOOK_UP_SECONDS):
        return [str(address[0]) for *_, address in await asyncio.wrap_future(finding)]


async def _post(
    transport: httpx2.AsyncHTTPTransport, url: httpx2.URL, addresses: Sequence[str], post: Post
) -> Outcome:
    try:
        async with asyncio.timeout(REPLY_SECONDS):
            for address in addresses:
                with suppress(httpx2.ConnectError, httpx2.ConnectTimeout):
                    reply = await transport.handle_async_request(_request(url, address, post))
                    await reply.aclose()  # with its body unread
                    status = reply.status_code
                    return Outcome(status, None if reply.is_success else f"It answered {status}.")
    except TimeoutError:
        return Outcome(error=f"It did not answer within {REPLY_SECONDS} s.")
    except (httpx2.TransportError, OSError):
        return Outcome(error="It hung up, or did not answer in HTTP.")
    if url.scheme == "https":
        return Outcome(error="No connection could be made, or its certificate is not trusted.")
    return Outcome(error="No connection could be made.")


def _request(url: httpx2.URL, address: str, post: Post) -> httpx2.Request:
    """To the very address that was checked, which a second look-up might not give."""
    return httpx2.Request(
        "POST",
        url.copy_with(host=address),
        headers={"host": url.netloc.decode(), **post.headers},
        content=post.body,
        extensions={
            "sni_hostname": url.raw_host.decode(),
            "timeout": {"connect": _CONNECT_SECONDS},
        },
    )
