"""The viewer's unfinished challenges."""

from typing import Self
from uuid import UUID

import strawberry

from api.common.fields import about
from api.common.ids import Cached, global_id
from api.players.of_viewer import OfViewer
from api.thinklink.round_and_challenge import Challenge
from domain.thinklink.challenges.inbox import INBOX_SIZE, UnfinishedChallenges


@strawberry.type(description="The viewer's unfinished challenges, newest first.")
class Inbox(OfViewer, Cached):
    incoming: list[Challenge] = about(f"Waiting for the viewer; the newest {INBOX_SIZE}.")
    outgoing: list[Challenge] = about("Offered by the viewer, and waiting for someone else.")
    active: list[Challenge] = about("Being played.")

    @classmethod
    def of(cls, inbox: UnfinishedChallenges, viewer_id: UUID) -> Self:
        return cls(
            id=global_id("inbox", viewer_id),
            incoming=[Challenge.of(each, viewer_id) for each in inbox.incoming],
            outgoing=[Challenge.of(each, viewer_id) for each in inbox.outgoing],
            active=[Challenge.of(each, viewer_id) for each in inbox.active],
        )
