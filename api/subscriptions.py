"""What can be watched."""

from collections.abc import AsyncIterator
from contextlib import aclosing
from typing import Annotated
from uuid import UUID

import strawberry

from api.categories.subscriptions import CategorySubscriptions
from api.challenges import ChallengeProgress, Inbox
from api.context import Info
from api.fields import argument, subscription
from api.following import follow
from api.ids import require_uuid
from api.rooms import follow_room
from api.sync_rooms import SyncRoom
from domain.refusals import not_found
from domain.thinklink import views
from domain.thinklink.challenges.progress import (
    challenge_topic,
    inbox_topic,
    latest_step,
    steps_after,
)
from domain.thinklink.challenges.store import find_challenges
from domain.thinklink.challenges.tables import Challenge


@strawberry.type(description="Over graphql-transport-ws or server-sent events.")
class Subscription(CategorySubscriptions):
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
        states = follow(info, lambda _: challenge_topic(key), read, lambda each: each.due_at)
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
        async with aclosing(follow(info, inbox_topic, read)) as states:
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
        key, sync = require_uuid("room", room_id, "room_id"), info.context.runtime.sync_think
        async with aclosing(follow_room(info, sync, key, until_closed=until_closed)) as versions:
            async for room, player_id in versions:
                yield SyncRoom.of(room, player_id)
