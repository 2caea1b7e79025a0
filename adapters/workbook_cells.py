"""Prints a workbook's visible sheets as JSON, or null if it has a password.

`workbooks.py` runs it as a program.
"""

import json
import sys
from contextlib import suppress
from datetime import time
from pathlib import Path

from python_calamine import CalamineWorkbook, PasswordError, SheetVisibleEnum


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"  # as many digits as a spreadsheet shows
    if isinstance(cell, time) and not cell.second:
        return f"{cell.hour}:{cell.minute:02}"
    return str(cell)


def _sheets(path: str) -> dict[str, list[tuple[int, list[str]]]]:
    """By name, each sheet's rows that hold anything, with their numbers."""
    sheets = {}
    with Path(path).open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
        for each in book.sheets_metadata:
            if each.visible == SheetVisibleEnum.Visible:
                sheet = book.get_sheet_by_name(each.name, load_merged_cells=False)
                rows = enumerate(sheet.to_python(skip_empty_area=False), start=1)
                sheets[each.name] = [
                    (number, [_text(cell) for cell in row])
                    for number, row in rows
                    if row.count("") < len(row)
                ]
    return sheets


def main(path: str, most_bytes: int) -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # macOS may not allow it
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (most_bytes, most_bytes))
    try:
        json.dump(_sheets(path), sys.stdout)
    except PasswordError:
        json.dump(None, sys.stdout)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
