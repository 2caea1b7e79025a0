"""The jobs. SQL is their queue: each says what is due, and is safe to run twice on any of it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property, partial
from typing import Any, Generic, TypeVar
from uuid import UUID

import sqlalchemy as sa

from adapters import metrics
from adapters.transaction import Transaction
from domain import unused_guests
from domain.categories.daily.entries import entries, settle_entry
from domain.common import idempotency
from domain.leaderboards import scores
from domain.operating.stats import tallying
from domain.players.lookup import players
from domain.players.tokens import clear_expired, tokens
from domain.rooms.store import delete_room, game_of, rooms, starts
from domain.thinklink import learning
from domain.thinklink.bot import move_bot
from domain.thinklink.challenges.settling import settle_challenge
from domain.thinklink.challenges.store import IS_UNFINISHED, challenges
from domain.thinklink.corpus.snapshots import prompts, snapshots
from domain.thinklink.rounds.settling import settle_round
from domain.thinklink.rounds.store import IS_OPEN, rounds
from domain.thinklink.services import ThinkLink
from domain.wallet import ledger
from domain.webhooks import sending
from domain.webhooks.tables import deliveries, receivers
from workers.runtime import Runtime

Key = TypeVar("Key", UUID, int)

BATCH = 500


@dataclass(frozen=True)
class Job(Generic[Key]):
    run: Callable[[Runtime, Key], Awaitable[object]]
    key: sa.ColumnElement[Key]
    due_at: sa.ColumnElement[datetime]
    # How long a server leaves it to the arq workers before doing it itself.
    patience: timedelta
    delay: timedelta = timedelta()  # added to `due_at`
    waiting: sa.ColumnElement[bool] = field(default_factory=sa.true)  # beside having a `due_at`
    is_timed: bool = False  # it is a game's clock, which stands still while no server is up

    @property
    def name(self) -> str:
        return self.run.__name__

    def due(self, tx: Transaction, by: datetime) -> list[tuple[str, datetime]]:
        earliest: dict[str, datetime] = {}
        for key, at in tx.run(self._oldest_due, {"by": by - self.delay}):
            earliest.setdefault(str(key), at + self.delay)
        return list(earliest.items())

    @cached_property
    def _oldest_due(self) -> sa.Executable:
        """Built once, since every process runs it twice a second."""
        is_due = self.waiting & (self.due_at <= sa.bindparam("by"))
        return sa.select(self.key, self.due_at).where(is_due).order_by(self.due_at).limit(BATCH)


def _in_transactions(
    work: Callable[[Transaction, ThinkLink, Key], object],
) -> Callable[[Runtime, Key], Awaitable[None]]:
    async def run(runtime: Runtime, key: Key) -> None:
        # True means that it has done one batch, and has more.
        while await runtime.services.db.write(work, runtime.thinklink, key) is True:
            pass

    run.__name__ = work.__name__
    return run


def _tally(
    work: Callable[[Transaction], None],
    due_at: sa.ColumnElement[datetime],
    waiting: sa.ColumnElement[bool],
) -> Job[int]:
    """All that waits has one key, and a sweep counts one batch of it."""

    async def run(runtime: Runtime, _key: int) -> None:
        await runtime.services.db.write(work)

    run.__name__ = work.__name__
    return Job(
        run,
        key=sa.literal(0),
        due_at=due_at,
        waiting=waiting,
        patience=timedelta(minutes=1),
        delay=timedelta(seconds=10),  # what happens meanwhile shares the batch
    )


async def advance_room(runtime: Runtime, room_id: UUID) -> None:
    if game := await runtime.services.db.read(game_of, room_id):
        await runtime.room_services[game].advance(room_id)


async def check_room_presence(runtime: Runtime, room_id: UUID) -> None:
    db = runtime.services.db
    if game := await db.read(game_of, room_id):
        await db.write(runtime.room_services[game].check_presence, room_id, runtime.presence)


async def settle_coalition_entry(runtime: Runtime, room_id: UUID) -> None:
    await runtime.services.db.write(settle_entry, room_id)


async def move_room_bot(runtime: Runtime, room_id: UUID) -> None:
    await runtime.sync_think.move_bot(room_id)


async def clear_room(runtime: Runtime, room_id: UUID) -> None:
    await runtime.services.db.write(delete_room, room_id)


async def clear_receipts(runtime: Runtime, player_id: UUID) -> None:
    await runtime.services.db.write(idempotency.clear_old_receipts, player_id)


async def clear_tokens(runtime: Runtime, player_id: UUID) -> None:
    await runtime.services.db.write(clear_expired, player_id)


async def clear_guest(runtime: Runtime, player_id: UUID) -> None:
    await runtime.services.db.write(unused_guests.clear_guest, player_id)


async def count_score_moves(runtime: Runtime, _key: int) -> None:
    while await runtime.services.db.write(scores.count_moves):
        pass


async def send_webhooks(runtime: Runtime, receiver_id: UUID) -> None:
    """Only starts it, so that a slow receiver holds neither a sweep nor one of arq's slots."""
    services, name, key = runtime.services, "post_webhooks", str(receiver_id)
    work = partial(sending.send_due, services.db, receiver_id)
    services.background.start(runtime.retries.attempt(work, name, key))


