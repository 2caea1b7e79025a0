"""Shares the model's time between players, and refuses at once what could not finish in time.

The next move to be judged is the one whose player and address would then have had the least of the
model lately. So a short move passes long ones, and nobody gains by sending many.
"""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import timedelta

from cachetools import LRUCache

from adapters.errors import BusyError
from domain.common.limits import Caller

MOST_MOVES = 200

_HALF_LIFE_SECONDS = 20  # of what a player or an address has used
_CALLERS_REMEMBERED = 20_000
_PLANNED_SHARE = 0.75  # of a deadline, since estimates are rough
_LATEST_WEIGHT = 0.2


@dataclass(eq=False)
class Move:
    """Work is counted in the model's own units."""

    caller: Caller
    work_left: float  # at most
    due_at: float
    running: int = 0
    waiting: list[tuple[float, asyncio.Future[None]]] = field(default_factory=list)
    refusal: BusyError | None = None


class FairQueue:
    def __init__(
        self, slots: int, seconds_a_unit: float, timer: Callable[[], float] = time.monotonic
    ) -> None:
        self._slots = self._free = slots
        self._seconds_a_unit = seconds_a_unit  # a first guess, which each answer corrects
        self._timer = timer
        self._moves: list[Move] = []  # those that have needed the model, in order of arrival
        self._used = LRUCache[object, tuple[float, float]](_CALLERS_REMEMBERED)

    @contextmanager
    def move(self, caller: Caller, work: float, seconds: float) -> Iterator[Move]:
        """It takes no place in the queue unless it asks for a turn."""
        move = Move(caller, work, self._timer() + seconds * _PLANNED_SHARE)
        try:
            yield move
        finally:
            self._remove(move, BusyError("its move is over", timedelta()))
            self._give_turns()

    async def turn(self, move: Move, work: float) -> Callable[[], None]:
        """Waits for a slot, and returns what gives it back."""
        if move.refusal:
            raise move.refusal
        given = asyncio.get_running_loop().create_future()
        move.waiting.append((work, given))
        if move not in self._moves:
            self._moves.append(move)
            self._refuse_the_late()
        self._give_turns()
        try:
            await given
        except asyncio.CancelledError:
            if not given.cancelled() and not given.exception():
                self._give_back(move)
            raise
        return lambda: self._give_back(move)

    def resize(self, slots: int) -> None:
        self._free, self._slots = self._free + slots - self._slots, slots

    def note_speed(self, work: float, seconds: float) -> None:
        self._seconds_a_unit += _LATEST_WEIGHT * (seconds / work - self._seconds_a_unit)
        self._refuse_the_late()

    def _give_back(self, move: Move) -> None:
        move.running -= 1
        self._free += 1
        self._give_turns()

    def _give_turns(self) -> None:
        free = self._free
        for move in self._in_order():
            if not (move.waiting or move.running):
                free -= 1  # it is between two questions, and keeps its place
            while move.waiting and free > 0:
                work, given = move.waiting.pop(0)
                if not given.cancelled():
                    given.set_result(None)
                    free, self._free, move.running = free - 1, self._free - 1, move.running + 1
                    move.work_left = max(move.work_left - work, 0)
                    for who in move.caller.address, move.caller.player_id:
                        self._used[who] = self._use_of(who) + work, self._timer()

    def _refuse_the_late(self) -> None:
        """The first in line always get their try, however slow the model has been."""
        work_ahead, now = 0.0, self._timer()
        for place, move in enumerate(self._in_order()):
            work = work_ahead + move.work_left
            late_by = now + work * self._seconds_a_unit / self._slots - move.due_at
            is_late = place >= self._slots and late_by > 0 and not move.running
            if is_late or place >= MOST_MOVES:
                retry_after = timedelta(seconds=max(late_by, 1))
                self._remove(move, BusyError("the judge has too much to do", retry_after))
            else:
                work_ahead = work

    def _remove(self, move: Move, refusal: BusyError) -> None:
        if move in self._moves:
            self._moves.remove(move)
        move.refusal = refusal
        for _, given in move.waiting:
            if not given.cancelled():
                given.set_exception(refusal)
        move.waiting.clear()

    def _in_order(self) -> list[Move]:
        def used_after(move: Move) -> float:
            both = move.caller.address, move.caller.player_id
            return sum(self._use_of(who) + move.work_left for who in both)

        return sorted(self._moves, key=used_after)

    def _use_of(self, who: object) -> float:
        work, at = self._used.get(who, (0, 0))
        return work and float(work * 0.5 ** ((self._timer() - at) / _HALF_LIFE_SECONDS))
