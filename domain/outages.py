"""Gives games back the time for which no server could take a move.

Servers note in SQL that they are up. A gap between two notes is an outage, whether every server
was down or the database was.
"""

import asyncio
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa
import structlog

from adapters.background import shielded
from adapters.columns import table_of
from adapters.database import Database
from adapters.transaction import Transaction
from domain.common.tables import HeartbeatRow
from domain.players.presence import sightings
from domain.rooms.service import RoomService
from domain.rooms.store import rooms
from domain.thinklink.challenges.progress import record_new_deadline
from domain.thinklink.challenges.store import challenges, find_where, lock_challenge
from domain.thinklink.rounds.store import IS_OPEN, rounds

BEAT_SECONDS = 0.5

_SHORTEST_OUTAGE = timedelta(seconds=3)
_BEATS_AWAITED = 4

heartbeats = table_of(HeartbeatRow)
log = structlog.get_logger()


class Heartbeat:
    def __init__(self, db: Database, room_services: Iterable[RoomService[Any]]) -> None:
        self._db = db
        self._room_services = list(room_services)
        self._last: datetime | None = None
        self._beating: asyncio.Task[datetime] | None = None

    async def beat(self) -> None:
        if self._db.events.is_stopping:  # it takes no more moves
            return
        if self._beating is None or self._beating.done():  # any number of callers share one
            self._beating = asyncio.create_task(self._db.write_at_once(self._beat))
        self._last = await shielded(self._beating)

    async def catch_up(self) -> None:
        """Comes before every write, so that none ends a game by a deadline that is to move."""
        for _ in range(2):  # the first may join a beat that began before the outage
            if self._last is None or self._db.clock() - self._last > _SHORTEST_OUTAGE:
                await self.beat()

    def _beat(self, tx: Transaction) -> datetime:
        tx.lock_name("heartbeat")
        last, now = _last_beat(tx), tx.now()  # a stall from here on is the next beat's outage
        if last and (outage := now - last) > _SHORTEST_OUTAGE:
            log.warning("Giving games back the time of an outage", seconds=outage.total_seconds())
            _put_off_rounds(tx, last, outage)
            for service in self._room_services:
                _put_off_rooms(tx, service, last, outage)
            tx.run(sightings.update().values(seen_at=tx.now()))  # or everyone would be away
            now = tx.now()  # or a slow giving back would count as another outage, for ever
        beat_at = max(now, last or now)  # another server's clock may be ahead
        note = tx.insert(heartbeats).values(id=1, beat_at=beat_at)
        tx.run(note.on_conflict_do_update(index_elements=["id"], set_={"beat_at": beat_at}))
        return now


async def is_any_server_up(db: Database) -> bool:
    """For a worker, which must not end games that nobody can play. It waits for the next beat."""
    asked_at = db.clock()
    for _ in range(10 * _BEATS_AWAITED):
        if (last := await db.read(_last_beat)) and last >= asked_at:
            return True
        await asyncio.sleep(BEAT_SECONDS / 10)
    return False


def _last_beat(tx: Transaction) -> datetime | None:
    return tx.run(sa.select(heartbeats.c.beat_at)).scalar()


def _put_off_rounds(tx: Transaction, since: datetime, delay: timedelta) -> None:
    running = sa.select(rounds.c.round_id, rounds.c.expires_at).where(
        IS_OPEN,
        rounds.c.expires_at > since,
        rounds.c.day.is_(None),  # a daily round ends with its day, when its board becomes public
    )
    later = [
        {"id": id_, "expires_at": at + delay}
        for id_, at in tx.run(running.with_for_update(key_share=True))
    ]
    if later:
        tx.run(rounds.update().where(rounds.c.round_id == sa.bindparam("id")), later)
    for unlocked in find_where(tx, challenges.c.due_at > since):
        challenge = lock_challenge(tx, unlocked.challenge_id)
        if challenge.due_at:
            challenge.due_at += delay
            challenge.ends_at = challenge.ends_at and challenge.ends_at + delay
            challenge.bot_moves_at = challenge.bot_moves_at and challenge.bot_moves_at + delay
            record_new_deadline(tx, challenge)


def _put_off_rooms(
    tx: Transaction, service: RoomService[Any], since: datetime, delay: timedelta
) -> None:
    store = service.store
    running = sa.select(rooms.c.room_id).where(rooms.c.game == store.game, rooms.c.due_at > since)
    for room_id in tx.run(running).scalars().all():
        if (room := store.lock(tx, room_id)) and (later := service.put_off(room, delay)) != room:
            store.save(tx, later)
