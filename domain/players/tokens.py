"""Opaque bearer tokens. Only their digests are stored."""

import hashlib
from base64 import urlsafe_b64encode
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

import sqlalchemy as sa
from cachetools import LRUCache

from adapters.columns import table_of
from adapters.database import Database
from adapters.transaction import Transaction
from domain.players.bans import IS_BANNED, banned
from domain.players.lookup import players
from domain.players.tables import Player, Token

LIFETIME = timedelta(days=90)

_REMEMBERED = 50_000

tokens = table_of(Token)

_PRESENTED = (
    sa.select(tokens.c.digest, tokens.c.player_id, tokens.c.expires_at)
    .join(players)
    .where(tokens.c.digest.in_(sa.bindparam("digests", expanding=True)))
)
_HOLDERS = _PRESENTED.where(~IS_BANNED)


@dataclass(frozen=True)
class TokenOwner:
    """Whose a token is, which never changes. It may have been revoked since."""

    player_id: UUID
    digest: str


class TokenOwners:
    """Saves a transaction for a command that checks the token inside its own."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._known: LRUCache[str, TokenOwner] = LRUCache(_REMEMBERED)

    async def of(self, token: str) -> TokenOwner | None:
        digest = digest_of(token)
        if digest not in self._known and (found := await self._db.read(holders, [token])):
            self._known[digest] = TokenOwner(found[token], digest)
        return self._known.get(digest)


def token_from(secret: bytes) -> str:
    return f"tl_{urlsafe_b64encode(secret).decode().rstrip('=')}"


def issue(tx: Transaction, player: Player, secret: bytes) -> str:
    if player.banned_at:
        raise banned()
    now = tx.now()
    theirs = tokens.c.player_id == player.player_id
    expires_at = None if player.is_guest else now + LIFETIME
    # The token of a guest who has just registered starts to age too.
    tx.run(
        tokens.update().where(theirs, tokens.c.expires_at.is_(None)).values(expires_at=expires_at)
    )
    token = token_from(secret)
    tx.add(
        Token(
            digest=digest_of(token),
            player_id=player.player_id,
            expires_at=expires_at,
        )
    )
    return token


def holders(tx: Transaction, presented: Collection[str]) -> dict[str, UUID]:
    """The player behind each token that is good."""
    by_digest = {digest_of(token): token for token in presented}
    return {
        by_digest[digest]: player_id
        for digest, player_id, expires_at in tx.run(_HOLDERS, {"digests": list(by_digest)})
        if not has_expired(tx, expires_at)
    }


def expiry_of(tx: Transaction, token: str) -> datetime | None:
    """None for a guest's, and for one that is no good."""
    return tx.run(sa.select(tokens.c.expires_at).where(_is_running(tx, token))).scalar()


def renew(tx: Transaction, token: str) -> datetime | None:
    """The token stays the same, so sockets stay open, and signing out still ends every copy."""
    tx.run(tokens.update().where(_is_running(tx, token)).values(expires_at=tx.now() + LIFETIME))
    return expiry_of(tx, token)


def _is_running(tx: Transaction, token: str) -> sa.ColumnElement[bool]:
    return (tokens.c.digest == digest_of(token)) & (tokens.c.expires_at > tx.now())


def of_banned_players(tx: Transaction, presented: Collection[str]) -> dict[str, bool]:
    """The tokens that a ban holds back."""
    by_digest = {digest_of(token): token for token in presented}
    found = tx.run(_PRESENTED.where(IS_BANNED), {"digests": list(by_digest)})
    return {by_digest[row.digest]: True for row in found}


def has_expired(tx: Transaction, expires_at: datetime | None) -> bool:
    return expires_at is not None and expires_at <= tx.now()


def clear_expired(tx: Transaction, player_id: UUID) -> None:
    tx.run(tokens.delete().where(tokens.c.player_id == player_id, tokens.c.expires_at <= tx.now()))


def revoke(tx: Transaction, token: str) -> None:
    tx.run(tokens.delete().where(tokens.c.digest == digest_of(token)))


def revoke_all(tx: Transaction, player_id: UUID) -> None:
    tx.run(tokens.delete().where(tokens.c.player_id == player_id))


def revoke_replaceable(tx: Transaction, player_id: UUID) -> None:
    """All but a guest's, which is their only way back in."""
    tx.run(tokens.delete().where(tokens.c.player_id == player_id, tokens.c.expires_at.is_not(None)))


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
