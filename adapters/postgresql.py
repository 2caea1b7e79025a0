"""Connections to PostgreSQL, direct or through a pooler such as PgBouncer.

A pooler may give each transaction another session, so nothing may be left in one: no setting, no
lock and no prepared statement. A direct connection keeps the quicker ways.
"""

from typing import TYPE_CHECKING

import sqlalchemy as sa
from sqlalchemy.pool import ConnectionPoolEntry

if TYPE_CHECKING:
    import psycopg

# Without these, a host that vanishes would hold a request for a quarter of an hour.
_TIMEOUTS = {
    "connect_timeout": 5,
    "tcp_user_timeout": 10_000,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
}
_BEFORE_WRITES = "before_writes"


def timeouts(url: sa.URL) -> dict[str, int]:
    """Those that the URL does not set itself."""
    return {name: value for name, value in _TIMEOUTS.items() if name not in url.query}


def prepare_connection(
    lock_seconds: float, connection: "psycopg.Connection", record: ConnectionPoolEntry
) -> None:
    setting = f"lock_timeout = {round(1000 * lock_seconds)}"
    # A pooler greets its client with a made-up process id, since no one process will serve it.
    served_by = connection.execute("SELECT pg_backend_pid()").fetchone()
    if served_by == (connection.info.backend_pid,):
        connection.execute(f"SET {setting}")
    else:
        connection.prepare_threshold = None
        record.info[_BEFORE_WRITES] = f"SET LOCAL {setting}"
    connection.commit()


def prepare_write(connection: sa.Connection) -> None:
    if statement := connection.info.get(_BEFORE_WRITES):
        connection.exec_driver_sql(statement)
