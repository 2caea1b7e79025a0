"""A challenge as its two players see it."""

from datetime import datetime
from enum import Enum
from typing import Self
from uuid import UUID

import strawberry

from api.context import Info
from api.costs import ROW, charge
from api.fields import about, member, resolved
from api.ids import Node, global_id, uuid_in
from api.players import Player, find_player, get_player
from api.prompts import Prompt
from api.rounds import Round
from domain.thinklink import views
from domain.thinklink.challenges import tables
from domain.thinklink.challenges.progress import Side, Step, latest_step
from domain.thinklink.rounds import round as rounds


@strawberry.enum(description="Where a challenge stands. The last three are final.")
class ChallengeStatus(Enum):
    PENDING = member("pending", "It waits to be accepted. Nobody has paid.")
    ACTIVE = member("active", "Both have paid, and the clock is running.")
    COMPLETED = member("completed", "Both rounds have ended.")
    CANCELLED = member("cancelled", "It was withdrawn or declined.")
    EXPIRED = member("expired", "Nobody accepted it in time.")


@strawberry.enum(description="How a challenge went for the viewer. Coverage decides.")
class ChallengeOutcome(Enum):
    WON = member("won", "The viewer covered more.")
    LOST = member("lost", "The other player covered more.")
    TIED = member("tied", "They covered the same.")


@strawberry.type(description="One player's bar. It holds totals, and no guess or idea.")
class PlayerProgress:
    player_id: strawberry.Private[UUID]
    coverage: float = about("From 0 to 1.")
    strikes: int = about("Strikes so far.")
    guess_count: int = about("Guesses so far, not counting refusals.")
    finished: bool = about("Whether their round has ended.")

    @classmethod
    def of(cls, player_id: UUID, side: Side) -> Self:
        return cls(player_id=player_id, **side._asdict())

    @resolved("Whose bar it is.")
    async def player(self, info: Info) -> Player:
        return await get_player(info, self.player_id)


@strawberry.type(description="A challenge's live state.")
class ChallengeProgress:
    version: int = about("Rises by one with each change. Ignore a state older than one you have.")
    status: ChallengeStatus = about("The status at this version.")
    ends_at: datetime | None = about("The deadline. Null until the challenge starts.")
    initiator: PlayerProgress = about("The player who offered the challenge.")
    opponent: PlayerProgress | None = about("Null while an open invitation waits.")

    @classmethod
    def of(cls, challenge: tables.Challenge, step: Step) -> Self:
        has_started = step.status in {tables.Status.ACTIVE, tables.Status.COMPLETED}
        opponent_id = challenge.opponent_player_id if has_started or not challenge.code else None
        return cls(
            version=step.version,
            status=ChallengeStatus[step.status.name],
            ends_at=challenge.ends_at if has_started else None,
            initiator=PlayerProgress.of(challenge.initiator_player_id, step.initiator),
            opponent=PlayerProgress.of(opponent_id, step.opponent) if opponent_id else None,
        )

    @resolved("Whole seconds left by the server's clock. Null before the start, 0 after the end.")
    def remaining_seconds(self, info: Info) -> int | None:
        if self.ends_at is None:
            return None
        left = self.ends_at - info.context.services.db.clock()
        return max(0, int(left.total_seconds())) if self.status is ChallengeStatus.ACTIVE else 0


@strawberry.type(description="One player's half of the results screen.")
class PlayerResult:
    round: strawberry.Private[rounds.Round]
    coverage: float = about("From 0 to 1.")
    gross_payout: int = about("All the coins won.")
    net_wallet_change: int = about("What went to the wallet, less the entry cost.")
    strikes: int = about("Strikes used.")
    guess_count: int = about("Guesses made, not counting refusals.")
    ideas_found: int = about("How many ideas they found, out of `ideaCount`.")

    @classmethod
    def of(cls, round_: rounds.Round) -> Self:
        return cls(
            round=round_,
            coverage=round_.coverage,
            gross_payout=round_.payout.gross,
            net_wallet_change=round_.payout.wallet - round_.entry_cost,
            strikes=round_.strikes,
            guess_count=len(round_.guesses),
            ideas_found=len(round_.found),
        )

    @resolved("Whose half it is.")
    async def player(self, info: Info) -> Player:
        return await get_player(info, self.round.player_id)


@strawberry.type(description="An idea on the board, and who found it.")
class ContestedIdea:
    label: str = about("A short name for it.")
    share: float = about("The coverage that it was worth, from 0 to 1.")
    found_by_initiator: bool = about("Whether the initiator found it.")
    found_by_opponent: bool = about("Whether the opponent found it.")


@strawberry.type(description="The results screen.")
class ChallengeResult:
    viewer_id: strawberry.Private[UUID]
    outcome: ChallengeOutcome = about("For the viewer.")
    idea_count: int = about("How many ideas were on the board.")
    initiator: PlayerResult = about("The player who offered the challenge.")
    opponent: PlayerResult = about("The player who accepted it.")

    @resolved(
        "The board, heaviest first. Null unless the viewer's round earned it, and while they "
        "play this prompt again for coins."
    )
    async def ideas(self, info: Info) -> list[ContestedIdea] | None:
        first, second = self.initiator.round, self.opponent.round
        is_sealed = await info.context.load(views.sealed_boards, (self.viewer_id, first.prompt.id))
        own = first if first.player_id == self.viewer_id else second
        if is_sealed or own.result is None or not own.result.shows_board:
            return None
        return [
            ContestedIdea(
                label=idea.label,
                share=idea.share,
                found_by_initiator=idea.id in first.found,
                found_by_opponent=idea.id in second.found,
            )
            for idea in own.result.board
        ]


