"""Live state. A hint only wakes a subscription; what it sends is read from SQL."""

import time
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable
from contextlib import aclosing
from datetime import datetime
from typing import Annotated, TypeVar
from uuid import UUID

import strawberry

from adapters import metrics
from adapters.errors import UnavailableError
from api.challenges import ChallengeProgress, Inbox
from api.context import Info
from api.fields import argument, subscription
from api.ids import require_uuid
from api.sync_rooms import SyncRoom, load_room
from domain.refusals import not_found
from domain.rooms.room import Status
from domain.rooms.store import room_topic
from domain.sync_think import rules as sync_rules
from domain.sync_think.commands import ROOMS
from domain.thinklink import views
from domain.thinklink.challenges.progress import (
    challenge_topic,
    inbox_topic,
    latest_step,
    steps_after,
)
from domain.thinklink.challenges.store import find_challenges
from domain.thinklink.challenges.tables import Challenge

State = TypeVar("State")

# Bounds the wait after a lost hint, and how long a revoked token keeps a subscription open.
_RECHECK_SECONDS = (20, 30)
_OUTAGE_SECONDS = 1


async def _follow(
    info: Info,
    topic: Callable[[UUID], str],
    read: Callable[[UUID], Awaitable[State]],
    due_at: Callable[[State], datetime | None] = lambda _: None,
) -> AsyncGenerator[State, None]:
    """Yields the state now, and again whenever it may have changed."""
    context = info.context
    db = context.services.db
    player_id = await context.require_player()
    with (
        context.services.limiter.holding_subscription(player_id),
        metrics.SUBSCRIPTIONS.track_inprogress(),
        db.events.watch(topic(player_id)) as watch,
    ):
        while True:
            # The server closes sockets itself, but it would wait for an event stream to end.
            if db.events.is_stopping and not context.is_socket:
                raise UnavailableError("the server is stopping")
            try:
                state = await read(player_id)
                await context.require_player()  # after the read: nothing newer than a sign-out goes
            except UnavailableError:
                await watch.wait(_OUTAGE_SECONDS)
                continue
            yield state
            # On a whole second, so that many subscriptions' reads fall into one batch.
            wait = context.services.random.randint(*_RECHECK_SECONDS) - time.monotonic() % 1
            if deadline := due_at(state):
                wait = min(wait, max((deadline - db.clock()).total_seconds(), 0) + 0.01)
            await watch.wait(wait)


@strawberry.type(description="Over graphql-transport-ws or server-sent events.")
class Subscription:
    @subscription(
        "The current state, then each change, then the final state; and then it ends. "
        "Only the two players can subscribe."
    )
    async def challenge_progress(
        self, info: Info, challenge_id: strawberry.ID
    ) -> AsyncIterator[ChallengeProgress]:
        key = require_uuid("challenge", challenge_id, "challenge_id")

        async def read(player_id: UUID) -> Challenge:
            found = await info.context.load(find_challenges, key)
            if visible := await views.visible_challenge(info.context.thinklink, player_id, found):
                return visible
            raise not_found("challenge")

        sent = 0
        states = _follow(info, lambda _: challenge_topic(key), read, lambda each: each.due_at)
        async with aclosing(states):
            async for challenge in states:
                for step in steps_after(challenge, sent) if sent else [latest_step(challenge)]:
                    yield ChallengeProgress.of(challenge, step)
                    sent = step.version
                if challenge.due_at is None:
                    return

    @subscription("The viewer's inbox now, and whenever a challenge enters, leaves or starts.")
    async def inbox(self, info: Info) -> AsyncIterator[Inbox]:
        async def read(player_id: UUID) -> Inbox:
            return Inbox.of(
                await info.context.load(views.inboxes, player_id) or views.Inbox(), player_id
            )

        sent = None
        async with aclosing(_follow(info, inbox_topic, read)) as states:
            async for inbox in states:
                held = [(c.id, c.status) for c in (*inbox.incoming, *inbox.outgoing, *inbox.active)]
                if held != sent:
                    yield inbox
                    sent = held

    @subscription(
        "The room now, then each change, then the finished game; and then it ends. "
        "Only those with a seat can subscribe."
    )
    async def sync_room(
        self,
        info: Info,
        room_id: strawberry.ID,
        until_closed: Annotated[bool, argument("Goes on through rematches.")] = False,
    ) -> AsyncIterator[SyncRoom]:
        key, db = require_uuid("room", room_id, "room_id"), info.context.services.db

        async def read(player_id: UUID) -> tuple[UUID, list[sync_rules.SyncRoom]]:
            room = await load_room(info, player_id, key)
            if room is None:
                raise not_found("room")
            has_gap = 0 < sent < room.version - 1
            missed = await db.read(ROOMS.between, key, sent, room.version) if has_gap else []
            return player_id, [*missed, room]

        sent = 0
        states = _follow(
            info, lambda _: room_topic(key), read, lambda news: ROOMS.due_at(news[1][-1])
        )
        async with aclosing(states):
            async for player_id, versions in states:
                for room in versions:
                    if room.version > sent:
                        yield SyncRoom.of(room, player_id)
                        sent = room.version
                    if room.is_closed or (room.status is Status.FINISHED and not until_closed):
                        return
