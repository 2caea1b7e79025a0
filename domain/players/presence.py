"""Who has been heard from lately."""

from datetime import timedelta
from uuid import UUID

import sqlalchemy as sa

from adapters.columns import table_of
from adapters.database import Database
from adapters.transaction import Transaction
from domain.players.lookup import players
from domain.players.tables import LastSeen

ONLINE_FOR = timedelta(seconds=60)

_NOTED_EVERY = timedelta(hours=1)  # an unused guest's return

sightings = table_of(LastSeen)


class Presence:
    """Gathers sightings in memory, so that a request costs no write."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._seen: set[UUID] = set()

    def note(self, player_id: UUID) -> None:
        self._seen.add(player_id)

    async def save(self) -> None:
        seen, self._seen = self._seen, set()
        if seen:
            await self._db.write(_save, sorted(seen))

    async def online(self, but_for: UUID, after: UUID | None, limit: int) -> list[UUID]:
        return await self._db.read(_online, but_for, after, limit)


def _save(tx: Transaction, player_ids: list[UUID]) -> None:
    now = tx.now()
    insert = tx.insert(sightings)
    refresh = insert.on_conflict_do_update(index_elements=["player_id"], set_={"seen_at": now})
    tx.run(refresh, [{"player_id": player_id, "seen_at": now} for player_id in player_ids])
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
        .where(~players.c.is_deleted, sightings.c.player_id > after if after else sa.true())
    )
    return list(tx.run(here.order_by(sightings.c.player_id).limit(limit)).scalars())
