"""Players who want nothing from each other."""

from uuid import UUID

import sqlalchemy as sa

from adapters.columns import table_of
from adapters.transaction import Transaction
from domain.players.tables import Block

blocks = table_of(Block)


def either_blocks(tx: Transaction, one: UUID, other: UUID) -> bool:
    pair = (one, other)
    found = sa.exists().where(blocks.c.player_id.in_(pair), blocks.c.blocked_id.in_(pair))
    return bool(tx.run(sa.select(found)).scalar())


def blocked_either_way(tx: Transaction, player_id: UUID) -> set[UUID]:
    others = sa.union_all(
        sa.select(blocks.c.blocked_id).where(blocks.c.player_id == player_id),
        sa.select(blocks.c.player_id).where(blocks.c.blocked_id == player_id),
    )
    return set(tx.run(others).scalars())


def add_block(tx: Transaction, player_id: UUID, blocked_id: UUID) -> None:
    tx.insert_if_new(blocks, player_id=player_id, blocked_id=blocked_id)


def remove_block(tx: Transaction, player_id: UUID, blocked_id: UUID) -> None:
    tx.run(
        blocks.delete().where(blocks.c.player_id == player_id, blocks.c.blocked_id == blocked_id)
    )
