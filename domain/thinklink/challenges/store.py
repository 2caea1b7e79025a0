"""Finding challenges."""

from collections.abc import Collection
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select

from adapters.columns import table_of
from adapters.transaction import Transaction
from domain.thinklink.challenges.tables import Challenge

challenges = table_of(Challenge)

IS_UNFINISHED = challenges.c.due_at.is_not(None)

_BY_ID = select(Challenge).where(Challenge.challenge_id == sa.bindparam("id"))
_LOCKED = _BY_ID.with_for_update(key_share=True).execution_options(populate_existing=True)


def find_challenge(tx: Transaction, challenge_id: UUID) -> Challenge | None:
    return tx.exec(_BY_ID, params={"id": challenge_id}).first()


def lock_challenge(tx: Transaction, challenge_id: UUID) -> Challenge:
    """Take the lock of any player whose round or coins will change first."""
    return tx.exec(_LOCKED, params={"id": challenge_id}).one()


def find_where(tx: Transaction, *conditions: sa.ColumnElement[bool]) -> list[Challenge]:
    """Newest first."""
    return list(
        tx.exec(select(Challenge).where(*conditions).order_by(col(Challenge.number).desc()))
    )


def find_challenges(tx: Transaction, ids: Collection[UUID]) -> dict[UUID, Challenge]:
    return {each.challenge_id: each for each in find_where(tx, challenges.c.challenge_id.in_(ids))}


def unfinished_of(player_ids: Collection[UUID]) -> sa.ColumnElement[bool]:
    # Spelled as two whole conditions, so that each can use its own partial index.
    return sa.or_(
        challenges.c.initiator_player_id.in_(player_ids) & IS_UNFINISHED,
        challenges.c.opponent_player_id.in_(player_ids) & IS_UNFINISHED,
    )


def between(one: UUID, other: UUID) -> sa.ColumnElement[bool]:
    pair = (one, other)
    return sa.and_(
        IS_UNFINISHED,
        challenges.c.initiator_player_id.in_(pair),
        challenges.c.opponent_player_id.in_(pair),
    )


def history(tx: Transaction, player_id: UUID, before: int | None, limit: int) -> list[Challenge]:
    newest = (
        sa.select(challenges.c.number)
        .where(role == player_id, sa.true() if before is None else challenges.c.number < before)
        .order_by(challenges.c.number.desc())
        .limit(limit)
        .subquery()
        .select()
        for role in (challenges.c.initiator_player_id, challenges.c.opponent_player_id)
    )
    return find_where(tx, challenges.c.number.in_(sa.union_all(*newest)))[:limit]
