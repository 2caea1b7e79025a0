"""Copies tables from SQLite to PostgreSQL, in transactions that the caller holds."""

from collections.abc import Iterator, Sequence

import sqlalchemy as sa

from adapters.errors import OperatorError

_ROWS_AT_ONCE = 500
_LAST_IDS = sa.table("sqlite_sequence", sa.column("name"), sa.column("seq"))


def row_counts(connection: sa.Connection, names: Sequence[str]) -> dict[str, int]:
    count = sa.select(sa.func.count())
    return {name: connection.scalar(count.select_from(sa.table(name))) or 0 for name in names}


def copy_tables(
    source: sa.Connection, target: sa.Connection, tables: Sequence[sa.Table]
) -> Iterator[int]:
    """Replaces the target's rows, and yields the size of each batch. Parents must come first."""
    names = ", ".join(map(target.dialect.identifier_preparer.format_table, tables))
    target.exec_driver_sql(f"TRUNCATE {names}")
    last_ids = {row.name: row.seq for row in source.execute(_LAST_IDS.select())}
    for table in tables:
        for rows in source.execute(table.select()).mappings().partitions(_ROWS_AT_ONCE):
            try:
                target.execute(table.insert(), list(map(dict, rows)))
            except (sa.exc.DataError, sa.exc.IntegrityError) as error:
                raise OperatorError(
                    f"PostgreSQL refused a row of {table.name}, so nothing was moved: {error.orig}"
                ) from error
            yield len(rows)
        if (serial := table.autoincrement_column) is not None:
            # A deleted row's id may still be referred to, so it must not be given out again.
            highest = source.scalar(sa.select(sa.func.max(serial))) or 0
            following = max(highest, last_ids.get(table.name, 0)) + 1
            sequence = sa.func.pg_get_serial_sequence(table.name, serial.name)
            target.execute(sa.select(sa.func.setval(sequence, following, False)))
    target.exec_driver_sql(f"ANALYZE {names}")
