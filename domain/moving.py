"""Moves a deployment from SQLite to PostgreSQL.

The move is one transaction, so one that is interrupted leaves PostgreSQL as it was.
"""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

import sqlalchemy as sa

from adapters.columns import table_of
from adapters.copying import copy_tables, row_counts
from adapters.database import Database, reporting_outages
from adapters.errors import OperatorError
from domain.every_table import every_table
from domain.operating.tables import Change
from domain.outages import is_any_server_up
from domain.thinklink.corpus.snapshots import prompts
from domain.wallet.ledger import entries


@dataclass(frozen=True)
class Moved:
    rows: dict[str, int]  # by table; the same in both databases
    was_copied: bool  # not if an earlier run had finished


async def move(
    source: Database,
    target: Database,
    progress: Callable[[int, int], None],
    *,
    replace: bool,
) -> Moved:
    """`progress` gets the rows copied so far, and the total."""
    both = source, target
    for db, is_up in zip(both, await asyncio.gather(*map(is_any_server_up, both)), strict=True):
        if is_up:
            raise OperatorError(f"A server is using {db}. Stop it first, so that no move is lost.")
    tables = every_table()
    names = [table.name for table in tables]
    # SQLite's write lock is held throughout, so that nothing changes under the copy.
    with reporting_outages(), source.engine.begin() as old, target.engine.begin() as new:
        rows = row_counts(old, names)
        if _is_used(new) and not replace:
            if row_counts(new, names) == rows:
                return Moved(rows, was_copied=False)
            raise OperatorError(
                f"{target} already has prompts, players or operators' changes, so nothing was "
                "moved. Use an empty database, or erase all that this one holds with --replace."
            )
        copied = 0
        for batch in copy_tables(old, new, tables):
            copied += batch
            progress(copied, sum(rows.values()))
            await asyncio.sleep(0)  # lets Ctrl-C in
        arrived = row_counts(new, names)
        if differing := [name for name in names if arrived[name] != rows[name]]:
            raise OperatorError(f"The counts of {', '.join(differing)} differ. Nothing was moved.")
    return Moved(rows, was_copied=True)


def _is_used(connection: sa.Connection) -> bool:
    """Any command adds the bots and the rules, so those do not count."""
    signs = prompts, entries, table_of(Change)
    return any(connection.scalar(sa.select(table.select().exists())) for table in signs)
