"""Hints that a topic has changed. Whoever gets one reads SQL to learn how."""

import asyncio
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager


class Watch:
    """Holds one flag and no queue, so a slow watcher costs nothing and delays nobody."""

    def __init__(self) -> None:
        self._changed = False
        self._waiter: asyncio.Future[None] | None = None

    def wake(self) -> None:
        self._changed = True
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)

    async def wait(self, seconds: float) -> None:
        """Returns once there has been a hint since the last return, or when the time is up."""
        if not self._changed:
            loop = asyncio.get_running_loop()
            self._waiter = loop.create_future()
            timer = loop.call_later(seconds, self.wake)
            try:
                await self._waiter
            finally:
                timer.cancel()
        self._changed = False


class Events:
    """Within one process."""

    def __init__(self) -> None:
        self._watches: dict[str, set[Watch]] = {}
        self.is_stopping = False

    def begin_stopping(self) -> None:
        self.is_stopping = True
        self._wake(self._watches)

    def publish(self, topics: Collection[str]) -> None:
        self._wake(topics)

    @contextmanager
    def watch(self, topic: str) -> Iterator[Watch]:
        watch = Watch()
        if topic not in self._watches:
            self._watches[topic] = set()
            self._note_change(topic)
        self._watches[topic].add(watch)
        try:
            yield watch
        finally:
            self._watches[topic].remove(watch)
            if not self._watches[topic]:
                del self._watches[topic]
                self._note_change(topic)

    def _note_change(self, topic: str) -> None:
        """The topic has got its first watcher, or lost its last."""

    def _wake(self, topics: Iterable[str]) -> None:
        for topic in topics:
            for watch in self._watches.get(topic, ()):
                watch.wake()
