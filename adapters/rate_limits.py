"""Counts events in fixed windows of time."""

import asyncio
import time

from cachetools import LRUCache
from redis.asyncio import Redis

from adapters.redis_client import FAILURES

_MOST_COUNTERS = 200_000
_WAIT_SECONDS = 1
_REST_SECONDS = 2
_COUNT = """
local total = redis.call('INCR', KEYS[1])
if total == 1 then redis.call('EXPIRE', KEYS[1], ARGV[1]) end
return total"""


class Counters:
    """Within one process."""

    def __init__(self) -> None:
        self._counts: LRUCache[str, tuple[int, int]] = LRUCache(_MOST_COUNTERS)

    async def count(self, key: str, window: int, seconds: int) -> int:
        """Adds one to the key's count in the numbered window, and returns the sum."""
        return self.add_here(key, window, 1)

    def add_here(self, key: str, window: int, amount: int) -> int:
        """The same for any amount, and always within this process."""
        last_window, total = self._counts.get(key, (window, 0))
        total = total + amount if last_window == window else amount
        self._counts[key] = (window, total)
        return total


class RedisCounters(Counters):
    """Shared by all processes. While Redis is away, each counts alone and play goes on."""

    def __init__(self, redis: Redis) -> None:
        super().__init__()
        # A connection to itself: the client's pool and retries cost more than the command does.
        self._connection = redis.connection_pool.make_connection()  # type: ignore[no-untyped-call]
        self._connection.socket_timeout = None
        self._turn = asyncio.Lock()
        self._resting_until = 0.0

    async def count(self, key: str, window: int, seconds: int) -> int:
        command = "EVAL", _COUNT, 1, f"thinklink:rate:{window}:{key}", seconds
        async with self._turn:
            if time.monotonic() >= self._resting_until:
                try:
                    async with asyncio.timeout(_WAIT_SECONDS):
                        await self._connection.send_command(*command)
                        return int(await self._connection.read_response())
                except FAILURES:
                    await self.aclose()
                    self._resting_until = time.monotonic() + _REST_SECONDS
        return await super().count(key, window, seconds)

    async def aclose(self) -> None:
        await self._connection.disconnect(nowait=True)
