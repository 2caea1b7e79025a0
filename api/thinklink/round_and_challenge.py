"""A round and a challenge as their players see them. Each of the two types refers to the other."""

from datetime import date, datetime
from enum import Enum
from typing import Self
from uuid import UUID

import strawberry
from graphql import OperationType

from api.common.context import Info
from api.common.costs import ROW, charge
from api.common.fields import about, member, resolved
from api.common.ids import Node, global_id, part_id
from api.players.player import Player, find_player, get_player
from api.thinklink.guesses import Guess
from api.thinklink.obstacles import ChallengeObstacle
from api.thinklink.progress import ChallengeProgress, ChallengeStatus
from api.thinklink.prompts import Prompt
from api.thinklink.results import ChallengeOutcome, ChallengeResult, PlayerResult, RoundResult
from api.thinklink.rules import Rules
from domain.thinklink.challenges import tables
from domain.thinklink.challenges.commands import note_look
from domain.thinklink.challenges.progress import latest_step
from domain.thinklink.challenges.store import find_challenges
from domain.thinklink.reading import current_challenge
from domain.thinklink.rounds import round as domain


@strawberry.enum(description="Whether a round takes guesses.")
class RoundStatus(Enum):
    ACTIVE = member("active", "It takes guesses.")
    ENDED = member("ended", "It is over, and has paid.")


