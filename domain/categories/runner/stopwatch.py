"""A game's own time. It stands still while the judge has a move."""

from datetime import datetime, timedelta
from typing import Self
from uuid import UUID

from pydantic import Field

from domain.common.values import Value

_FREE_IDLE_MOVES = 10
_IDLE_MOVE_SECONDS = 2


class Pause(Value):
    token: UUID
    until: datetime  # by when the process that took it must have died


class Stopwatch(Value):
    limit: int | None
    spent: float = 0
    running_since: datetime | None = None
    holds: dict[UUID, Pause] = Field(default_factory=dict)  # by player; stored under this name
    idle_moves: int = 0

    def elapsed(self, now: datetime) -> float:
        running = (now - self.running_since).total_seconds() if self.running_since else 0
        elapsed = round(self.spent + max(running, 0), 6)
        return elapsed if self.limit is None else min(elapsed, self.limit)

    def has_run_out(self, now: datetime) -> bool:
        return self.elapsed(now) == self.limit

    def reaches(self, elapsed: float | None) -> datetime | None:
        """When it next needs attention: at that time, at its limit, or when a pause lapses."""
        if self.running_since is None:
            return min((pause.until for pause in self.holds.values()), default=None)
        marks = [mark for mark in (elapsed, self.limit) if mark is not None]
        return self.running_since + timedelta(seconds=min(marks) - self.spent) if marks else None

    def paused(self, player_id: UUID, pause: Pause, now: datetime) -> Self:
        return self.stopped(now).but(holds=self.holds | {player_id: pause})

    def without_pause(self, now: datetime, token: UUID | None = None) -> Self:
        """Without that pause, and without any that have lapsed."""
        holds = {
            player_id: pause
            for player_id, pause in self.holds.items()
            if pause.token != token and pause.until > now
        }
        if holds == self.holds:
            return self
        return self.but(holds=holds, running_since=None if holds else now)

    def after_idle_move(self) -> Self:
        """Moves that come to nothing stop the clock too, so a stream of them must not be free."""
        cost = _IDLE_MOVE_SECONDS if self.idle_moves >= _FREE_IDLE_MOVES else 0
        return self.but(idle_moves=self.idle_moves + 1, spent=self.spent + cost)

    def stopped(self, now: datetime) -> Self:
        return self.but(spent=self.elapsed(now), running_since=None, holds={})
