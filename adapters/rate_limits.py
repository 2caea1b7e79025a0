"""Counts events in fixed windows of time."""

from cachetools import LRUCache

_MOST_COUNTERS = 200_000


class LocalCounters:
    def __init__(self) -> None:
        self._counts: LRUCache[str, tuple[int, int]] = LRUCache(_MOST_COUNTERS)

    async def count(self, key: str, window: int, seconds: int) -> int:
        """Adds one to the key's count in the numbered window, and returns the sum."""
        last_window, total = self._counts.get(key, (window, 0))
        total = total + 1 if last_window == window else 1
        self._counts[key] = (window, total)
        return total
