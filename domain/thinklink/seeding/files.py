"""Reads seed files, in any layout that is known, into prompts with their answers."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from adapters.errors import OperatorError
from adapters.spreadsheet import AS_SAVED, FileOptions, Sheet, read_sheets
from domain.common.import_notes import Place
from domain.common.import_sheets import usable_sheets
from domain.thinklink.corpus.prompts import prompt_key
from domain.thinklink.seeding import forms
from domain.thinklink.seeding.answers import added, answers_of, updated
from domain.thinklink.seeding.entries import Question, from_form, from_table
from domain.thinklink.seeding.layouts import Layout, layout_of
from domain.thinklink.seeding.readings import choose_reading
from domain.thinklink.seeding.report import Report, SheetRead
from domain.thinklink.seeding.seeds import MAIN, PackChoice, Reading, SeedPrompt
from domain.words.phrases import straighten

ROLES = ("prompt", "answer", "count", "idea", "category", forms.RESPONSES)

_WANTED = (
    "question and answer; question and answer 1, answer 2…; or a column for each question. "
    "Name other columns with --column prompt=HEADING --column answer=HEADING, or give a "
    "missing header with --header"
)
_LONGEST_PACK_NAME = 60


@dataclass(frozen=True)
class SeedOptions:
    file: FileOptions = AS_SAVED
    reading: Reading | None = None
    pack: str | None = None
    is_public: bool = False  # these two are for a pack that is new
    is_learning: bool = False


def read_seeds(
    paths: Iterable[Path], report: Report, options: SeedOptions | None = None
) -> list[SeedPrompt]:
    """Raises for a file that cannot be read. Bad rows go in the report."""
    options = options or SeedOptions()
    prompts: dict[tuple[str, str], SeedPrompt] = {}
    for path in paths:
        for sheet in _sheets(path, options.file, report):
            for prompt in _read_sheet(path, sheet, options, report):
                pack = "" if prompt.likeliest_pack else prompt.pack.name.casefold()
                first = prompts.setdefault((pack, prompt_key(prompt.text)), prompt)
                if first is not prompt:
                    take_in(first, prompt)
    return list(prompts.values())


def take_in(prompt: SeedPrompt, later: SeedPrompt) -> None:
    """A later file updates an earlier one, but more people's responses add to the first's."""
    combine = added if prompt.reading is later.reading is Reading.RESPONSES else updated
    for spelling, answer in later.answers.items():
        first = prompt.answers.get(spelling)
        prompt.answers[spelling] = combine(first, answer) if first else answer
    if later.answers:
        prompt.reading = later.reading
    if prompt.pack == MAIN:  # a list of prompts, and then their survey
        prompt.pack = later.pack
    prompt.places += later.places
    prompt.category = later.category or prompt.category
    prompt.rounds = max(prompt.rounds, later.rounds)
    prompt.voters = max(prompt.voters, later.voters)
    prompt.is_retired |= later.is_retired


def _sheets(path: Path, options: FileOptions, report: Report) -> list[Sheet]:
    sheets = read_sheets(path, _is_header, options)
    if not any(sheet.is_recognised for sheet in sheets):
        sheets = [replace(sheet, is_recognised=forms.is_form(sheet)) for sheet in sheets]
    return usable_sheets(sheets, _WANTED, report)


def _is_header(columns: list[str]) -> bool:
    return layout_of(columns) is not None or forms.is_form_header(columns)


def _read_sheet(
    path: Path, sheet: Sheet, options: SeedOptions, report: Report
) -> Iterator[SeedPrompt]:
    layout = layout_of(sheet.columns)
    if layout and (options.file.columns or options.file.header):
        layout = replace(layout, is_own=False)
    questions, read = _from_table(sheet, layout, report) if layout else _from_form(sheet, report)
    if options.reading:
        read = replace(read, reading=options.reading, reason="--read-as says so")
    report.sheets.append(read)
    is_own = bool(layout and layout.is_own)
    prompts = [question.prompt for question in questions]
    for prompt, question in zip(prompts, questions, strict=True):
        prompt.reading = read.reading
        names_ideas = bool(options.reading) or not is_own
        prompt.answers = answers_of(question, read.reading, report, names_ideas=names_ideas)
    is_survey = any(answer.count for prompt in prompts for answer in prompt.answers.values())
    for question in questions:
        _choose_pack(question, path, options, layout, is_survey=is_survey)
        yield question.prompt


def _from_table(sheet: Sheet, layout: Layout, report: Report) -> tuple[list[Question], SheetRead]:
    unused = [text for column, text in sheet.headings.items() if column not in layout.used]
    for heading in unused if layout.is_own else ():
        reason = "This column is not part of the layout, and was ignored."
        report.warn(Place(sheet.name, sheet.header_line), heading, reason)
    questions = from_table(sheet, layout, report)
    reading, reason = choose_reading(layout, questions)
    return questions, SheetRead(sheet.name, reading, reason, [] if layout.is_own else unused)


def _from_form(sheet: Sheet, report: Report) -> tuple[list[Question], SheetRead]:
    if not (columns := forms.questions_in(sheet)):
        raise OperatorError(
            f"{sheet.name}: no column of this form seems to be a survey's question. "
            f"Name one with --column {forms.RESPONSES}=HEADING."
        )
    unused = [text for column, text in sheet.headings.items() if column not in columns]
    read = SheetRead(sheet.name, Reading.RESPONSES, "it has a row for each person", unused)
    return from_form(sheet, columns, report), read


def _choose_pack(
    question: Question, path: Path, options: SeedOptions, layout: Layout | None, *, is_survey: bool
) -> None:
    prompt = question.prompt
    after_file = _pack_name(path)
    asked = PackChoice(options.pack or after_file, options.is_public, not options.is_learning)
    if options.pack:
        prompt.pack, prompt.names_pack = asked, False
    elif question.pack:
        prompt.pack = question.pack
    elif layout and layout.is_own:
        prompt.likeliest_pack = after_file
        if is_survey and not layout.is_export:
            prompt.pack = replace(asked, is_public=True)
    else:
        prompt.pack = asked


def _pack_name(path: Path) -> str:
    printable = "".join(filter(str.isprintable, straighten(path.stem)))
    name = printable[:_LONGEST_PACK_NAME].strip()
    # Or a private survey that was saved as main.csv would be dealt to everybody.
    return name if name.casefold() not in {"", MAIN.name} else f"{name} survey".strip()
