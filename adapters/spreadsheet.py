"""CSV files as spreadsheets save them, and as spreadsheets can safely open them."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import ftfy

from adapters.errors import OperatorError

MAX_MEGABYTES = 100

_SEPARATORS = ",;\t|"
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_LINES_BEFORE_HEADER = 100
_LONGEST_HEADER = 20_000
_SPACE_AFTER_QUOTE = re.compile(r'" +(?=[,;\t|\r\n]|$)')
# A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


@dataclass(frozen=True)
class Row:
    line: int
    cells: dict[str, str]
    surplus: list[str]  # text under no header, other than row numbers on the left


@dataclass(frozen=True)
class Sheet:
    header_line: int
    columns: list[str]
    rows: list[Row]


def read_text(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_MEGABYTES * 2**20:
            raise OperatorError(f"{path}: larger than {MAX_MEGABYTES} MB. Split it.")
        content = path.read_bytes()
        if content.startswith(_WORKBOOK_SIGNATURES):
            raise OperatorError(f"{path}: not a text file. Save it as CSV UTF-8.")
        return ftfy.fix_encoding(ftfy.guess_bytes(content)[0]).removeprefix("\ufeff")
    except OSError as error:
        raise OperatorError(f"{path}: {error.strerror}.") from error
    except UnicodeError as error:
        raise OperatorError(f"{path}: {error}. Save it as CSV UTF-8.") from error


def read_sheet(path: Path, is_header: Callable[[list[str]], bool], wanted: str) -> Sheet:
    """Column names come back in lower case, with underscores for spaces."""
    lines = io.StringIO(read_text(path), newline="").readlines()
    for number, line in enumerate(islice(lines, _LINES_BEFORE_HEADER), start=1):
        for separator in sorted(_SEPARATORS, key=line.count, reverse=True):
            columns = _column_names(next(csv.reader([line[:_LONGEST_HEADER]], delimiter=separator)))
            if is_header(columns):
                return _read_body(path, lines, number, columns, separator)
    if not any(line.strip() for line in lines):
        raise OperatorError(f"{path}: the file is empty.")
    raise OperatorError(f"{path}: found no header row. Expected {wanted}.")


def _column_names(cells: list[str]) -> list[str]:
    return [re.sub(r"[\s_-]+", "_", cell.strip().strip('"').casefold()) for cell in cells]


def _read_body(
    path: Path, lines: list[str], header_line: int, columns: list[str], separator: str
) -> Sheet:
    named = [name for name in columns if name]
    if repeated := {name for name in named if named.count(name) > 1}:
        raise OperatorError(f"{path}, line {header_line}: two columns are named {min(repeated)!r}.")
    reader = csv.reader(
        (_SPACE_AFTER_QUOTE.sub('"', line) for line in lines[header_line:]),
        delimiter=separator,
        skipinitialspace=True,
        strict=True,
    )
    rows = []
    line = header_line + 1
    try:
        for record in reader:
            cells = [_unguard(cell.strip()) for cell in record]
            if any(cells) and _column_names(cells) != columns:
                rows.append(_row(line, columns, cells))
            line = header_line + reader.line_num + 1
    except csv.Error as error:
        raise OperatorError(
            f"{path}, line {line}: {error}. Look for a stray quotation mark."
        ) from error
    return Sheet(header_line, named, rows)


def _row(line: int, columns: list[str], cells: list[str]) -> Row:
    headed = dict.fromkeys(filter(None, columns), "")
    surplus = []
    for index, cell in enumerate(cells):
        if index < len(columns) and columns[index]:
            headed[columns[index]] = cell
        elif cell and any(columns[:index]):
            surplus.append(cell)
    return Row(line, headed, surplus)


def _unguard(cell: str) -> str:
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell


def check_writable(path: Path) -> None:
    if path.is_dir() or not path.parent.is_dir():
        raise OperatorError(f"Cannot write {path}: give a file's name, in a folder that exists.")


@contextmanager
def writing_sheet(
    path: Path, columns: Sequence[str]
) -> Iterator[Callable[[Iterable[Sequence[object]]], None]]:
    """Yields a function that adds rows. The file is replaced whole at the end, or not at all."""
    check_writable(path)
    draft = path.with_name(f".{path.name}.partial")
    try:
        # The byte order mark is how Excel knows that the file is UTF-8.
        with draft.open("w", encoding="utf-8-sig", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(columns)
            yield lambda rows: writer.writerows(map(_guard, row) for row in rows)
        draft.replace(path)
    except OSError as error:
        raise OperatorError(f"Cannot write {path}: {error.strerror}.") from error
    finally:
        draft.unlink(missing_ok=True)


def _guard(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell
