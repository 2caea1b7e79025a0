"""A game's recipe, one play of it, and what time does to a play."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from operator import attrgetter
from typing import Any, Generic, Protocol, Self, TypeVar
from uuid import UUID

from adapters.transaction import Transaction
from domain.categories.decks.dealer import Dealer
from domain.categories.judge.verdicts import Fit, Verdict, fit_of_all
from domain.categories.rules.state import MoveContext, State
from domain.categories.runner.doubts import Doubts
from domain.categories.runner.stopwatch import Stopwatch
from domain.common.values import Value
from domain.leaderboards.scores import award, record_best
from domain.leaderboards.wins import count_win
from domain.rooms.room import Room, Status

S = TypeVar("S", bound=State[Any])

_MOST_TURNED_DOWN = 50


class Play(Value, Generic[S]):
    state: S
    stopwatch: Stopwatch
    day: date | None = None
    doubts: Doubts = Doubts()
    turned_down: tuple[Verdict, ...] = ()  # all that were not accepted, for appeals and repeats
    verdicts: tuple[Verdict, ...] = ()  # on the latest move that went to the judge
    credited: int = 0  # the score that the leaderboard knows of
    opened_on: date | None = None  # only where a leaderboard adds up each day's first play
    is_practice: bool = False  # a later play of that day

    @property
    def dealt_on(self) -> date:
        if self.day is None:
            raise TypeError("only a daily game has a day")
        return self.day

    def after(self, move: Value, verdicts: tuple[Verdict, ...], at: MoveContext) -> Self:
        """Once the free doubts are used up, a doubt counts as a rejection."""
        fit, left = fit_of_all(verdicts), self.doubts.left
        if fit is Fit.UNSURE and left:
            verdicts = tuple(each.but(excused=not each.accepted) for each in verdicts)
            state, left = self.state.excuse(move, verdicts, at), left - 1
        else:
            state = self.state.apply(move, verdicts, at)
            if verdicts and fit is Fit.YES:
                left = state.doubts_after(move, left, self.doubts.most)
        turned_down = (*self.turned_down, *(each for each in verdicts if not each.accepted))
        return self.but(
            state=state,
            doubts=self.doubts.but(left=left),
            turned_down=turned_down[-_MOST_TURNED_DOWN:],
            verdicts=verdicts or self.verdicts,
        )


PlayRoom = Room[Play[Any]]


class SharedDay(Protocol):
    """What the plays of one day share. Either method may refuse the move."""

    def check(self, tx: Transaction, room: PlayRoom, move: Any) -> None:
        """Before the judge is asked."""

    def record(self, tx: Transaction, room: PlayRoom, verdicts: Sequence[Verdict]) -> None:
        """With the room as the move has left it."""


@dataclass(frozen=True)
class ScoreGain:
    board: str
    player_id: UUID
    before: int
    score: int
    at: datetime
    beaten: Sequence[UUID]


def by_best_game(tx: Transaction, gain: ScoreGain) -> None:
    record_best(tx, gain.board, gain.player_id, gain.score, gain.at)


def in_total(tx: Transaction, gain: ScoreGain) -> None:
    """The runner brings only each day's first play here, so that playing more gains nothing."""
    award(tx, gain.board, gain.player_id, gain.score - gain.before, gain.at)


def by_wins(tx: Transaction, gain: ScoreGain) -> None:
    count_win(tx, gain.board, gain.player_id, gain.beaten, gain.at)


@dataclass(frozen=True)
class Lobby:
    """Players gather by a code, and the host begins each game."""

    fewest: int
    most: int
    idle_seconds: int


@dataclass(frozen=True)
class Game(Generic[S]):
    name: str
    summary: str
    state_type: type[S]
    deal: Callable[[Dealer], S]
    seconds: int | None
    ranking: Callable[[Transaction, ScoreGain], None] = by_best_game
    score: Callable[[S], int] = attrgetter("score")
    daily: bool = False  # one board for everyone, and one play each
    lobby: Lobby | None = None  # None in a game for one
    shared_day: SharedDay | None = None


def due_at(room: PlayRoom) -> datetime | None:
    return room.game.stopwatch.reaches(room.game.state.due)


def advanced_to(room: PlayRoom, now: datetime) -> PlayRoom:
    """A move that is with the judge arrived in time, so nothing ends while there is one."""
    if room.closes_at is None:
        return finished(room, now)
    stopwatch, state = room.game.stopwatch.without_pause(now), room.game.state.seated(room.seats)
    if room.status is Status.PLAYING:
        state = state.expire(stopwatch.elapsed(now))
    room = room.but(game=room.game.but(state=state, stopwatch=stopwatch))
    if room.closes_at and now >= room.closes_at and not stopwatch.holds:
        return finished(room.closed(), now)
    if room.status is Status.PLAYING and (state.is_over or stopwatch.has_run_out(now)):
        return finished(room if room.capacity > 1 else room.closed(), now)
    return room


def finished(room: PlayRoom, now: datetime) -> PlayRoom:
    return with_stopwatch(room, room.game.stopwatch.stopped(now)).but(status=Status.FINISHED)


def with_stopwatch(room: PlayRoom, stopwatch: Stopwatch) -> PlayRoom:
    return room.but(game=room.game.but(stopwatch=stopwatch))
