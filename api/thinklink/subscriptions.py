"""Challenges, live."""

from collections.abc import AsyncIterator
from contextlib import aclosing
from uuid import UUID

import strawberry

from api.common.context import Info
from api.common.fields import subscription
from api.common.ids import require_uuid
from api.common.live_state import follow
from api.thinklink.inbox import Inbox
from api.thinklink.progress import ChallengeProgress
from api.thinklink.round_and_challenge import Challenge
from domain.common.refusals import not_found
from domain.thinklink import reading
from domain.thinklink.challenges.commands import note_look
from domain.thinklink.challenges.inbox import UnfinishedChallenges, inboxes
from domain.thinklink.challenges.progress import (
    challenge_topic,
    inbox_topic,
    latest_step,
    steps_after,
)
from domain.thinklink.challenges.store import find_challenges


@strawberry.type
class ChallengeSubscriptions:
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
            if visible := await reading.visible_challenge(info.context.thinklink, player_id, found):
                if not sent:  # the player is asking, where later reads are the server's own
                    await note_look(info.context.thinklink, player_id, visible)
                return Challenge.of(visible, player_id)
            raise not_found("challenge")

        sent = 0
        states = follow(
            info, lambda _: challenge_topic(key), read, lambda each: each.challenge.due_at
        )
        async with aclosing(states):
            async for shown in states:
                challenge = shown.challenge
                for step in steps_after(challenge, sent) if sent else [latest_step(challenge)]:
                    yield ChallengeProgress.of(shown, step)
                    sent = step.version
                if challenge.due_at is None:
                    return

    @subscription("The viewer's inbox now, and whenever a challenge enters, leaves or starts.")
    async def inbox(self, info: Info) -> AsyncIterator[Inbox]:
        async def read(player_id: UUID) -> Inbox:
            return Inbox.of(
                await info.context.load(inboxes, player_id) or UnfinishedChallenges(), player_id
            )

        sent = None
        async with aclosing(follow(info, inbox_topic, read)) as states:
            async for inbox in states:
                held = [
                    (c.id, c.status, c.accepted)
                    for c in (*inbox.incoming, *inbox.outgoing, *inbox.active)
                ]
                if held != sent:
                    yield inbox
                    sent = held
