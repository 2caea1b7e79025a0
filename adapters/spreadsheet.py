"""Files as spreadsheets save them, and as spreadsheets can safely open them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import islice, zip_longest
from pathlib import Path
from statistics import median_low

import chardet
import ftfy

from adapters.errors import OperatorError
from adapters.whole_files import replacing
from adapters.workbooks import Record, is_workbook, read_workbook

MAX_MEGABYTES = 100
IGNORED = "ignore"  # the role of a column that is to be left out

# On a short file, a detector that may choose any encoding often takes Windows-1252 for another.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_SEPARATORS = ",;\t|"
_LINES_BEFORE_HEADER = 100
_LONGEST_HEADER = 100_000
_SPACE_AFTER_QUOTE = re.compile(r'" +(?=[,;\t|\r\n]|$)')
# A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


@dataclass(frozen=True)
class FileOptions:
    """What the operator says of a file, where it does not speak for itself."""

    columns: Sequence[tuple[str, str]] = ()  # a role, and the heading of a column that has it
    header: Sequence[str] = ()  # for a file that has none
    sheets: Sequence[str] = ()
    encoding: str | None = None


AS_SAVED = FileOptions()


@dataclass(frozen=True)
class Row:
    line: int
    cells: dict[str, str]
    surplus: list[str]  # text under no header, other than row numbers on the left


@dataclass(frozen=True)
class Sheet:
    name: str  # the file's, with the sheet's own if there are several
    header_line: int
    # As written, by column. A column's name is in lower case, with underscores for spaces.
    # A name that comes again is numbered: answer, answer_2.
    headings: dict[str, str]
    rows: list[Row]
    is_recognised: bool  # otherwise the header is only the first row that looks like one
    guessed_letters: str = ""  # the commonest of those that another encoding would change

    @property
    def columns(self) -> list[str]:
        return list(self.headings)

    def unrecognised(self, wanted: str) -> OperatorError:
        # In a file with no header, this row is somebody's reply.
        shown = ["…" if "@" in each else each[:40] for each in self.headings.values()]
        found = ", ".join(map(repr, shown[:12])) + (", …" if shown[12:] else "")
        return OperatorError(
            f"{self.name}: found no header row that is known. Line {self.header_line} has "
            f"{found}. Expected {wanted}."
        )


def read_text(path: Path, encoding: str | None = None) -> str:
    return _decode(path, _read_bytes(path), encoding)[0]


def read_sheet(path: Path, is_header: Callable[[list[str]], bool], wanted: str) -> Sheet:
    """For a CSV file that must have a certain header."""
    sheet = _read_csv(path, _read_bytes(path), is_header, AS_SAVED)
    if not sheet.is_recognised:
        raise sheet.unrecognised(wanted)
    return sheet


def read_sheets(
    path: Path, is_header: Callable[[list[str]], bool], options: FileOptions = AS_SAVED
) -> list[Sheet]:
    """The one sheet of a text file, or those of a workbook that are visible and not empty."""
    content = _read_bytes(path)
    if not is_workbook(content):
        if options.sheets:
            raise OperatorError(f"{path}: --sheet is for workbooks, and this is a text file.")
        sheets = [_read_csv(path, content, is_header, options)]
    else:
        book = read_workbook(path, options.sheets)
        sheets = [
            _sheet(f"{path} [{name}]" if len(book) > 1 else str(path), rows, is_header, options)
            for name, rows in book.items()
        ]
    found = {_plain(heading) for sheet in sheets for heading in sheet.headings.values()}
    for _, heading in options.columns:
        if not any(_stands_for(heading, name) for name in found):
            raise sheets[0].unrecognised(f"the column {heading!r}, which --column names")
    return sheets


def _read_bytes(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_MEGABYTES * 2**20:
            raise OperatorError(f"{path}: larger than {MAX_MEGABYTES} MB. Split it.")
        return path.read_bytes()
    except OSError as error:
        raise OperatorError(f"{path}: {error.strerror}.") from error


def _decode(path: Path, content: bytes, encoding: str | None) -> tuple[str, bool]:
    """Also says whether the encoding is a guess, as any but Unicode's is."""
    if is_workbook(content):
        raise OperatorError(f"{path}: not a text file. Save it as CSV UTF-8.")
    used = encoding or chardet.detect(
        content, max_bytes=len(content) + 1, include_encodings=_ENCODINGS, prefer_superset=True
    ).get("encoding")
    try:
        text = ftfy.fix_encoding(content.decode(used or "utf-8")).removeprefix("\ufeff")
    except LookupError:
        raise OperatorError(f"There is no encoding {encoding!r}.") from None
    except UnicodeError as error:
        raise OperatorError(f"{path}: {error}. Save it as CSV UTF-8.") from error
    return text, encoding is None and not (used or "utf").lower().startswith("utf")