async def clear_deliveries(runtime: Runtime, _receiver_id: UUID) -> None:
    """Every receiver's together, since one index then finds them."""
    while await runtime.services.db.write(sending.clear_old):
        pass


_JOBS: tuple[Job[Any], ...] = (
    Job(
        _in_transactions(settle_challenge),  # the pending timeout and the deadline
        key=challenges.c.challenge_id,
        due_at=challenges.c.due_at,
        waiting=IS_UNFINISHED,
        patience=timedelta(seconds=1),
        is_timed=True,
    ),
    Job(
        _in_transactions(settle_round),
        key=rounds.c.round_id,
        due_at=rounds.c.expires_at,
        waiting=IS_OPEN & rounds.c.challenge_id.is_(None),
        patience=timedelta(seconds=10),
        is_timed=True,
    ),
    Job(
        _in_transactions(move_bot),
        key=challenges.c.challenge_id,
        due_at=challenges.c.bot_moves_at,
        patience=timedelta(seconds=2),
        is_timed=True,
    ),
    Job(
        advance_room,
        key=rooms.c.room_id,
        due_at=rooms.c.due_at,
        patience=timedelta(seconds=1),
        is_timed=True,
    ),
    Job(
        move_room_bot,
        key=rooms.c.room_id,
        due_at=rooms.c.bot_moves_at,
        patience=timedelta(seconds=2),
        is_timed=True,
    ),
    Job(
        check_room_presence,
        key=rooms.c.room_id,
        due_at=rooms.c.presence_due_at,
        patience=timedelta(seconds=2),
        delay=timedelta(seconds=3),  # every server has saved its sightings by then
        is_timed=True,
    ),
    Job(
        settle_coalition_entry,
        key=entries.c.room_id,
        due_at=entries.c.settles_at,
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
    Job(
        count_score_moves,
        key=sa.literal(0),
        due_at=scores.moves.c.created_at,
        patience=timedelta(seconds=5),
        delay=timedelta(seconds=1),  # a second's then go together
    ),
    _tally(tallying.tally_rounds, rounds.c.ended_at, tallying.ROUND_WAITS),
    _tally(tallying.tally_coins, ledger.entries.c.created_at, tallying.ENTRY_WAITS),
    _tally(tallying.tally_room_games, starts.c.started_at, sa.true()),
    Job(
        clear_room,  # only those with a seat can read one
        key=rooms.c.room_id,
        due_at=rooms.c.abandoned_at,
        patience=timedelta(minutes=1),
        delay=timedelta(days=1),
    ),
    Job(
        clear_deliveries,
        key=deliveries.c.receiver_id,
        due_at=deliveries.c.created_at,
        patience=timedelta(minutes=1),
        delay=sending.KEPT_FOR + timedelta(hours=1),  # an hour's then go together
    ),
    Job(
        send_webhooks,
        key=receivers.c.receiver_id,
        due_at=sending.DUE_AT,
        waiting=sending.IS_ON,
        patience=timedelta(seconds=5),
    ),
    Job(
        clear_receipts,
        key=idempotency.receipts.c.player_id,
        due_at=idempotency.receipts.c.created_at,
        patience=timedelta(minutes=1),
        delay=idempotency.KEPT_FOR + timedelta(days=1),  # a day's then go together
    ),
    Job(
        clear_tokens,
        key=tokens.c.player_id,
        due_at=tokens.c.expires_at,
        patience=timedelta(minutes=1),
    ),
    Job(
        clear_guest,
        key=players.c.player_id,
        due_at=players.c.unused_since,
        patience=timedelta(minutes=1),
        delay=unused_guests.KEPT_FOR,
    ),
)
JOBS = {job.name: job for job in _JOBS}


async def run_job(runtime: Runtime, name: str, key: str) -> None:
    job = JOBS[name]
    work = partial(job.run, runtime, job.key.type.python_type(key))
    if await runtime.retries.attempt(work, name, key):
        metrics.JOBS.labels(name, "done").inc()
