"""Locks between the processes that share a database. A crash releases them."""

import asyncio
import zlib
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path

import sqlalchemy as sa
from filelock import FileLock, Timeout

from adapters.database import reporting_outages
from adapters.errors import OperatorError
from adapters.postgresql import timeouts

Release = Callable[[], None]

_POLL_SECONDS = 0.1
_NO_TIME_LIMIT = """
SELECT set_config(name, '0', true) FROM pg_settings
WHERE name IN ('idle_in_transaction_session_timeout', 'transaction_timeout')"""


async def acquire(url: sa.URL, purpose: str) -> Release:
    attempt = _try_file_lock if url.get_backend_name() == "sqlite" else _try_advisory_lock
    # Polled, since a thread that waited for the lock could not be cancelled at shutdown.
    while (release := await asyncio.to_thread(attempt, url, purpose)) is None:  # noqa: ASYNC110
        await asyncio.sleep(_POLL_SECONDS)
    return release


@asynccontextmanager
async def exclusively(url: sa.URL, purpose: str) -> AsyncIterator[None]:
    release = await acquire(url, purpose)
    try:
        yield
    finally:
        release()


def _try_file_lock(url: sa.URL, purpose: str) -> Release | None:
    path = Path(str(url.database)).resolve()  # one lock, by whatever link the file is reached
    lock = FileLock(f"{path}.{purpose}.lock", thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        return None
    except OSError as error:
        raise OperatorError(f"Cannot write beside {path}: {error.strerror}.") from error
    return lock.release


def _try_advisory_lock(url: sa.URL, purpose: str) -> Release | None:
    """Held by an open transaction, the only thing for which a pooler keeps one session."""
    engine = sa.create_engine(
        url, poolclass=sa.NullPool, isolation_level="READ COMMITTED", connect_args=timeouts(url)
    )
    attempt = sa.select(sa.func.pg_try_advisory_xact_lock(zlib.crc32(purpose.encode())))
    with reporting_outages(), ExitStack() as stack:
        connection = stack.enter_context(engine.connect())
        if not connection.execute(attempt).scalar():
            return None
        # Last, and with no parameters, so that no snapshot stays open to hold vacuum back.
        connection.exec_driver_sql(_NO_TIME_LIMIT)
        stack.pop_all()
    return connection.invalidate  # ends the transaction, and the lock with it
