"""From the rows of a sheet to its prompts, each with the cells that answer it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from adapters.spreadsheet import Row, Sheet
from domain.common.import_notes import Place
from domain.common.refusals import Refusal
from domain.thinklink.corpus.prompts import prompt_key
from domain.thinklink.seeding.cells import (
    bad_cell,
    read_label,
    read_number,
    read_prompt,
    read_yes_or_no,
)
from domain.thinklink.seeding.layouts import Layout
from domain.thinklink.seeding.report import Report
from domain.thinklink.seeding.seeds import PackChoice, SeedPrompt

_DECIMAL = re.compile(r"(\d{1,9}(?:[.,]\d+)?|[.,]\d+) ?(%?)")
_MAYBE_THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_WITH_COUNT = re.compile(r"(.+?)\s*(?:\((\d{1,9}) ?%?\)|(?: [-\u2013=]|:) (\d{1,9}) ?%?)")
_TOTAL = re.compile(r"(grand |sub ?)?totals?:?|sum", re.IGNORECASE)


@dataclass(frozen=True)
class Entry:
    place: Place
    text: str
    count: int | None = None
    cells: dict[str, str] = field(default_factory=dict)  # the long layout's others


@dataclass
class Question:
    prompt: SeedPrompt  # with no answers yet
    pack: PackChoice | None = None  # if its rows name one
    entries: list[Entry] = field(default_factory=list)


def from_form(sheet: Sheet, columns: dict[str, str], report: Report) -> list[Question]:
    """Only the cells of `columns` are looked at."""
    header = Place(sheet.name, sheet.header_line)
    for row in sheet.rows:
        if row.surplus:  # its cells have slipped, so a name may stand under a question
            reason = "The row has more cells than the header. Quote a cell that holds a comma."
            report.refuse(Place(sheet.name, row.line), "", reason)
    questions = []
    for column, heading in columns.items():
        try:
            prompt = SeedPrompt(read_prompt(heading), [header])
        except Refusal as refusal:
            report.refuse(header, heading, refusal.message)
            continue
        rows = (row for row in sheet.rows if row.cells[column] and not row.surplus)
        entries = [Entry(Place(sheet.name, row.line), row.cells[column]) for row in rows]
        questions.append(Question(prompt, entries=entries))
    return questions


def from_table(sheet: Sheet, layout: Layout, report: Report) -> list[Question]:
    questions: dict[tuple[str, str], Question] = {}
    table = _Table(sheet, layout, report)
    for row, cells in table.rows():
        place = Place(sheet.name, row.line)
        try:
            question = table.question_of(row, cells, questions)
        except Refusal as refusal:
            shown = cells["prompt"] or row.cells.get(next(iter(layout.answers), ""), "")
            report.refuse(
                place, "" if row.surplus and not layout.is_own else shown, refusal.message
            )
            continue
        question.prompt.places.append(place)
        question.entries += table.entries(place, row, cells)
    for question in questions.values():
        _drop_total(question, report)
    return list(questions.values())


class _Table:
    def __init__(self, sheet: Sheet, layout: Layout, report: Report) -> None:
        self.sheet, self.layout, self.report = sheet, layout, report
        counts = [
            row.cells[column]
            for column in filter(None, layout.answers.values())
            for row in sheet.rows
        ]
        values = [_value(found[1]) for cell in counts if (found := _DECIMAL.fullmatch(cell))]
        # A workbook keeps 45% as 0.45.
        self._is_fractions = (
            any(0 < each < 1 for each in values) and max(values) <= 1 and "%" not in "".join(counts)
        )
        self._prompts: dict[str, tuple[str, str]] = {}

    def rows(self) -> Iterator[tuple[Row, dict[str, str]]]:
        """Each with its cells by role. A prompt in a merged cell is given to the rows under it."""
        written = [row.cells[self.layout.columns["prompt"]] for row in self.sheet.rows]
        is_written_once = not any(text and text == below for text, below in pairwise(written))
        carries = is_written_once and len(self.layout.answers) == 1
        above: dict[str, str] = {}
        for row, following in zip(self.sheet.rows, [*written[1:], "end"], strict=True):
            cells = {role: row.cells[column] for role, column in self.layout.columns.items()}
            is_answered = any(row.cells[column] for column in self.layout.answers)
            if cells["prompt"]:
                above = {"prompt": cells["prompt"], "pack": cells.get("pack", "")}
            elif carries and is_answered:
                cells |= above
            heads_rows = carries and cells["prompt"] and not following
            if is_answered or heads_rows or self.layout.is_own or cells.get("retired"):
                yield row, cells
            else:
                reason = "The row has no answers, so it was taken for a title."
                self.report.note(Place(self.sheet.name, row.line), cells["prompt"], reason)

    def question_of(
        self, row: Row, cells: dict[str, str], questions: dict[tuple[str, str], Question]
    ) -> Question:
        if row.surplus:
            cell = repr(row.surplus[0][:40]) if self.layout.is_own else "A cell"
            raise bad_cell(f"{cell} has no column. Quote a cell that holds a comma.")
        if cells["prompt"] not in self._prompts:
            text = read_prompt(cells["prompt"])
            self._prompts[cells["prompt"]] = text, prompt_key(text)
        text, key = self._prompts[cells["prompt"]]
        category = read_label("category", cells.get("category", ""))
        rounds = read_number("rounds", cells.get("rounds", "")) or 0
        voters = read_number("voters", cells.get("voters", "")) or 0
        is_retired = read_yes_or_no("retired", cells.get("retired") or "no")
        pack = _pack(cells)
        question = questions.setdefault(
            (pack.name.casefold() if pack else "", key), Question(SeedPrompt(text), pack)
        )
        prompt = question.prompt
        prompt.category = category or prompt.category
        prompt.rounds, prompt.voters = max(prompt.rounds, rounds), max(prompt.voters, voters)
        prompt.is_retired |= is_retired
        prompt.names_pack |= bool(pack and cells.get("public"))
        return question

    def entries(self, place: Place, row: Row, cells: dict[str, str]) -> Iterator[Entry]:
        for column, count_column in self.layout.answers.items():
            text, count = row.cells[column], row.cells.get(count_column or "", "")
            if not text:
                is_wanted = cells.get("idea") or count.strip("0.-")
                if is_wanted and not self.layout.is_phrases:
                    self.report.refuse(place, cells["prompt"], "The answer is missing.")
            elif count_column or self.layout.is_own:
                try:
                    yield Entry(place, text, self._count(count), cells)
                except Refusal as refusal:
                    self.report.refuse(place, text, refusal.message)
            else:
                yield from _listed(place, text, cells, is_list=column.endswith("s"))

    def _count(self, cell: str) -> int | None:
        found = _DECIMAL.fullmatch(cell)
        is_share = found and (found[2] or self._is_fractions)
        if found and (is_share or not (self.layout.is_own or _MAYBE_THOUSANDS.fullmatch(cell))):
            value = _value(found[1]) * (100 if self._is_fractions else 1)
            return max(round(value), 1 if value else 0)
        return read_number("count", cell)


def _value(decimal: str) -> float:
    return float(decimal.replace(",", "."))


def _pack(cells: dict[str, str]) -> PackChoice | None:
    if (name := read_label("pack", cells.get("pack", ""))) is None:
        return None
    return PackChoice(
        name,
        read_yes_or_no("public", cells.get("public") or "no"),
        read_yes_or_no("frozen", cells.get("frozen") or "yes"),
    )


def _listed(place: Place, cell: str, cells: dict[str, str], *, is_list: bool) -> Iterator[Entry]:
    """With no column of counts, a cell may hold them: "Tea (40); Coffee (35)"."""
    items = re.split(r"[;|\r\n]|,(?!\d{3}\b)", cell) if is_list else [cell]
    for item in filter(None, map(str.strip, items)):
        if len(item) < 200 and (found := _WITH_COUNT.fullmatch(item)):
            yield Entry(place, found[1], int(found[2] or found[3]), cells)
        else:
            yield Entry(place, item, None, cells)


def _drop_total(question: Question, report: Report) -> None:
    if not question.entries:
        return
    *others, last = question.entries
    is_sum = others and (last.count or 0) >= sum(each.count or 0 for each in others) > 0
    if is_sum and _TOTAL.fullmatch(last.text) and not last.cells.get("idea"):
        report.note(last.place, last.text, "Taken for the sum of the rows above, and left out.")
        question.entries = others
