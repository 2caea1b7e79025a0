"""Locks between the processes that share a database. A crash releases them."""

import asyncio
import zlib
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path

import sqlalchemy as sa
from filelock import FileLock, Timeout

from adapters.database import POSTGRESQL_TIMEOUTS, reporting_outages
from adapters.errors import OperatorError

Release = Callable[[], None]

_POLL_SECONDS = 0.1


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
    engine = sa.create_engine(
        url, poolclass=sa.NullPool, isolation_level="AUTOCOMMIT", connect_args=POSTGRESQL_TIMEOUTS
    )
    attempt = sa.select(sa.func.pg_try_advisory_lock(zlib.crc32(purpose.encode())))
    with reporting_outages(), ExitStack() as stack:
        connection = stack.enter_context(engine.connect())
        if not connection.execute(attempt).scalar():
            return None
        stack.pop_all()
    return connection.invalidate  # ends the session, and the lock with it
