"""The connection to Redis, which carries hints and counts but never the only copy of anything."""

import re
from typing import Any, cast
from urllib.parse import parse_qsl, urlencode

from redis.asyncio import BlockingConnectionPool, Redis, SSLConnection
from redis.asyncio.connection import URL_QUERY_ARGUMENT_PARSERS
from redis.exceptions import RedisError

from adapters.errors import OperatorError

FAILURES = (RedisError, OSError)

_TIMEOUT_SECONDS = 2
_CONNECTIONS = 32
_PLAIN = {*URL_QUERY_ARGUMENT_PARSERS, "client_name", "password", "username"}
_OF_TLS = {
    "ssl_ca_certs",
    "ssl_ca_data",
    "ssl_cert_reqs",
    "ssl_certfile",
    "ssl_check_hostname",
    "ssl_ciphers",
    "ssl_keyfile",
}
_NEEDLESS = {"abortconnect", "decode_responses", "family", "protocol"}  # other programs' choices
_OF_A_CLUSTER = re.compile("CROSSSLOT|CLUSTERDOWN|same slot|slot not served|cluster mode")
_IS_ON = {"true": True, "1": True, "yes": True, "false": False, "0": False, "no": False}


class SharedRedis(Redis):
    """A Redis that other deployments may use too. Every key and channel is named by `key`."""

    deployment = ""

    def key(self, name: str) -> str:
        # With the database's number, since channels ignore it.
        number = self.connection_pool.connection_kwargs.get("db", 0)
        return f"thinklink:{self.deployment}.{number}:{name}"


def connect(url: str, deployment: str) -> SharedRedis:
    try:
        pool = BlockingConnectionPool.from_url(
            _for_the_client(url),
            max_connections=_CONNECTIONS,
            timeout=_TIMEOUT_SECONDS,
            socket_timeout=_TIMEOUT_SECONDS,
            socket_connect_timeout=_TIMEOUT_SECONDS,
        )
    except ValueError:
        raise _bad_url(
            "expected redis://host:port/number, with a number for each timeout or size"
        ) from None
    if pool.connection_class is SSLConnection:
        _check_certificates(pool.connection_kwargs)
    redis = cast("SharedRedis", SharedRedis.from_pool(pool))
    redis.deployment = deployment
    return redis


async def refuse_cluster(redis: Redis) -> None:
    """By what it does, since a host's proxy may hide what it is. Silent if it is out of reach."""
    try:
        await redis.execute_command("SINTER", "thinklink:a", "thinklink:b")  # type: ignore[no-untyped-call]
    except FAILURES as error:
        if _OF_A_CLUSTER.search(str(error)):
            raise _bad_url(
                "this is a Redis Cluster, in which the job queue cannot work. "
                "Use a Redis with cluster mode off"
            ) from None


def _for_the_client(url: str) -> str:
    """Puts the spellings that hosts hand out in the client's own, which it would fail on later."""
    address, _, parameters = url.partition("?")
    query = {name.lower(): value for name, value in parse_qsl(parameters)}
    for name in query.keys() & {"ssl", "tls"}:
        is_on = _IS_ON.get(query.pop(name).lower())
        if is_on is None:
            raise _bad_url(f"`{name}` must be true or false")
        if is_on:
            address = address.replace("redis://", "rediss://", 1)
    query = {name: value for name, value in query.items() if name not in _NEEDLESS}
    for name in query:
        if name in _OF_TLS and not address.startswith("rediss://"):
            raise _bad_url(f"`{name}` is for TLS, so begin the URL with rediss://")
        if name not in _PLAIN | _OF_TLS:
            raise _bad_url(f"Redis has no parameter `{name}`. Remove it from the URL")
    return f"{address}?{urlencode(query)}"


def _check_certificates(options: dict[str, Any]) -> None:
    demand = options.get("ssl_cert_reqs", "required").lower().removeprefix("cert_")
    if demand not in {"none", "optional", "required"}:
        raise _bad_url("`ssl_cert_reqs` must be required, optional or none")
    options["ssl_cert_reqs"] = demand
    # The client would take any host's.
    options["ssl_check_hostname"] = demand != "none" and options.get("ssl_check_hostname", True)


def _bad_url(fault: str) -> OperatorError:
    return OperatorError(f"THINKLINK_REDIS_URL: {fault}.")
