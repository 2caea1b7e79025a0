"""The jobs. SQL is their queue: each says what is due, and is safe to run twice on any of it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Generic, TypeVar
from uuid import UUID

import sqlalchemy as sa
import structlog

from adapters import metrics
from adapters.errors import UnavailableError
from adapters.transaction import Transaction
from domain.categories.daily.entries import entries, settle_entry
from domain.rooms.store import game_of, rooms
from domain.runtime import Runtime
from domain.thinklink import learning
from domain.thinklink.bot import move_bot
from domain.thinklink.challenges.settling import settle_challenge
from domain.thinklink.challenges.store import IS_UNFINISHED, challenges
from domain.thinklink.corpus.snapshots import prompts, snapshots
from domain.thinklink.game import ThinkLink
from domain.thinklink.rounds.store import IS_OPEN, rounds
from domain.thinklink.views import settle_round

log = structlog.get_logger()

Key = TypeVar("Key", UUID, int)

BATCH = 500


@dataclass(frozen=True)
class Job(Generic[Key]):
    run: Callable[[Runtime, Key], Awaitable[object]]
    key: sa.ColumnElement[Key]
    due_at: sa.ColumnElement[datetime]
    waiting: sa.ColumnElement[bool]
    # How long a server leaves it to the arq workers before doing it itself.
    patience: timedelta
    delay: timedelta = timedelta()  # added to `due_at`

    @property
    def name(self) -> str:
        return self.run.__name__

    def due(self, tx: Transaction, by: datetime) -> list[tuple[str, datetime]]:
        due = sa.select(self.key, self.due_at).where(self.waiting, self.due_at <= by - self.delay)
        earliest: dict[str, datetime] = {}
        for key, at in tx.run(due.order_by(self.due_at).limit(BATCH)):
            earliest.setdefault(str(key), at + self.delay)
        return list(earliest.items())


def _in_transactions(
    work: Callable[[Transaction, ThinkLink, Key], object],
) -> Callable[[Runtime, Key], Awaitable[None]]:
    async def run(runtime: Runtime, key: Key) -> None:
        # True means that it has done one batch, and has more.
        while await runtime.services.db.write(work, runtime.thinklink, key) is True:
            pass

    run.__name__ = work.__name__
    return run


async def advance_room(runtime: Runtime, room_id: UUID) -> None:
    await runtime.keepers[await runtime.services.db.read(game_of, room_id)].advance(room_id)


async def settle_coalition_entry(runtime: Runtime, room_id: UUID) -> None:
    await runtime.services.db.write(settle_entry, room_id)


_JOBS: tuple[Job[Any], ...] = (
    Job(
        _in_transactions(settle_challenge),  # the pending timeout and the deadline
        key=challenges.c.challenge_id,
        due_at=challenges.c.due_at,
        waiting=IS_UNFINISHED,
        patience=timedelta(seconds=1),
    ),
    Job(
        _in_transactions(settle_round),
        key=rounds.c.round_id,
        due_at=rounds.c.expires_at,
        waiting=IS_OPEN & rounds.c.challenge_id.is_(None),
        patience=timedelta(seconds=10),
    ),
    Job(
        _in_transactions(move_bot),
        key=challenges.c.challenge_id,
        due_at=challenges.c.bot_moves_at,
        waiting=challenges.c.bot_moves_at.is_not(None),
        patience=timedelta(seconds=2),
    ),
    Job(
        advance_room,
        key=rooms.c.room_id,
        due_at=rooms.c.due_at,
        waiting=rooms.c.due_at.is_not(None),
        patience=timedelta(seconds=1),
    ),
    Job(
        settle_coalition_entry,
        key=entries.c.room_id,
        due_at=entries.c.settles_at,
        waiting=entries.c.settles_at.is_not(None),
        patience=timedelta(seconds=10),
    ),
    Job(
        _in_transactions(learning.feed_corpus),
        key=rounds.c.prompt_id,
        due_at=rounds.c.ended_at,
        waiting=learning.AWAITS_COUNTING,
        patience=timedelta(seconds=30),
        delay=timedelta(seconds=3),  # a busy prompt's rounds then share one batch
    ),
    Job(
        _in_transactions(learning.publish_snapshot),
        key=prompts.c.prompt_id,
        due_at=prompts.c.publish_at,
        waiting=prompts.c.publish_at.is_not(None),
        patience=timedelta(seconds=30),
    ),
    Job(
        _in_transactions(learning.clear_snapshot),
        key=snapshots.c.snapshot_id,
        due_at=snapshots.c.replaced_at,
        waiting=learning.IS_UNNEEDED,
        patience=timedelta(seconds=30),
        delay=timedelta(minutes=1),  # a round may be in the middle of being dealt on it
    ),
)
JOBS = {job.name: job for job in _JOBS}


async def run_job(runtime: Runtime, name: str, key: str) -> None:
    job = JOBS[name]
    try:
        await job.run(runtime, job.key.type.python_type(key))
    except UnavailableError:
        raise
    except Exception:  # one bad row stays due, and must not hold up the rest
        log.exception("A job failed", job=name, key=key)
        metrics.JOBS.labels(name, "failed").inc()
    else:
        metrics.JOBS.labels(name, "done").inc()
