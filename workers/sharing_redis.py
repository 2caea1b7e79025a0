"""A deployment is a database, and takes from it the name under which it uses Redis."""

import hashlib
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from pathlib import Path

import sqlalchemy as sa
from pydantic import SecretStr

from adapters.database import Database
from adapters.redis_client import SharedRedis, connect, refuse_cluster
from adapters.transaction import Transaction
from domain.players.bots import BOTS
from domain.players.lookup import players

_MAY_NAME_SERVER = sa.text("SELECT has_function_privilege('pg_control_system()', 'EXECUTE')")
_SERVER = sa.text("SELECT system_identifier FROM pg_control_system()")


@asynccontextmanager
async def open_redis(url: SecretStr, db: Database) -> AsyncIterator[SharedRedis]:
    async with aclosing(connect(url.get_secret_value(), await db.read(_name, db.url))) as redis:
        await refuse_cluster(redis)
        yield redis


def _name(tx: Transaction, url: sa.URL) -> str:
    """The same by whatever address the database is reached, and another for a restored copy."""
    first_use = sa.select(players.c.created_at).where(players.c.player_id == min(BOTS))
    parts: list[object] = [at.timestamp() for at in tx.run(first_use).scalars()]
    if tx.is_sqlite:
        parts.append(Path(str(url.database)).stat().st_ino)
    else:
        parts.append(tx.run(sa.select(sa.func.current_database())).scalar())
        if tx.run(_MAY_NAME_SERVER).scalar():
            parts.append(tx.run(_SERVER).scalar())
    return hashlib.sha256(" ".join(map(str, parts)).encode()).hexdigest()[:12]
