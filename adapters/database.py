"""Runs plain functions against SQLite or PostgreSQL, each in one hop to a thread."""

import asyncio
import sqlite3
import zlib
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager
from functools import partial
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

import orjson
import sqlalchemy as sa
from filelock import FileLock, Timeout

from adapters.clock import Clock
from adapters.errors import OperatorError, UnavailableError
from adapters.events import Events
from adapters.threads import Threads
from adapters.transaction import Transaction

P = ParamSpec("P")
T = TypeVar("T")

_READ_ONLY = "25006"  # what a write gets during a failover
_SQLITE_BUSY_SECONDS = 15
# Without these, a host that vanishes would hold a request for a quarter of an hour.
_TIMEOUTS = {
    "connect_timeout": 5,
    "tcp_user_timeout": 10_000,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
}
_LOCK_POLL_SECONDS = 0.1


class Database:
    def __init__(self, url: sa.URL, clock: Clock, connections: int, events: Events) -> None:
        self.events = events
        self.url = url
        self.clock = clock
        self.is_sqlite = url.get_backend_name() == "sqlite"
        # One SQLite writer at a time can work, so the rest queue here rather than poll its lock.
        writers = 1 if self.is_sqlite else connections
        self.engine = _create_engine(url, writers, autocommit=False)
        self._read_engine = _create_engine(url, connections, autocommit=True)
        self._writers = Threads("writing", writers, queue=5_000)
        self._readers = Threads("reading", connections, queue=50_000)  # a turn for every subscriber

    async def write(
        self, work: Callable[Concatenate[Transaction, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Commits what `work` did, or nothing if it raises."""
        return await self._hop(self._writers, self.engine, lambda tx: work(tx, *args, **kwargs))

    async def read(
        self, work: Callable[Concatenate[Transaction, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Takes no locks. Each statement sees what was committed when it began."""
        return await self._hop(
            self._readers, self._read_engine, lambda tx: work(tx, *args, **kwargs)
        )

    async def _hop(
        self, threads: Threads, engine: sa.Engine, work: Callable[[Transaction], T]
    ) -> T:
        loop = asyncio.get_running_loop()

        def transact() -> T:
            with (
                reporting_outages(),
                engine.begin() as connection,
                Transaction(connection, self.clock) as tx,
            ):
                result = work(tx)
                tx.complete()
            if tx.topics:  # from here, since the caller may have been cancelled meanwhile
                loop.call_soon_threadsafe(self.events.publish, tx.topics)
            return result

        return await threads.run(transact)

    @asynccontextmanager
    async def exclusively(self, purpose: str) -> AsyncIterator[None]:
        """Keeps out every other process on this database. A crash releases the lock."""
        attempt = self._try_file_lock if self.is_sqlite else self._try_advisory_lock
        # Polled, since a thread that waited for the lock could not be cancelled at shutdown.
        while (release := await asyncio.to_thread(attempt, purpose)) is None:  # noqa: ASYNC110
            await asyncio.sleep(_LOCK_POLL_SECONDS)
        try:
            yield
        finally:
            release()

    def _try_file_lock(self, purpose: str) -> Callable[[], None] | None:
        lock = FileLock(f"{self.url.database}.{purpose}.lock", thread_local=False)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            return None
        except OSError as error:
            raise OperatorError(f"Cannot write beside {self}: {error.strerror}.") from error
        return lock.release

    def _try_advisory_lock(self, purpose: str) -> Callable[[], None] | None:
        attempt = sa.select(sa.func.pg_try_advisory_lock(zlib.crc32(purpose.encode())))
        with reporting_outages(), ExitStack() as stack:
            connection = stack.enter_context(self._read_engine.connect())
            if not connection.execute(attempt).scalar():
                return None
            stack.pop_all()
        return connection.invalidate  # ends the session, and the lock with it

    def close(self) -> None:
        for threads, engine in (self._writers, self.engine), (self._readers, self._read_engine):
            threads.close()
            engine.dispose()

    def __str__(self) -> str:
        if self.is_sqlite:
            return f"SQLite at {self.url.database}"
        return f"PostgreSQL database {self.url.database} on {self.url.host or 'a local socket'}"


@contextmanager
def reporting_outages() -> Iterator[None]:
    try:
        yield
    except (sa.exc.OperationalError, sqlite3.OperationalError) as error:
        raise UnavailableError(str(getattr(error, "orig", error)).strip()) from error
    except sa.exc.InternalError as error:
        if getattr(error.orig, "sqlstate", None) != _READ_ONLY:
            raise
        raise UnavailableError(str(error.orig).strip()) from error


def _create_engine(url: sa.URL, size: int, *, autocommit: bool) -> sa.Engine:
    create = partial(
        sa.create_engine,
        url,
        pool_size=size,
        hide_parameters=True,  # errors are logged, and parameters hold hashes and players' text
        json_serializer=lambda value: orjson.dumps(value).decode(),
        json_deserializer=orjson.loads,
    )
    if url.get_backend_name() != "sqlite":
        return create(
            isolation_level="AUTOCOMMIT" if autocommit else "READ COMMITTED",
            connect_args=_TIMEOUTS,
        )
    folder = Path(str(url.database)).parent
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise OperatorError(
            f"Cannot create {folder}: {error.strerror}. Set THINKLINK_DATA_DIR to another folder."
        ) from error
    engine = create(connect_args={"isolation_level": None, "timeout": _SQLITE_BUSY_SECONDS})
    sa.event.listen(engine, "connect", _prepare_sqlite)
    if not autocommit:
        sa.event.listen(engine, "begin", _begin_immediately)
    return engine


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    for pragma in "journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON":
        connection.execute(f"PRAGMA {pragma}")


def _begin_immediately(connection: sa.Connection) -> None:
    connection.connection.cursor().execute("BEGIN IMMEDIATE")
