"""Runs plain functions against SQLite or PostgreSQL, each in one hop to a thread."""

import asyncio
import shutil
import sqlite3
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

import orjson
import sqlalchemy as sa

from adapters.background import shielded
from adapters.clock import Clock
from adapters.errors import OperatorError, UnavailableError
from adapters.events import Events
from adapters.postgresql import prepare_connection, prepare_write, timeouts
from adapters.threads import Threads
from adapters.transaction import Transaction

P = ParamSpec("P")
T = TypeVar("T")

LOCK_SECONDS = 5

_OLDEST_SQLITE = (3, 35)  # the first with RETURNING and DROP COLUMN
_READ_ONLY = "25006"  # what a write gets during a failover
_DISK_FULL = "53100"
_TABLE_FILES = "md.c"  # the part of PostgreSQL that writes them
_LEAST_FREE_BYTES = 2**20
# A small write may still fit where a command's did not.
_COUNTS_AS_FULL = timedelta(seconds=10)
# A write that waited longer than this for its turn may have sat out an outage.
_LONGEST_TURN = timedelta(seconds=3)


class _StaleError(Exception):
    """`before_writes` ran too long ago."""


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
        self._last_stall: dict[sa.Engine, UnavailableError] = {}
        self.before_writes: Callable[[], Awaitable[None]] | None = None
        self._full_at: datetime | None = None
        self._probe: asyncio.Task[None] | None = None

    async def write(
        self, work: Callable[Concatenate[Transaction, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Commits what `work` did, or nothing if it raises."""
        if self.before_writes:
            stale_at = self.clock() + _LONGEST_TURN

            def unless_stale(tx: Transaction) -> T:
                if tx.now() > stale_at:
                    raise _StaleError
                return work(tx, *args, **kwargs)

            await self.before_writes()
            with suppress(_StaleError):
                return await self.write_at_once(unless_stale)
            await self.before_writes()  # only once more, or a long queue would never drain
        return await self.write_at_once(work, *args, **kwargs)

    async def write_at_once(
        self, work: Callable[Concatenate[Transaction, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """For the work of `before_writes` itself."""
        return await self._hop(self._writers, self.engine, lambda tx: work(tx, *args, **kwargs))

    async def read(
        self, work: Callable[Concatenate[Transaction, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Takes no locks. Each statement sees what was committed when it began."""
        return await self._hop(
            self._readers, self._read_engine, lambda tx: work(tx, *args, **kwargs)
        )

    async def check_writable(self) -> None:
        """Raises UnavailableError unless a command could be carried out now."""
        if self._full_at and self.clock() < self._full_at + _COUNTS_AS_FULL:
            raise UnavailableError("the disk is full")
        if self._probe is None or self._probe.done():  # any number of callers share one
            self._probe = asyncio.create_task(self.write(self._change_nothing))
        await shielded(self._probe)

    def _change_nothing(self, tx: Transaction) -> None:
        """Makes the commit a real write."""
        if not self.is_sqlite:
            tx.run(sa.select(sa.func.txid_current()))
        elif shutil.disk_usage(Path(str(self.url.database)).parent).free < _LEAST_FREE_BYTES:
            raise UnavailableError("the disk is full")
        else:
            tx.run(sa.text("PRAGMA user_version = 0"))

    async def _hop(
        self, threads: Threads, engine: sa.Engine, work: Callable[[Transaction], T]
    ) -> T:
        loop, stall_before = asyncio.get_running_loop(), self._last_stall.get(engine)

        def transact() -> T:
            # Or all that queued behind a lock or a dead host would wait for it, each in turn.
            if (stall := self._last_stall.get(engine)) is not stall_before:
                raise UnavailableError(str(stall))
            with (
                self._noting_outages(engine),
                engine.begin() as connection,
                Transaction(connection, self.clock) as tx,
            ):
                if engine is self.engine:
                    prepare_write(connection)
                result = work(tx)
                tx.complete()
            if tx.topics:  # from here, since the caller may have been cancelled meanwhile
                loop.call_soon_threadsafe(self.events.publish, tx.topics)
            return result

        return await threads.run(transact)

    @contextmanager
    def _noting_outages(self, engine: sa.Engine) -> Iterator[None]:
        began = time.monotonic()
        try:
            with reporting_outages():
                yield
        except UnavailableError as error:
            if time.monotonic() - began > LOCK_SECONDS / 2:
                self._last_stall[engine] = UnavailableError(str(error))
            if _is_out_of_space(getattr(error.__cause__, "orig", error.__cause__)):
                self._full_at = self.clock()
            raise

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
        if getattr(error.orig, "sqlstate", None) != _READ_ONLY and not _is_breakdown(error.orig):
            raise
        raise UnavailableError(str(error.orig).strip()) from error


def _is_breakdown(error: object) -> bool:
    """PostgreSQL calls it an internal error when a quota or a size limit stops a write."""
    report = getattr(error, "diag", None)
    return report is not None and (
        report.severity_nonlocalized in {"FATAL", "PANIC"} or report.source_file == _TABLE_FILES
    )


def _is_out_of_space(error: object) -> bool:
    if isinstance(error, sqlite3.Error):  # a quota gives the second of these
        return error.sqlite_errorcode in {sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE}
    return getattr(error, "sqlstate", None) == _DISK_FULL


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
        engine = create(
            isolation_level="AUTOCOMMIT" if autocommit else "READ COMMITTED",
            connect_args=timeouts(url),
        )
        sa.event.listen(engine, "connect", partial(prepare_connection, LOCK_SECONDS))
        return engine
    _check_sqlite_version()
    folder = Path(str(url.database)).parent
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise OperatorError(
            f"Cannot create {folder}: {error.strerror}. Set THINKLINK_DATA_DIR to another folder."
        ) from error
    engine = create(connect_args={"isolation_level": None, "timeout": LOCK_SECONDS})
    sa.event.listen(engine, "connect", _prepare_sqlite)
    if not autocommit:
        sa.event.listen(engine, "begin", _begin_immediately)
    return engine


def _check_sqlite_version() -> None:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        found, needed = (
            ".".join(map(str, each)) for each in (sqlite3.sqlite_version_info, _OLDEST_SQLITE)
        )
        raise OperatorError(
            f"This Python has SQLite {found}, and ThinkLink needs {needed} or later. Use a Python "
            "with a newer one, such as uv's, or set THINKLINK_DATABASE_URL to use PostgreSQL."
        )


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    for pragma in "journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON":
        connection.execute(f"PRAGMA {pragma}")


def _begin_immediately(connection: sa.Connection) -> None:
    connection.connection.cursor().execute("BEGIN IMMEDIATE")
