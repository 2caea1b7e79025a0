"""A round as a value, and what a guess or an ending does to it."""

from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from enum import StrEnum
from typing import NamedTuple, Self
from uuid import UUID

from adapters.columns import Vector
from domain.thinklink.corpus.prompts import PromptCard
from domain.thinklink.corpus.snapshots import Snapshot
from domain.thinklink.corpus.weights import Crowd
from domain.thinklink.rules import Rules
from domain.thinklink.scoring import NOTHING, Payout, coverage, payout
from domain.words.phrases import Phrase, tidy


class Outcome(StrEnum):
    HIT = "hit"
    ALREADY_FOUND = "already_found"
    OFF_BOARD = "off_board"
    CLOSE = "close"
    STRIKE = "strike"


class Ending(StrEnum):
    STRIKES = "strikes"
    QUIT = "quit"
    CLEARED = "cleared"
    IDLE = "idle"
    TIME_UP = "time_up"
    CALLED_OFF = "called_off"


class BoardIdea(NamedTuple):
    id: int
    label: str
    share: float
    rank: int


class Board:
    """The ideas that score in a round."""

    def __init__(self, snapshot: Snapshot, rules: Rules) -> None:
        self.crowd = snapshot.crowd
        self._ideas = snapshot.board(rules)
        self._weights = {idea.id: idea.weight for idea in self._ideas}

    def __len__(self) -> int:
        return len(self._ideas)

    def __contains__(self, idea_id: int) -> bool:
        return idea_id in self._weights

    def coverage(self, found: frozenset[int]) -> float:
        return coverage(self._weights, found)

    def reveal(self, only: frozenset[int] | None = None) -> tuple[BoardIdea, ...]:
        return tuple(
            BoardIdea(idea.id, idea.label, coverage(self._weights, [idea.id]), rank)
            for rank, idea in enumerate(self._ideas, start=1)
            if only is None or idea.id in only
        )


@dataclass(frozen=True)
class Match:
    answer_id: int
    idea_id: int
    text: str | None  # None while all of the idea's answers wait for review


@dataclass(frozen=True)
class Guess:
    text: str
    outcome: Outcome
    match: Match | None
    found: tuple[BoardIdea, ...]  # new with this guess
    coverage: float  # after this guess
    made_at: datetime
    idempotency_key: str | None
    vector: Vector | None = field(compare=False)  # None for a stored answer's own text
    read_as: str | None = None  # if its spelling was corrected

    @property
    def phrase(self) -> Phrase:
        return tidy(self.read_as or self.text)


@dataclass(frozen=True)
class Result:
    ending: Ending
    ended_at: datetime
    payout: Payout
    board: tuple[BoardIdea, ...]
    crowd: Crowd | None
    shows_board: bool = False  # decided as it is saved


@dataclass(frozen=True)
class Round:
    id: UUID
    player_id: UUID
    number: int  # 1 for the player's first round
    prompt: PromptCard
    snapshot_id: int | None  # None once an ended round has no more use for it
    rules: Rules
    is_practice: bool  # it is free, and pays nothing
    board_size: int
    started_at: datetime
    expires_at: datetime  # each guess puts it off, unless it is a deadline
    challenge_id: UUID | None = None
    day: date | None = None  # if it is that day's daily round
    guesses: tuple[Guess, ...] = ()
    result: Result | None = None

    @property
    def strikes(self) -> int:
        return self._count(Outcome.STRIKE)

    @property
    def close_calls_left(self) -> int:
        return self.rules.close_calls - self._count(Outcome.CLOSE)

    @property
    def found(self) -> frozenset[int]:
        return frozenset(idea.id for guess in self.guesses for idea in guess.found)

    @property
    def coverage(self) -> float:
        return self.guesses[-1].coverage if self.guesses else 0.0

    @property
    def entry_cost(self) -> int:
        return 0 if self.is_practice else self.rules.entry_cost

    @property
    def payout(self) -> Payout:
        """What ending now would pay."""
        return NOTHING if self.is_practice else payout(self.coverage, self.rules)

    @property
    def has_deadline(self) -> bool:
        return bool(self.challenge_id or self.day)

    def is_overdue(self, now: datetime) -> bool:
        return self.result is None and now >= self.expires_at

    def is_replaceable(self, now: datetime) -> bool:
        """Whether starting another round may end this one."""
        is_for_nothing = self.is_practice and not self.has_deadline
        return is_for_nothing or (self.challenge_id is None and self.is_overdue(now))

    def after(self, guess: Guess, board: Board) -> Self:
        idle_at = guess.made_at + timedelta(seconds=self.rules.idle_seconds)
        played = replace(
            self,
            guesses=(*self.guesses, guess),
            expires_at=self.expires_at if self.has_deadline else idle_at,
        )
        if played.strikes >= self.rules.max_strikes:
            return played.ended(Ending.STRIKES, guess.made_at, board)
        if len(played.found) == len(board):
            return played.ended(Ending.CLEARED, guess.made_at, board)
        return played

    def ended(self, ending: Ending, now: datetime, board: Board) -> Self:
        if self.is_overdue(now):
            ending, now = Ending.TIME_UP if self.has_deadline else Ending.IDLE, self.expires_at
        return replace(self, result=Result(ending, now, self.payout, board.reveal(), board.crowd))

    def _count(self, outcome: Outcome) -> int:
        return sum(guess.outcome is outcome for guess in self.guesses)
