"""Copies of a SQLite database that may be in use."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from adapters.database import LOCK_SECONDS
from adapters.errors import OperatorError
from adapters.whole_files import replacing

_JOURNALS = ("-wal", "-shm", "-journal")


def back_up(database: Path, target: Path) -> None:
    """The copy is of one moment, and holds up no writer. The database is not migrated."""
    database = database.resolve()
    if target.resolve() in {Path(f"{database}{suffix}") for suffix in ("", *_JOURNALS)}:
        raise OperatorError(f"{target} is part of the database itself. Choose another name.")
    if any(Path(f"{target}{suffix}").exists() for suffix in _JOURNALS):
        # SQLite would apply that journal to the copy.
        raise OperatorError(f"{target} is a database that is in use. Choose another name.")
    with replacing(target) as draft:
        draft.touch(mode=0o600)  # it holds password hashes
        try:
            with closing(sqlite3.connect(database, timeout=LOCK_SECONDS)) as connection:
                connection.execute("VACUUM INTO ?", [str(draft.resolve())])
        except sqlite3.Error as error:
            raise OperatorError(f"Cannot copy {database} to {target}: {error}.") from error
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
