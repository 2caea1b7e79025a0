"""The connection to Redis, which carries hints and counts but never the only copy of anything."""

from redis.asyncio import BlockingConnectionPool, Redis, SSLConnection
from redis.exceptions import RedisError

from adapters.errors import OperatorError

FAILURES = (RedisError, OSError)

_TIMEOUT_SECONDS = 2
_CONNECTIONS = 32


def connect(url: str) -> Redis:
    try:
        pool = BlockingConnectionPool.from_url(
            url,
            max_connections=_CONNECTIONS,
            timeout=_TIMEOUT_SECONDS,
            socket_timeout=_TIMEOUT_SECONDS,
            socket_connect_timeout=_TIMEOUT_SECONDS,
        )
    except ValueError:
        raise OperatorError("THINKLINK_REDIS_URL: expected redis://host:port/number") from None
    options = pool.connection_kwargs
    if pool.connection_class is SSLConnection and options.get("ssl_cert_reqs") != "none":
        options.setdefault("ssl_check_hostname", True)  # the client would take any host's
    return Redis.from_pool(pool)
