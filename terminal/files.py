"""The options with which an operator says how to read a file."""

import csv
from collections.abc import Sequence

from adapters.errors import OperatorError
from adapters.spreadsheet import IGNORED, FileOptions
from terminal.options import FileFlags


def file_options(flags: FileFlags, roles: Sequence[str]) -> FileOptions:
    known, columns = [*roles, IGNORED], []
    for typed in flags.columns or ():
        role, _, heading = typed.partition("=")
        role = "_".join(role.casefold().replace("-", " ").split())
        if role not in known or not heading.strip():
            raise OperatorError(
                f"--column takes ROLE=HEADING, not {typed!r}. The roles are {', '.join(known)}."
            )
        columns.append((role, heading))
    header = next(csv.reader([" ".join(flags.header.split())])) if flags.header else []
    return FileOptions(columns, header, flags.sheets or (), flags.encoding)
