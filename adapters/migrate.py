"""Brings a database up to date."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from importlib.resources import files

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.util import CommandError

from adapters.database import Database, reporting_outages
from adapters.errors import OperatorError
from adapters.locks import exclusively


async def migrate(db: Database) -> None:
    async with exclusively(db.url, "migrate"):
        await asyncio.to_thread(_upgrade, db)


def alembic_config(connection: sa.Connection, now: datetime) -> Config:
    config = Config(attributes={"connection": connection, "now": now})
    config.set_main_option("script_location", str(files("migrations")).replace("%", "%%"))
    return config


def _upgrade(db: Database) -> None:
    try:
        with reporting_outages(), _migrating(db) as connection:
            if not db.is_sqlite:
                connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
                _enable_pgvector(connection)
            command.upgrade(alembic_config(connection, db.clock()), "head")
    except CommandError as error:
        raise OperatorError(
            f"{db} was written by a newer ThinkLink or by another program ({error})."
        ) from error
    except sa.exc.DatabaseError as error:
        raise OperatorError(f"Cannot set up {db}: {error.orig}") from error


@contextmanager
def _migrating(db: Database) -> Iterator[sa.Connection]:
    with db.engine.connect() as connection:
        if db.is_sqlite:
            # SQLite alters a table by rebuilding it, which the keys that point to it would forbid.
            connection.detach()  # so that nothing else gets a connection without them
            connection.connection.cursor().execute("PRAGMA foreign_keys = OFF")
        with connection.begin():
            yield connection


def _enable_pgvector(connection: sa.Connection) -> None:
    try:
        connection.exec_driver_sql("CREATE EXTENSION IF NOT EXISTS vector")
    except sa.exc.DatabaseError as error:
        raise OperatorError(
            "PostgreSQL needs pgvector. Install it, and run CREATE EXTENSION vector in this "
            f"database as a superuser. ({error.orig})"
        ) from error
