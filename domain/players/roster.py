"""Finding and locking players."""

from collections.abc import Collection
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select

from adapters.columns import table_of
from adapters.transaction import Transaction
from domain.players.names import is_well_formed, name_key
from domain.players.tables import Block, Player

players = table_of(Player)

_LOCK = (
    sa.select(players.c.player_id)
    .where(players.c.player_id == sa.bindparam("player_id"))
    .with_for_update(key_share=True)  # other transactions may still refer to the player
)


def lock_players(tx: Transaction, *player_ids: UUID) -> None:
    """A command's first locks. Taking them in one order everywhere rules out a deadlock."""
    for player_id in sorted(set(player_ids)):
        tx.lock(_LOCK, {"player_id": player_id})


def keep_player(tx: Transaction, player_id: UUID) -> None:
    """They have played, so they are never cleared away as an unused guest."""
    unused = (players.c.player_id == player_id) & players.c.unused_since.is_not(None)
    tx.run(players.update().where(unused).values(unused_since=None))


def find_players(tx: Transaction, player_ids: Collection[UUID]) -> dict[UUID, Player]:
    found = tx.exec(select(Player).where(col(Player.player_id).in_(player_ids)))
    return {player.player_id: player for player in found}


def find_by_name(tx: Transaction, name: str) -> Player | None:
    if not is_well_formed(name):
        return None
    return tx.exec(select(Player).where(Player.username_key == name_key(name))).first()


def search_players(tx: Transaction, start: str, after: str | None, limit: int) -> list[Player]:
    key = name_key(start)
    if not key.isprintable():
        return []
    begins_so = (players.c.username_key >= key) & (players.c.username_key < key + "\uffff")
    return _by_name(tx, begins_so & ~players.c.is_deleted, after, limit)


def blocked_players(
    tx: Transaction, player_id: UUID, after: str | None, limit: int
) -> list[Player]:
    blocked = select(Block.blocked_id).where(Block.player_id == player_id)
    return _by_name(tx, players.c.player_id.in_(blocked), after, limit)


def _by_name(
    tx: Transaction, which: sa.ColumnElement[bool], after: str | None, limit: int
) -> list[Player]:
    page = select(Player).where(which, players.c.username_key > (after or ""))
    return list(tx.exec(page.order_by(players.c.username_key).limit(limit)))
