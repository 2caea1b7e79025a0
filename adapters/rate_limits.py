"""Counts events in fixed windows of time."""

import time

from cachetools import LRUCache
from redis.asyncio import Redis

from adapters.redis_client import FAILURES

_MOST_COUNTERS = 200_000
_REST_SECONDS = 1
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
        last_window, total = self._counts.get(key, (window, 0))
        total = total + 1 if last_window == window else 1
        self._counts[key] = (window, total)
        return total


class RedisCounters(Counters):
    """Shared by all processes. While Redis is away, each counts alone and play goes on."""

    def __init__(self, redis: Redis) -> None:
        super().__init__()
        self._count = redis.register_script(_COUNT)
        self._resting_until = 0.0

    async def count(self, key: str, window: int, seconds: int) -> int:
        if time.monotonic() >= self._resting_until:
            try:
                return int(await self._count([f"thinklink:rate:{window}:{key}"], [seconds]))
            except FAILURES:
                self._resting_until = time.monotonic() + _REST_SECONDS
        return await super().count(key, window, seconds)
