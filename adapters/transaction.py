"""One unit of work, the same on SQLite and PostgreSQL."""

import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import cache
from typing import Any, TypeVar

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite
from sqlmodel import Session

from adapters.clock import Clock

T = TypeVar("T")

Row = sa.Row[*tuple[Any, ...]]
Insert = sqlite.Insert | postgresql.Insert
Parameters = Mapping[str, Any] | Sequence[Mapping[str, Any]]


class Transaction(Session):
    """One unit of work. The function that is given it never commits: the Database does."""

    def __init__(self, connection: sa.Connection, clock: Clock) -> None:
        # The connection owns the transaction, so the ORM costs nothing until it is used.
        super().__init__(connection)
        self._connection = connection
        self._clock = clock
        self.is_sqlite = connection.dialect.name == "sqlite"
        self.topics: set[str] = set()
        self._deferred: dict[Callable[[Transaction, Any], None], list[Any]] = {}

    def __exit__(self, *_: object) -> None:
        if self.in_transaction():  # otherwise the ORM was never used, and has nothing to close
            self.close()

    def announce(self, *topics: str) -> None:
        """Wakes the topics' watchers, once and if this transaction has committed."""
        self.topics.update(topics)

    def now(self) -> datetime:
        """Read this after taking locks, so that time spent waiting for them counts."""
        return self._clock()

    def run(
        self, statement: sa.Executable, parameters: Parameters | None = None
    ) -> sa.CursorResult[*tuple[Any, ...]]:
        """Executes a Core statement without the ORM's bookkeeping."""
        return self._connection.execute(statement, parameters)

    def lock(self, statement: sa.Executable, parameters: Parameters | None = None) -> None:
        """Runs a SELECT ... FOR UPDATE. A SQLite writer holds the whole database already."""
        if not self.is_sqlite:
            self.run(statement, parameters)

    def discard(self) -> None:
        """Undoes everything, as the last thing that a dry run does."""
        self.close()
        self._connection.rollback()

    def lock_name(self, name: str) -> None:
        """For what has no row to lock. It comes before all other locks."""
        self.lock(sa.select(sa.func.pg_advisory_xact_lock(zlib.crc32(name.encode()))))

    def insert(self, table: sa.Table) -> Insert:
        """An INSERT that can take an ON CONFLICT clause."""
        return insert_into(table, self.is_sqlite)

    def insert_if_new(self, table: sa.Table, **values: object) -> bool:
        """False when a unique constraint turned the row away."""
        return self.run(_insert_if_new(table, self.is_sqlite), values).rowcount == 1

    def add_to(
        self,
        column: sa.Column[int],
        rows: Sequence[Mapping[str, object]],
        returning: Sequence[sa.Column[Any]] = (),
    ) -> Sequence[Row]:
        """Inserts the rows, or adds to that column where one is there already."""
        statement = _adding(column.table, column.name, self.is_sqlite)
        if not returning:
            self.run(statement, rows)
            return []
        return self.run(statement.returning(*returning), rows).all()

    def at_commit(self, finish: Callable[["Transaction", Sequence[T]], None], item: T) -> None:
        """Saves the item for `finish`, which gets all of its items just before the commit."""
        self._deferred.setdefault(finish, []).append(item)

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """If the block raises, what it did is undone and the transaction goes on."""
        deferred = {finish: list(items) for finish, items in self._deferred.items()}
        try:
            with self.begin_nested():
                self.connection()  # the ORM would put the savepoint off until it was itself used
                yield
        except Exception:
            self._deferred = deferred
            raise

    def complete(self) -> None:
        self.flush()
        for finish, items in self._deferred.items():
            finish(self, items)


def insert_into(table: sa.Table, is_sqlite: bool) -> Insert:
    """`Transaction.insert`, for a statement that is built once."""
    return sqlite.insert(table) if is_sqlite else postgresql.insert(table)


@cache
def _insert_if_new(table: sa.Table, is_sqlite: bool) -> sa.Executable:
    return (
        insert_into(table, is_sqlite)
        .on_conflict_do_nothing()
        .execution_options(preserve_rowcount=True)
    )


@cache
def _adding(table: sa.Table, name: str, is_sqlite: bool) -> Insert:
    insert = insert_into(table, is_sqlite)
    total = table.c[name] + insert.excluded[name]
    return insert.on_conflict_do_update(index_elements=list(table.primary_key), set_={name: total})
