"""Who has been heard from lately."""

from collections.abc import Collection
from datetime import datetime, timedelta
from uuid import UUID

import sqlalchemy as sa

from adapters.columns import table_of
from adapters.database import Database
from adapters.transaction import Transaction
from domain.players.lookup import IS_SHOWN, players
from domain.players.tables import LastSeen

ONLINE_FOR = timedelta(seconds=60)
AWAY_AFTER = timedelta(seconds=40)  # an open subscription is heard from every 20 to 30 s

_NOTED_EVERY = timedelta(hours=1)  # an unused guest's return

sightings = table_of(LastSeen)


class Presence:
    """Gathers sightings in memory, so that a request costs no write."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._unsaved: dict[UUID, datetime] = {}

    def note(self, player_id: UUID) -> None:
        self._unsaved[player_id] = self._db.clock()

    async def save(self) -> list[UUID]:
        """Returns those who were seen since the last time."""
        seen = dict(self._unsaved)
        if seen:
            await self._db.write(_save, seen)
        self._unsaved = {each: at for each, at in self._unsaved.items() if at != seen.get(each)}
        return list(seen)

    def here_until(self, tx: Transaction, player_ids: Collection[UUID]) -> dict[UUID, datetime]:
        """For each who is not away, when they will be if nothing more is heard."""
        saved = sa.select(sightings).where(sightings.c.player_id.in_(player_ids))
        unsaved = [(each, at) for each in player_ids if (at := self._unsaved.get(each))]
        latest = dict(sorted([*map(tuple, tx.run(saved)), *unsaved]))
        return {each: at + AWAY_AFTER for each, at in latest.items() if at + AWAY_AFTER > tx.now()}

    async def online(self, but_for: UUID, after: UUID | None, limit: int) -> list[UUID]:
        return await self._db.read(_online, but_for, after, limit)


def _save(tx: Transaction, seen: dict[UUID, datetime]) -> None:
    now, player_ids = tx.now(), sorted(seen)
    insert = tx.insert(sightings)
    refresh = insert.on_conflict_do_update(
        index_elements=["player_id"],
        set_={"seen_at": insert.excluded.seen_at},
        where=sightings.c.seen_at < insert.excluded.seen_at,
    )
    tx.run(
        refresh, [{"player_id": player_id, "seen_at": seen[player_id]} for player_id in player_ids]
    )
    returned = sa.select(players.c.player_id).where(
        players.c.player_id.in_(player_ids), players.c.unused_since < now - _NOTED_EVERY
    )
    unlocked = returned.with_for_update(key_share=True, skip_locked=True)
    tx.run(players.update().where(players.c.player_id.in_(unlocked)).values(unused_since=now))
    gone = sa.select(sightings.c.player_id).where(sightings.c.seen_at <= now - ONLINE_FOR)
    tx.run(
        sightings.delete().where(sightings.c.player_id.in_(gone.with_for_update(skip_locked=True)))
    )


def _online(tx: Transaction, but_for: UUID, after: UUID | None, limit: int) -> list[UUID]:
    here = (
        sa.select(sightings.c.player_id)
        .join(players, players.c.player_id == sightings.c.player_id)
        .where(sightings.c.seen_at > tx.now() - ONLINE_FOR, sightings.c.player_id != but_for)
        .where(IS_SHOWN, sightings.c.player_id > after if after else sa.true())
    )
    return list(tx.run(here.order_by(sightings.c.player_id).limit(limit)).scalars())
