"""The keys to the operator schema and the console. Only their digests are stored."""

import re
import secrets
from collections.abc import Sequence

from sqlmodel import col, select

from adapters.columns import table_of
from adapters.errors import OperatorError
from adapters.transaction import Transaction
from domain.operating.operator import Author
from domain.operating.tables import Key
from domain.players.tokens import digest_of

_WORKING = select(Key).where(col(Key.revoked_at).is_(None))


def create_key(tx: Transaction, author: Author, name: str, *, is_read_only: bool) -> str:
    """Returns the key, which cannot be shown again."""
    if not re.fullmatch(r"[\w.@-]{1,60}", name):
        raise OperatorError("A key's name is 1 to 60 letters, digits or . @ _ -, with no spaces.")
    secret = f"tlop_{secrets.token_urlsafe(32)}"
    is_new = tx.insert_if_new(
        table_of(Key),
        name=name,
        digest=digest_of(secret),
        is_read_only=is_read_only,
        created_at=tx.now(),
    )
    if not is_new:
        raise OperatorError(f"There has been a key called {name!r}. Choose another name.")
    author.log(tx, "create key", f"key_{name}", read_only=is_read_only)
    return secret


def revoke_key(tx: Transaction, author: Author, name: str) -> None:
    if (key := tx.get(Key, name)) is None:
        raise OperatorError(f"No key is called {name!r}. `thinklink keys list` lists them.")
    if key.revoked_at is None:
        key.revoked_at = tx.now()
        author.log(tx, "revoke key", f"key_{name}")


def list_keys(tx: Transaction) -> Sequence[Key]:
    return tx.exec(select(Key).order_by(col(Key.created_at), col(Key.name))).all()


def find_key(tx: Transaction, secret: str) -> Key | None:
    return tx.exec(_WORKING.where(Key.digest == digest_of(secret))).first()


def has_keys(tx: Transaction) -> bool:
    return tx.exec(_WORKING.limit(1)).first() is not None
