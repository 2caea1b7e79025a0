"""Opaque bearer tokens. Only their digests are stored."""

import hashlib
import secrets
from datetime import timedelta
from uuid import UUID

import sqlalchemy as sa

from adapters.columns import table_of
from adapters.database import Transaction
from domain.players.tables import Player, Token

LIFETIME = timedelta(days=90)

tokens = table_of(Token)

_HOLDER = sa.select(tokens.c.player_id, tokens.c.expires_at).where(
    tokens.c.digest == sa.bindparam("digest")
)


def issue(tx: Transaction, player: Player) -> str:
    now = tx.now()
    theirs = tokens.c.player_id == player.player_id
    tx.run(tokens.delete().where(theirs, tokens.c.expires_at <= now))
    expires_at = None if player.is_guest else now + LIFETIME
    # The token of a guest who has just registered starts to age too.
    tx.run(
        tokens.update().where(theirs, tokens.c.expires_at.is_(None)).values(expires_at=expires_at)
    )
    token = f"tl_{secrets.token_urlsafe(32)}"
    tx.add(
        Token(
            digest=_digest(token), player_id=player.player_id, created_at=now, expires_at=expires_at
        )
    )
    return token


def holder(tx: Transaction, token: str) -> UUID | None:
    row = tx.run(_HOLDER, {"digest": _digest(token)}).first()
    if row is None or (row.expires_at is not None and row.expires_at <= tx.now()):
        return None
    player_id: UUID = row.player_id
    return player_id


def revoke(tx: Transaction, token: str) -> None:
    tx.run(tokens.delete().where(tokens.c.digest == _digest(token)))


def revoke_all(tx: Transaction, player_id: UUID) -> None:
    tx.run(tokens.delete().where(tokens.c.player_id == player_id))


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