@strawberry.type(description="One player's turn at one prompt. Only that player can see it.")
class Round(Node):
    round: strawberry.Private[domain.Round]
    status: RoundStatus = about("Whether it takes guesses.")
    practice: bool = about("Whether it is free and pays nothing, as practice and daily rounds are.")
    day: date | None = about("If it is a daily round, its day.")
    strikes: int = about("Strikes so far.")
    close_calls_left: int = about("Near misses that will still cost no strike.")
    coverage: float = about("The weighted share of the board found, from 0 to 1.")
    current_payout: int = about("The gross payout at this coverage.")
    idea_count: int = about("How many ideas are on the board.")
    started_at: datetime = about("When it was dealt.")
    expires_at: datetime | None = about("When it will end by itself. Null once it has ended.")
    result: RoundResult | None = about("Null until it has ended.")

    @classmethod
    def of(cls, round_: domain.Round) -> Self:
        charge(ROW // 2 * len(round_.guesses))
        result = round_.result
        return cls(
            id=global_id("round", round_.id),
            round=round_,
            status=RoundStatus.ENDED if result else RoundStatus.ACTIVE,
            practice=round_.is_practice,
            day=round_.day,
            strikes=round_.strikes,
            close_calls_left=round_.close_calls_left,
            coverage=round_.coverage,
            current_payout=round_.payout.gross,
            idea_count=round_.board_size,
            started_at=round_.started_at,
            expires_at=None if result else round_.expires_at,
            result=RoundResult.of(round_, result) if result else None,
        )

    @resolved("What to answer. In a challenge, getting it counts as having seen the race.")
    async def prompt(self, info: Info) -> Prompt:
        await _note_look_at_round(info, self.round)
        return Prompt.of(self.round.prompt)

    @resolved("Oldest first. Refused texts are not guesses.")
    def guesses(self) -> list[Guess]:
        return [Guess.of(guess, self.round.guesses) for guess in self.round.guesses]

    @resolved("The challenge that it is part of, if any.")
    async def challenge(self, info: Info) -> "Challenge | None":
        challenge_id = self.round.challenge_id
        found = await info.context.load(find_challenges, challenge_id) if challenge_id else None
        if found is None:
            return None
        current = await current_challenge(info.context.thinklink, found)
        return Challenge.of(current, self.round.player_id)

    @resolved("The rules that it was dealt under.")
    def rules(self) -> Rules:
        return Rules.of(self.round.rules)


@strawberry.type(description="Two players on one prompt and one clock. Only they can see it.")
class Challenge(Node):
    challenge: strawberry.Private[tables.Challenge]
    viewer_id: strawberry.Private[UUID]
    status: ChallengeStatus = about("Where it stands.")
    code: str | None = about("For an open invitation that still waits: the code to share.")
    sent_by_viewer: bool = about("Whether the viewer is the initiator.")
    quick_match: bool = about("Whether it came from `quickMatch`.")
    free: bool = about(
        "Whether it costs and pays nothing. One on a pack can turn free at its start."
    )
    category: str | None = about("The category that was asked for, if any.")
    declined: bool = about("Whether it was the opponent who called it off.")
    accepted: bool = about("Whether it was accepted. If it is still pending, see `obstacle`.")
    rematch_of: strawberry.ID | None = about("The challenge that this one follows, if any.")
    time_limit_seconds: int = about("How long the players get.")
    created_at: datetime = about("When it was offered.")
    expires_at: datetime | None = about("While it is pending: when the offer lapses.")
    started_at: datetime | None = about("When its clock started.")
    ends_at: datetime | None = about("The deadline, once it has started.")
    completed_at: datetime | None = about("When it was completed.")

    @classmethod
    def of(cls, challenge: tables.Challenge, viewer_id: UUID) -> Self:
        is_pending = challenge.status is tables.Status.PENDING
        before = challenge.rematch_of
        return cls(
            id=global_id("challenge", challenge.challenge_id),
            challenge=challenge,
            viewer_id=viewer_id,
            status=ChallengeStatus[challenge.status.name],
            code=None if challenge.accepted_at or not is_pending else challenge.code,
            sent_by_viewer=viewer_id == challenge.initiator_player_id,
            quick_match=challenge.is_quick_match,
            accepted=bool(challenge.accepted_at or challenge.started_at),
            free=challenge.is_free,
            category=challenge.category,
            declined=challenge.was_declined,
            rematch_of=global_id("challenge", before) if before else None,
            time_limit_seconds=challenge.time_limit_seconds,
            created_at=challenge.created_at,
            expires_at=challenge.due_at if is_pending else None,
            started_at=challenge.started_at,
            ends_at=challenge.ends_at,
            completed_at=challenge.completed_at,
        )

    @resolved("What `challengeProgress` sends, for clients that poll.")
    async def progress(self, info: Info) -> ChallengeProgress:
        await _note_request(info, self.challenge, self.viewer_id)
        return ChallengeProgress.of(self, latest_step(self.challenge))

    @resolved("The player who offered it.")
    async def initiator(self, info: Info) -> Player:
        return await get_player(info, self.challenge.initiator_player_id)

    @resolved("Null for an open invitation that nobody has taken.")
    async def opponent(self, info: Info) -> Player | None:
        return await find_player(info, self.challenge.opponent_player_id)

    @resolved("Null on a tie, and until it is completed.")
    async def winner(self, info: Info) -> Player | None:
        return await find_player(info, self.challenge.winner_player_id)

    @resolved("While it is pending: what keeps a player who has agreed to it from racing now.")
    async def obstacle(self, info: Info) -> ChallengeObstacle | None:
        return await ChallengeObstacle.of(info, self.challenge)

    @resolved(
        "If it was called off after it started: who never looked, and was refunded. If neither "
        "did, it is the viewer."
    )
    async def absent_player(self, info: Info) -> Player | None:
        absent = (
            self.challenge.absent_ids if self.challenge.status is tables.Status.CANCELLED else []
        )
        return await find_player(info, max(absent, key=self.viewer_id.__eq__, default=None))

    @resolved("Hidden until it starts.")
    async def prompt(self, info: Info) -> Prompt | None:
        await note_look(info.context.thinklink, self.viewer_id, self.challenge)
        round_ = await _load_round(info, self.challenge.round_id_of(self.viewer_id))
        return Prompt.of(round_.prompt) if round_ else None

    @resolved("The viewer's own round, once it has started. Play it as any other.")
    async def my_round(self, info: Info) -> Round | None:
        await _note_request(info, self.challenge, self.viewer_id)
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
        id_ = part_id("result", self.id)
        return ChallengeResult(
            id=id_,
            viewer_id=self.viewer_id,
            outcome=outcomes.get(challenge.winner_player_id, ChallengeOutcome.LOST),
            idea_count=first.board_size,
            initiator=PlayerResult.of(part_id("initiator", id_), first),
            opponent=PlayerResult.of(part_id("opponent", id_), second),
        )


async def look_at_round(info: Info, round_: domain.Round) -> Round:
    """For a round that its player has asked for."""
    if _is_request(info):
        await _note_look_at_round(info, round_)
    return Round.of(round_)


async def _note_look_at_round(info: Info, round_: domain.Round) -> None:
    if round_.challenge_id is None or round_.guesses or round_.result:
        return
    if challenge := await info.context.load(find_challenges, round_.challenge_id):
        await note_look(info.context.thinklink, round_.player_id, challenge)


async def _note_request(info: Info, challenge: tables.Challenge, player_id: UUID) -> None:
    if _is_request(info):
        await note_look(info.context.thinklink, player_id, challenge)


def _is_request(info: Info) -> bool:
    """An event may have gone to a phone in a pocket, so it counts only if it holds the prompt."""
    return info.operation.operation is not OperationType.SUBSCRIPTION


async def _load_round(info: Info, round_id: UUID | None) -> domain.Round | None:
    charge(5 * ROW)
    return await info.context.load(info.context.rounds_by_id, round_id) if round_id else None
