"""The viewer's unfinished challenges."""

from typing import Self
from uuid import UUID

import strawberry

from api.common.fields import about
from api.thinklink.round_and_challenge import Challenge
from domain.thinklink.challenges.inbox import INBOX_SIZE, UnfinishedChallenges


@strawberry.type(description="The viewer's unfinished challenges, newest first.")
class Inbox:
    incoming: list[Challenge] = about(f"Waiting for the viewer; the newest {INBOX_SIZE}.")
    outgoing: list[Challenge] = about("Offered by the viewer, and waiting for someone else.")
    active: list[Challenge] = about("Being played.")

    @classmethod
    def of(cls, inbox: UnfinishedChallenges, viewer_id: UUID) -> Self:
        return cls(
            incoming=[Challenge.of(each, viewer_id) for each in inbox.incoming],
            outgoing=[Challenge.of(each, viewer_id) for each in inbox.outgoing],
            active=[Challenge.of(each, viewer_id) for each in inbox.active],
        )