@strawberry.type(description="Two players on one prompt and one clock. Only they can see it.")
class Challenge(Node):
    challenge: strawberry.Private[tables.Challenge]
    viewer_id: strawberry.Private[UUID]
    status: ChallengeStatus = about("Where it stands.")
    code: str | None = about("For an open invitation that still waits: the code to share.")
    sent_by_viewer: bool = about("Whether the viewer is the initiator.")
    quick_match: bool = about("Whether it came from `quickMatch`.")
    declined: bool = about("Whether it was the opponent who called it off.")
    rematch_of: strawberry.ID | None = about("The challenge that this one follows, if any.")
    time_limit_seconds: int = about("How long the players get.")
    created_at: datetime = about("When it was offered.")
    expires_at: datetime | None = about("While it is pending: when the offer lapses.")
    started_at: datetime | None = about("When it was accepted.")
    ends_at: datetime | None = about("The deadline, once it has started.")
    completed_at: datetime | None = about("When it was completed.")
    progress: ChallengeProgress = about("What `challengeProgress` sends, for clients that poll.")

    @classmethod
    def of(cls, challenge: tables.Challenge, viewer_id: UUID) -> Self:
        is_pending = challenge.status is tables.Status.PENDING
        before = challenge.rematch_of
        return cls(
            id=global_id("challenge", challenge.challenge_id),
            challenge=challenge,
            viewer_id=viewer_id,
            status=ChallengeStatus[challenge.status.name],
            code=challenge.code if is_pending else None,
            sent_by_viewer=viewer_id == challenge.initiator_player_id,
            quick_match=challenge.is_quick_match,
            declined=challenge.was_declined,
            rematch_of=global_id("challenge", before) if before else None,
            time_limit_seconds=challenge.time_limit_seconds,
            created_at=challenge.created_at,
            expires_at=challenge.due_at if is_pending else None,
            started_at=challenge.started_at,
            ends_at=challenge.ends_at,
            completed_at=challenge.completed_at,
            progress=ChallengeProgress.of(challenge, latest_step(challenge)),
        )

    @resolved("The player who offered it.")
    async def initiator(self, info: Info) -> Player:
        return await get_player(info, self.challenge.initiator_player_id)

    @resolved("Null for an open invitation that nobody has taken.")
    async def opponent(self, info: Info) -> Player | None:
        return await find_player(info, self.challenge.opponent_player_id)

    @resolved("Null on a tie, and until it is completed.")
    async def winner(self, info: Info) -> Player | None:
        return await find_player(info, self.challenge.winner_player_id)

    @resolved("Hidden until it starts.")
    async def prompt(self, info: Info) -> Prompt | None:
        round_ = await _load_round(info, self.challenge.round_id_of(self.viewer_id))
        return Prompt.of(round_.prompt) if round_ else None

    @resolved("The viewer's own round, once it has started. Play it as any other.")
    async def my_round(self, info: Info) -> Round | None:
        round_ = await _load_round(info, self.challenge.round_id_of(self.viewer_id))
        return Round.of(round_) if round_ else None

    @resolved("Null until it is completed.")
    async def result(self, info: Info) -> ChallengeResult | None:
        challenge = self.challenge
        if challenge.status is not tables.Status.COMPLETED:
            return None
        first = await _load_round(info, challenge.initiator_round_id)
        second = await _load_round(info, challenge.opponent_round_id)
        if first is None or second is None:
            return None
        outcomes = {None: ChallengeOutcome.TIED, self.viewer_id: ChallengeOutcome.WON}
        return ChallengeResult(
            viewer_id=self.viewer_id,
            outcome=outcomes.get(challenge.winner_player_id, ChallengeOutcome.LOST),
            idea_count=first.board_size,
            initiator=PlayerResult.of(first),
            opponent=PlayerResult.of(second),
        )


@strawberry.type(description="The viewer's unfinished challenges, newest first.")
class Inbox:
    incoming: list[Challenge] = about(f"Waiting for the viewer; the newest {views.INBOX_SIZE}.")
    outgoing: list[Challenge] = about("Offered by the viewer, and waiting for someone else.")
    active: list[Challenge] = about("Being played.")

    @classmethod
    def of(cls, inbox: views.Inbox, viewer_id: UUID) -> Self:
        return cls(
            incoming=[Challenge.of(each, viewer_id) for each in inbox.incoming],
            outgoing=[Challenge.of(each, viewer_id) for each in inbox.outgoing],
            active=[Challenge.of(each, viewer_id) for each in inbox.active],
        )


async def find_challenge(info: Info, id_: str) -> Challenge | None:
    challenge_id = uuid_in("challenge", id_)
    if challenge_id and (player_id := await info.context.player_id()):
        found = await views.get_challenge(info.context.thinklink, player_id, challenge_id)
        return Challenge.of(found, player_id) if found else None
    return None


async def _load_round(info: Info, round_id: UUID | None) -> rounds.Round | None:
    charge(5 * ROW)
    return await info.context.load(info.context.rounds_by_id, round_id) if round_id else None
