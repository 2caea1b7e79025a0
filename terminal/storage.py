"""`backup` and `move`."""

import asyncio
import os
from pathlib import Path

from pydantic import SecretStr

from adapters.backups import back_up
from adapters.errors import OperatorError
from adapters.settings import Settings, from_environment
from domain.moving import move
from terminal.audit import run_audit
from terminal.console import counted, out, progress_so_far
from workers.runtime import open_database


async def backup(file: Path, *, overwrite: bool) -> None:
    url = from_environment(Settings, os.environ).database
    if url.get_backend_name() != "sqlite":
        raise OperatorError("`backup` is for SQLite. Back PostgreSQL up with pg_dump.")
    await asyncio.to_thread(_write_backup, Path(str(url.database)), file, overwrite=overwrite)


def _write_backup(database: Path, file: Path, *, overwrite: bool) -> None:
    if file.is_file() and not overwrite:
        raise OperatorError(f"{file} exists. Choose another name, or give --overwrite.")
    back_up(_existing(database), file)
    out.print(f"Copied {database} to {file} ({file.stat().st_size / 1e6:,.1f} MB).")


async def move_to_postgresql(file: Path | None, *, replace: bool) -> bool:
    """False if the audit finds a fault."""
    settings = from_environment(Settings, os.environ)
    if settings.database.get_backend_name() == "sqlite":
        raise OperatorError("Set THINKLINK_DATABASE_URL to the PostgreSQL database to move to.")
    path = _existing(file or settings.default_database)
    old = settings.model_copy(update={"database_url": SecretStr(f"sqlite:///{path}")})
    async with open_database(old) as source, open_database(settings) as target:
        with progress_so_far("Moving") as progress:
            moved = await move(source, target, progress, replace=replace)
    for table, rows in sorted(moved.rows.items()):
        if rows:
            out.print(f"{rows:>12,}  {table}")
    total = f"{counted(sum(moved.rows.values()), 'row')} in {counted(len(moved.rows), 'table')}"
    done = f"Moved {source} to" if moved.was_copied else "Nothing was copied: it is already in"
    out.print(f"{done} {target}. Both have {total}, and each table's counts agree.")
    return await run_audit(as_json=False)


def _existing(database: Path) -> Path:
    if not database.is_file():
        raise OperatorError(f"There is no SQLite database at {database}.")
    return database