def _read_csv(
    path: Path, content: bytes, is_header: Callable[[list[str]], bool], options: FileOptions
) -> Sheet:
    text, is_guess = _decode(path, content, options.encoding)
    lines = [_SPACE_AFTER_QUOTE.sub('"', line) for line in io.StringIO(text, newline="")]
    top = [line[:_LONGEST_HEADER] for line in lines[:_LINES_BEFORE_HEADER]]
    tops = {each: _top_records(top, each) for each in _SEPARATORS}
    if not any(tops.values()):
        raise OperatorError(f"{path}: the file is empty.")

    def fit(separator: str) -> tuple[int, bool]:
        records = tops[separator]
        known = _known_header(records, is_header, options)
        widths = [len(cells) for _, cells in ([known] if known else records)]
        return median_low(widths or [0]), known is not None

    # A header in one piece, such as "text", says nothing of the separator.
    separator = max(_SEPARATORS, key=lambda each: (fit(each)[1] and fit(each)[0] > 1, *fit(each)))
    if not tops[separator]:
        raise OperatorError(f"{path}: the file is empty.")
    line, _ = _header(tops[separator], is_header, options)
    records = _records(path, lines, separator, max(line, 1))
    sheet = _sheet(str(path), list(records), is_header, options)
    # Letters and not words, since a word may be somebody's name.
    letters = Counter(re.findall(r"[^\x00-\x7f]", text) if is_guess else ())
    return replace(sheet, guessed_letters=" ".join(each for each, _ in letters.most_common(12)))


def _top_records(lines: list[str], separator: str) -> list[Record]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    records, line = [], 1
    with suppress(csv.Error):  # which is reported if this turns out to be the separator
        for cells in reader:
            if any(map(str.strip, cells)):
                records.append((line, cells))
            line = reader.line_num + 1
    return records


def _records(path: Path, lines: list[str], separator: str, first: int) -> Iterator[Record]:
    reader = csv.reader(lines[first - 1 :], delimiter=separator, skipinitialspace=True, strict=True)
    line = first
    try:
        for cells in reader:
            yield line, cells
            line = first + reader.line_num
    except csv.Error as error:
        raise OperatorError(
            f"{path}, line {line}: {error}. Look for a stray quotation mark."
        ) from error


def _known_header(
    records: list[Record], is_header: Callable[[list[str]], bool], options: FileOptions
) -> Record | None:
    top = () if options.header else islice(records, _LINES_BEFORE_HEADER)
    return next((each for each in top if is_header(_column_names(each[1], options))), None)


def _header(
    records: list[Record], is_header: Callable[[list[str]], bool], options: FileOptions
) -> Record:
    if options.header:
        return 0, list(options.header)
    if known := _known_header(records, is_header, options):
        return known
    top = records[:_LINES_BEFORE_HEADER]
    filled = [sum(1 for cell in cells if cell.strip()) for _, cells in top]
    # A title has fewer cells than most rows.
    return next(each for each, n in zip(top, filled, strict=True) if n >= median_low(filled) and n)


def _sheet(
    name: str, records: list[Record], is_header: Callable[[list[str]], bool], options: FileOptions
) -> Sheet:
    header_line, header = _header(records, is_header, options)
    columns, again = _column_names(header, options), [_plain(cell) for cell in header]
    rows = []
    for line, record in records:
        cells = [_unguard(cell.strip()) for cell in record]
        is_header_again = all(_plain(a) == b for a, b in zip_longest(cells, again, fillvalue=""))
        if line > header_line and any(cells) and not is_header_again:
            rows.append(_row(line, columns, cells))
    headings = {
        column: " ".join(cell.split())
        for column, cell in zip(columns, header, strict=True)
        if column
    }
    return Sheet(name, max(header_line, 1), headings, rows, is_header(columns))


def _plain(heading: str) -> str:
    return re.sub(r"[\s_-]+", "_", heading.strip().strip('"').casefold())


def _stands_for(heading: str, name: str) -> bool:
    """So "Reply" names the columns "Reply 1" and "Reply 2" as well."""
    return _plain(heading) in {name, re.sub(r"_?\d+$", "", name)}


def _column_names(cells: list[str], options: FileOptions) -> list[str]:
    roles = {role for role, _ in options.columns}
    names: list[str] = []
    seen: Counter[str] = Counter()
    for name in map(_plain, cells):
        given = (role for role, heading in options.columns if _stands_for(heading, name))
        name = name and next(given, IGNORED if name in roles else name)
        seen[name] += 1
        while name and seen[name] > 1 and seen[f"{name}_{seen[name]}"]:
            seen[name] += 1
        if name and seen[name] > 1:
            name = f"{name}_{seen[name]}"
            seen[name] += 1
        names.append(name)
    return names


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


@contextmanager
def writing_sheet(
    path: Path, columns: Sequence[str]
) -> Iterator[Callable[[Iterable[Sequence[object]]], None]]:
    """Yields a function that adds rows. The file is replaced whole at the end, or not at all."""
    # The byte order mark is how Excel knows that the file is UTF-8.
    with replacing(path) as draft, draft.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(columns)
        yield lambda rows: writer.writerows(map(_guard, row) for row in rows)


def sheet_text(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """For a download. Every text is quoted, so that no choice of separator can split one."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(_guard, row) for row in [columns, *rows])
    return f"\ufeff{text.getvalue()}"


def _guard(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell
