"""One stack, with a crowd playing on it while the faults fall."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path
from random import Random
from typing import Any
from uuid import UUID

import sqlalchemy as sa

from adapters.database import Database
from adapters.transaction import Transaction
from benchmarks.deployment import open_deployment
from benchmarks.faults import checks, shifted_clock
from benchmarks.faults.breaking import PROVIDER_SECONDS, Faults
from benchmarks.faults.crowd import Crowd, open_crowd, prepare
from benchmarks.faults.players import PATIENCE_SECONDS
from benchmarks.faults.record import Move, Record
from domain.audit import audit
from domain.outages import BEAT_SECONDS
from domain.rooms.store import rooms
from domain.thinklink.daily.days import GRACE
from workers.runtime import open_database

_THINKING_SECONDS = 0.25
_MOVES_BETWEEN_FAULTS = 4, 16
_LESS_THAN_AN_OUTAGE = timedelta(seconds=1)
_ABANDONED = rooms.c.abandoned_at.is_not(None)  # such a room is cleared a day later


@dataclass
class Trial:
    crowd: Crowd
    faults: Faults
    injected: Counter[str] = field(default_factory=Counter)
    _in_rooms: dict[UUID, list[Move]] = field(default_factory=dict)
    _closed_at: datetime | None = None

    @property
    def record(self) -> Record:
        return self.crowd.venue.record

    @property
    def processes(self) -> list[Any]:
        return list(filter(None, [*self.faults.servers, self.faults.worker]))

    async def inject(self, count: int, goes_on: Callable[[], bool] = lambda: True) -> None:
        """Each kind comes once before any comes again. `goes_on` is asked after each fault."""
        kinds, dice = self.faults.by_name(), self.faults.dice
        order = [name for _ in range(count) for name in dice.sample(list(kinds), len(kinds))]
        async with self.crowd.playing():
            for name in order[:count]:
                if not await self._play_goes_on():
                    self.record.problems.append("stuck: no move is being acknowledged")
                    break
                self._revive()
                if name == "midnight":  # and again after it, for those that are left meanwhile
                    await self._read_rooms(_ABANDONED)
                try:
                    await asyncio.to_thread(kinds[name])
                except Exception as error:  # noqa: BLE001 (the faults so far are still checked)
                    self.record.problems.append(f"{name} could not be injected: {error!r}")
                    break
                self.injected[name] += 1
                if name == "midnight":
                    await self._read_rooms(_ABANDONED)
                if not goes_on():
                    break

    async def settle(self) -> None:
        """Closes the last day, and waits for the jobs."""
        self._revive()
        await self._read_rooms(_ABANDONED)
        await asyncio.to_thread(self.faults.pass_midnight)
        clock = self.faults.clock
        clock.advance(GRACE)
        self._closed_at, give_up_at = clock.now(), time.monotonic() + PATIENCE_SECONDS
        async with self.database() as db:
            while await db.read(checks.stuck, self._closed_at) and time.monotonic() < give_up_at:
                await asyncio.sleep(BEAT_SECONDS)
                clock.advance(_LESS_THAN_AN_OUTAGE)

    async def problems(self) -> list[str]:
        await self._read_rooms(sa.true())
        async with self.database() as db:
            stored = await db.read(self._check)
        return [*self.record.problems, *stored, *checks.logged_errors(self.processes)]

    def _check(self, tx: Transaction) -> list[str]:
        return [
            *checks.stuck(tx, self._closed_at or tx.now()),
            *checks.wrong_moves(tx, self.record, self._in_rooms.values()),
            *checks.wrong_payouts(tx, self.record),
            *checks.wrong_scores(tx, self.faults.deployment.runtime),
            *checks.wrong_events(tx, self.record, self.crowd.receiver),
            *(f"audit: {fault}" for fault in audit(tx).faults),
        ]

    @asynccontextmanager
    async def database(self) -> AsyncIterator[Database]:
        """Opened anew, since a crash has broken any earlier connection."""
        async with open_database(self.faults.deployment.game.settings, self.faults.clock.now) as db:
            yield db

    def _revive(self) -> None:
        for process in self.processes:
            if (status := process.process.poll()) is not None:
                self.record.problems.append(f"stopped by itself with {status}: {process.command}")
                process.start()

    async def _read_rooms(self, which: sa.ColumnElement[bool]) -> None:
        runtime = self.faults.deployment.runtime
        async with self.database() as db:
            self._in_rooms |= await db.read(checks.moves_in_rooms, runtime, which)

    async def _play_goes_on(self) -> bool:
        """Each fault falls on live play, which must therefore have survived the last."""
        enough = self.record.moves.total() + self.faults.dice.randint(*_MOVES_BETWEEN_FAULTS)
        give_up_at = time.monotonic() + PATIENCE_SECONDS
        while self.record.moves.total() < enough and time.monotonic() < give_up_at:
            await asyncio.sleep(0.05)
        return self.record.moves.total() >= enough


@asynccontextmanager
async def open_trial(stack: str, seed: int) -> AsyncIterator[Trial]:
    async with open_deployment(stack) as deployment:
        await prepare(deployment)
        deployment.environment |= dict.fromkeys(
            ["THINKLINK_PROVIDER_SECONDS", "THINKLINK_JUDGE_SECONDS"], str(PROVIDER_SECONDS)
        )
        clock = shifted_clock.ShiftedClock.create(deployment.folder)
        deployment.program, deployment.script = None, Path(shifted_clock.__file__)
        servers = [deployment.serve() for _ in range(2 if deployment.redis else 1)]
        worker = deployment.work()
        async with open_crowd(deployment, servers, _THINKING_SECONDS, Random(seed)) as crowd:
            faults = Faults(deployment, servers, worker, crowd.receiver, clock, Random(seed))
            yield Trial(crowd, faults)
