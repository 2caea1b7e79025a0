"""Counts events in fixed windows of time.

The `limits` library measured worse in memory: 5 to 200 µs of CPU a check against 3, since it
sweeps all its keys, which it does not bound. On Redis it measured the same, and would replace
only the script below.
"""

import asyncio
import time

from cachetools import LRUCache

from adapters.redis_client import FAILURES, SharedRedis

_MOST_COUNTERS = 200_000
_WAIT_SECONDS = 1
_REST_SECONDS = 2
_COUNT = """
local total = redis.call('INCRBY', KEYS[1], ARGV[2])
if total == tonumber(ARGV[2]) then redis.call('EXPIRE', KEYS[1], ARGV[1]) end
return total"""


class Counters:
    """Within one process."""

    def __init__(self) -> None:
        self._counts: LRUCache[str, tuple[int, int]] = LRUCache(_MOST_COUNTERS)

    async def count(self, key: str, window: int, seconds: int, amount: int = 1) -> int:
        """Adds to the key's count in the numbered window, and returns the sum."""
        return self.add_here(key, window, amount)

    def add_here(self, key: str, window: int, amount: int) -> int:
        """The same, but always within this process."""
        last_window, total = self._counts.get(key, (window, 0))
        total = total + amount if last_window == window else amount
        self._counts[key] = (window, total)
        return total


class RedisCounters(Counters):
    """Shared by all processes. While Redis is away, each counts alone and play goes on."""

    def __init__(self, redis: SharedRedis) -> None:
        super().__init__()
        self._redis = redis
        self._resting_until = 0.0

    async def count(self, key: str, window: int, seconds: int, amount: int = 1) -> int:
        if time.monotonic() >= self._resting_until:
            command = "EVAL", _COUNT, 1, self._redis.key(f"rate:{window}:{key}"), seconds, amount
            try:
                async with asyncio.timeout(_WAIT_SECONDS):
                    return int(await self._redis.execute_command(*command))  # type: ignore[no-untyped-call]
            except FAILURES:
                self._resting_until = time.monotonic() + _REST_SECONDS
        return await super().count(key, window, seconds, amount)
