"""Hints between processes. Each process hears only the topics that it is watching."""

import asyncio
import secrets
from collections.abc import Collection
from contextlib import suppress

import structlog
from redis.asyncio.client import PubSub

from adapters.background import BackgroundTasks, cancel_until_done
from adapters.events import Events
from adapters.redis_client import FAILURES, SharedRedis

log = structlog.get_logger()

_RETRY_SECONDS = 1
_PING_SECONDS = 5
_MOST_UNSENT = 10_000


class RedisEvents(Events):
    """A channel for each topic, and one connection for all of a process's watchers."""

    def __init__(self, redis: SharedRedis) -> None:
        super().__init__()
        self._redis = redis
        self._prefix = redis.key("events:")
        self._sender = secrets.token_hex(6).encode()
        self._outbox: set[str] = set()
        self._has_mail = asyncio.Event()
        self._changed: set[str] = set()
        self._has_changes = asyncio.Event()
        self._tasks = BackgroundTasks()
        self._tasks.start(self._keep_sending())
        self._tasks.start(self._keep_listening())

    def publish(self, topics: Collection[str]) -> None:
        self._wake(topics)
        self._outbox.update(topics)
        self._has_mail.set()

    async def aclose(self) -> None:
        await self._tasks.aclose()
        await self._send()

    def _note_change(self, topic: str) -> None:
        self._changed.add(topic)
        self._has_changes.set()

    async def _keep_sending(self) -> None:
        while await self._has_mail.wait():
            self._has_mail.clear()
            if not await self._send():  # the listeners may not have lost Redis, and not be polling
                await asyncio.sleep(_RETRY_SECONDS)
                self._has_mail.set()

    async def _send(self) -> bool:
        """What could not be sent goes back into the outbox."""
        topics, self._outbox = self._outbox, set()
        try:
            # Twice, since the first try only finds out that a restart has left a connection dead.
            for _ in range(2 if topics else 0):
                with suppress(*FAILURES):
                    batch = self._redis.pipeline(transaction=False)
                    for topic in topics:
                        batch.publish(self._prefix + topic, self._sender)
                    await batch.execute()
                    topics = set()
                    break
        finally:
            if len(topics) < _MOST_UNSENT:  # beyond that, watchers find out by their own rechecks
                self._outbox |= topics
        return not topics

    async def _keep_listening(self) -> None:
        await self._has_changes.wait()  # a worker or a command watches nothing
        while True:
            try:
                await self._listen()
            except FAILURES as error:
                log.warning("Redis is out of reach; subscriptions are polling", cause=str(error))
                self._wake(self._watches)
                await asyncio.sleep(_RETRY_SECONDS)

    async def _listen(self) -> None:
        self._changed = set(self._watches)
        self._has_changes.set()
        async with self._redis.pubsub() as subscription:
            await subscription.connect()
            work = self._keep_subscribing(subscription), self._relay(subscription)
            tasks = [self._tasks.start(each) for each in work]
            try:
                await asyncio.gather(*tasks)
            finally:
                await cancel_until_done(tasks)

    async def _keep_subscribing(self, subscription: PubSub) -> None:
        subscribed: set[str] = set()
        while await self._has_changes.wait():
            self._has_changes.clear()
            changed, self._changed = self._changed, set()
            watched = {topic for topic in changed if topic in self._watches}
            new, gone = watched - subscribed, (changed - watched) & subscribed
            subscribed |= new
            subscribed -= gone
            if new:
                await subscription.subscribe(*(self._prefix + topic for topic in new))
            if gone:
                await subscription.unsubscribe(*(self._prefix + topic for topic in gone))

    async def _relay(self, subscription: PubSub) -> None:
        awaiting_pong = False
        while True:
            message = await subscription.get_message(timeout=_PING_SECONDS)
            if message is None:
                if awaiting_pong:
                    raise ConnectionError("Redis has gone silent")
                await subscription.ping()
            # Until Redis confirmed a subscription, any hint on its topic may have been missed.
            elif message["type"] in {"message", "subscribe"} and message["data"] != self._sender:
                self._wake([message["channel"].decode().removeprefix(self._prefix)])
            awaiting_pong = message is None
