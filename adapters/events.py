"""Hints that a topic has changed. Whoever gets one reads SQL to learn how."""

import asyncio
import secrets
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress

import structlog
from redis.asyncio import Redis

from adapters.background import cancel_until_done
from adapters.redis_client import FAILURES

log = structlog.get_logger()

_CHANNEL = "thinklink:events"
_RETRY_SECONDS = 1
_PING_SECONDS = 5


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
        self._watches.setdefault(topic, set()).add(watch)
        try:
            yield watch
        finally:
            self._watches[topic].remove(watch)
            if not self._watches[topic]:
                del self._watches[topic]

    async def aclose(self) -> None:
        """There is nothing to release."""

    def _wake(self, topics: Iterable[str]) -> None:
        for topic in topics:
            for watch in self._watches.get(topic, ()):
                watch.wake()


class RedisEvents(Events):
    """Between processes too, on one subscription for all of a process's watchers."""

    def __init__(self, redis: Redis) -> None:
        super().__init__()
        self._redis = redis
        self._sender = secrets.token_hex(6)
        self._outbox: set[str] = set()
        self._has_mail = asyncio.Event()
        self._tasks = [
            asyncio.create_task(self._keep_sending()),
            asyncio.create_task(self._listen()),
        ]

    def publish(self, topics: Collection[str]) -> None:
        self._wake(topics)
        self._outbox.update(topics)
        self._has_mail.set()

    async def aclose(self) -> None:
        await cancel_until_done(self._tasks)
        await self._send()

    async def _keep_sending(self) -> None:
        while await self._has_mail.wait():
            self._has_mail.clear()
            await self._send()

    async def _send(self) -> None:
        topics, self._outbox = self._outbox, set()
        # Twice, since the first try only finds out that a restart has left a connection dead.
        for _ in range(2 if topics else 0):
            with suppress(*FAILURES):  # listeners that have lost Redis too are polling
                await self._redis.publish(_CHANNEL, " ".join([self._sender, *topics]))
                return

    async def _listen(self) -> None:
        while True:
            try:
                await self._relay()
            except FAILURES as error:
                log.warning("Redis is out of reach; subscriptions are polling", cause=str(error))
                self._wake(self._watches)
                await asyncio.sleep(_RETRY_SECONDS)

    async def _relay(self) -> None:
        async with self._redis.pubsub() as subscription:
            await subscription.subscribe(_CHANNEL)
            awaiting_pong = False
            while True:
                message = await subscription.get_message(timeout=_PING_SECONDS)
                if message is None:
                    if awaiting_pong:
                        raise ConnectionError("Redis has gone silent")
                    await subscription.ping()
                elif message["type"] == "subscribe":
                    self._wake(self._watches)  # anything may have been missed until now
                elif message["type"] == "message":
                    sender, *topics = message["data"].decode().split()
                    if sender != self._sender:
                        self._wake(topics)
                awaiting_pong = message is None
