"""Finding and locking players."""

from collections.abc import Collection
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select

from adapters.columns import table_of
from adapters.transaction import Transaction
from domain.common.refusals import Code, Refusal, not_found
from domain.players.look_alikes import look_alike, look_alike_key
from domain.players.names import is_well_formed, name_key
from domain.players.tables import Block, Player

players = table_of(Player)

IS_SHOWN = ~players.c.is_deleted & players.c.banned_at.is_(None)  # to other players

_LOCK = (
    sa.select(players.c.player_id)
    .where(players.c.player_id == sa.bindparam("player_id"))
    .with_for_update(key_share=True)  # other transactions may still refer to the player
)


def lock_players(tx: Transaction, *player_ids: UUID) -> None:
    """A command's first locks. Taking them in one order everywhere rules out a deadlock."""
    for player_id in sorted(set(player_ids)):
        tx.lock(_LOCK, {"player_id": player_id})


def mark_as_having_played(tx: Transaction, player_id: UUID) -> None:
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


def claim_name(tx: Transaction, name: str, claimant: UUID | None = None) -> str:
    """Refuses a look-alike of another player's name, and gives the key to store with it."""
    key = look_alike_key(name)
    tx.lock_name(f"player name {key}")
    holders = tx.exec(select(Player).where(Player.look_alike_key == key)).all()
    # The same name is the claimant's own, or is left to the unique key to refuse.
    if all(each.username_key != name_key(name) for each in holders) and any(
        look_alike(each.username, name) for each in holders if each.player_id != claimant
    ):
        raise Refusal(
            Code.USERNAME_TAKEN,
            '"{name}" looks too like a name that is taken.',
            reason="LOOK_ALIKE",
            field="username",
            name=name,
        )
    return key


def search_players(
    tx: Transaction,
    start: str,
    after: str | None,
    limit: int,
    among: sa.ColumnElement[bool] = IS_SHOWN,
) -> list[Player]:
    key = name_key(start)
    if not key.isprintable():
        return []
    begins_so = (players.c.username_key >= key) & (players.c.username_key < key + "\U0010ffff")
    return _by_name(tx, begins_so & among, after, limit)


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


def check_other(tx: Transaction, player_id: UUID, other_id: UUID, field: str) -> None:
    if other_id == player_id:
        raise Refusal(
            Code.NOT_ALLOWED, "Choose someone other than yourself.", reason="YOURSELF", field=field
        )
    other = find_players(tx, [other_id]).get(other_id)
    if other is None or other.is_deleted or other.banned_at:
        raise not_found("player", field)
