"""A challenge's live state."""

from datetime import datetime
from enum import Enum
from typing import TYPE_CHECKING, Annotated, Self
from uuid import UUID

import strawberry

from api.common.context import Info
from api.common.fields import about, member, resolved
from api.common.ids import Cached, part_id
from api.players.of_viewer import OfViewer
from api.players.player import Player, get_player
from domain.thinklink.challenges import tables
from domain.thinklink.challenges.progress import Side, Step

if TYPE_CHECKING:
    from api.thinklink.round_and_challenge import Challenge


@strawberry.enum(description="Where a challenge stands. The last three are final.")
class ChallengeStatus(Enum):
    PENDING = member("pending", "It waits to be accepted, or for a player. Nobody has paid.")
    ACTIVE = member("active", "Both have paid, and the clock is running.")
    COMPLETED = member("completed", "Both rounds have ended.")
    CANCELLED = member("cancelled", "It was withdrawn or declined, or a player never came.")
    EXPIRED = member("expired", "Nobody accepted it in time.")


@strawberry.type(description="One player's bar. It holds totals, and no guess or idea.")
class PlayerProgress(Cached):
    player_id: strawberry.Private[UUID]
    coverage: float = about("From 0 to 1.")
    strikes: int = about("Strikes so far.")
    guess_count: int = about("Guesses so far, not counting refusals.")
    finished: bool = about("Whether their round has ended.")

    @classmethod
    def of(cls, id_: strawberry.ID, player_id: UUID, side: Side) -> Self:
        return cls(id=id_, player_id=player_id, **side._asdict())

    @resolved("Whose bar it is.")
    async def player(self, info: Info) -> Player:
        return await get_player(info, self.player_id)


@strawberry.type(description="A challenge's live state.")
class ChallengeProgress(OfViewer, Cached):
    challenge: Annotated["Challenge", strawberry.lazy("api.thinklink.round_and_challenge")] = about(
        "As it now stands, perhaps ahead of this version. Select it to keep a cache up to date."
    )
    version: int = about("Rises by one with each change. Ignore a state older than one you have.")
    status: ChallengeStatus = about("The status at this version.")
    ends_at: datetime | None = about("The deadline. Null until the challenge starts.")
    initiator: PlayerProgress = about("The player who offered the challenge.")
    opponent: PlayerProgress | None = about("Null while an open invitation waits.")

    @classmethod
    def of(cls, whole: "Challenge", step: Step) -> Self:
        challenge, id_ = whole.challenge, part_id("progress", whole.id)
        has_started = step.status in {tables.Status.ACTIVE, tables.Status.COMPLETED}
        if challenge.is_unseen_by(whole.viewer_id):  # or they could watch, and then decide to come
            step = step._replace(initiator=Side(), opponent=Side())
        opponent_id = (
            challenge.opponent_player_id if step.version > 1 or not challenge.code else None
        )
        return cls(
            id=id_,
            challenge=whole,
            version=step.version,
            status=ChallengeStatus[step.status.name],
            ends_at=challenge.ends_at if has_started else None,
            initiator=PlayerProgress.of(
                part_id("initiator", id_), challenge.initiator_player_id, step.initiator
            ),
            opponent=PlayerProgress.of(part_id("opponent", id_), opponent_id, step.opponent)
            if opponent_id
            else None,
        )

    @resolved("Whole seconds left by the server's clock. Null before the start, 0 after the end.")
    def remaining_seconds(self, info: Info) -> int | None:
        if self.ends_at is None:
            return None
        left = self.ends_at - info.context.services.db.clock()
        return max(0, int(left.total_seconds())) if self.status is ChallengeStatus.ACTIVE else 0
