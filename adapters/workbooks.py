"""The cells of .xlsx, .xls and .ods files, as text."""

import json
import subprocess
import sys
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from adapters.errors import OperatorError

Record = tuple[int, list[str]]  # a row's number, and its cells

_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_MOST_UNPACKED_MEGABYTES = 200
_MOST_MEMORY = 2**30
_MOST_SECONDS = 60
_PROGRAM = Path(__file__).with_name("workbook_cells.py")


def is_workbook(content: bytes) -> bool:
    return content.startswith(_SIGNATURES)


def is_workbook_file(path: Path) -> bool:
    """False too for one that cannot be opened, so that reading it says why."""
    with suppress(OSError), path.open("rb") as file:
        return is_workbook(file.read(len(_SIGNATURES[0])))
    return False


def read_workbook(path: Path, wanted: Sequence[str] = ()) -> dict[str, list[Record]]:
    """By name, the sheets that are visible and hold anything, or the wanted ones among them."""
    _check_archive(path)
    sheets = {
        name: filled
        for name, rows in _cells(path).items()
        if (filled := [(number, cells) for number, cells in rows if any(map(str.strip, cells))])
    }
    if not sheets:
        raise OperatorError(f"{path}: the file is empty.")
    names = {name.casefold(): name for name in sheets}
    for name in wanted:
        if name.casefold() not in names:
            raise OperatorError(
                f"{path}: no sheet {name!r}. It has {', '.join(map(repr, sheets))}."
            )
    chosen = [names[name.casefold()] for name in wanted]
    return {name: sheets[name] for name in chosen or sheets}


def _check_archive(path: Path) -> None:
    try:
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
    except zipfile.BadZipFile:
        return  # an .xls file, or one that the library will refuse
    if sum(each.file_size for each in members) > _MOST_UNPACKED_MEGABYTES * 2**20:
        raise OperatorError(f"{path}: over {_MOST_UNPACKED_MEGABYTES} MB once unpacked. Split it.")
    if any(each.filename.lower().endswith(".csv") for each in members):
        raise OperatorError(f"{path}: this is a zip archive. Unpack it, and give the CSV file.")


def _cells(path: Path) -> dict[str, list[Record]]:
    # The library makes room for every cell up to the furthest, and aborts its process if it
    # cannot. A file of 2 kB can ask for gigabytes, so that process is not this one.
    command = [sys.executable, "-P", str(_PROGRAM), str(path), str(_MOST_MEMORY)]
    try:
        done = subprocess.run(command, capture_output=True, check=True, timeout=_MOST_SECONDS)  # noqa: S603
    except subprocess.SubprocessError as error:
        raise OperatorError(
            f"{path}: damaged, not a spreadsheet, or too large to read. Delete any cells that lie "
            "far outside the table, or save it as CSV UTF-8."
        ) from error
    sheets: dict[str, list[Record]] | None = json.loads(done.stdout)
    if sheets is None:
        raise OperatorError(f"{path}: it has a password. Save a copy without one.")
    return sheets
