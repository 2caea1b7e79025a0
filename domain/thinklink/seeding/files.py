"""Reads the three layouts of seed file into prompts with their answers."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from pydantic import TypeAdapter

from adapters.errors import OperatorError
from adapters.spreadsheet import Row, Sheet, read_sheet
from domain.common.import_notes import Place
from domain.common.refusals import Code, Refusal
from domain.thinklink.corpus.prompts import prompt_key
from domain.thinklink.corpus.tables import AnswerStatus
from domain.thinklink.rules import Rules
from domain.thinklink.seeding.report import Report
from domain.words.phrases import Phrase, read_phrase, straighten

LONG_COLUMNS = (
    "prompt",
    "category",
    "idea",
    "answer",
    "count",
    "status",
    "votes",
    "scores",
    "rounds",
    "retired",
    "approved",
    "estimate",
    "vote_weight",
    "voters",
)

_PHRASE_COLUMN = re.compile(r"phrase_?\d+")
_LAYOUTS = "text and category; or prompt and phrase_1, phrase_2…; or prompt and answer"
_LONGEST = {"prompt": 200, "category": 60, "idea": 100}
_BOOLEAN = TypeAdapter(bool)
_STANDARD_SHAPE = Rules().shape


@dataclass(frozen=True)
class SeedAnswer:
    place: Place
    phrase: Phrase
    idea: str | None = None
    count: int | None = None
    votes: int = 0
    status: AnswerStatus | None = None
    scores: bool = True
    approved: bool | None = None
    estimate: float | None = None  # its idea's
    vote_weight: float | None = None


@dataclass
class SeedPrompt:
    text: str
    places: list[Place] = field(default_factory=list)
    category: str | None = None
    rounds: int = 0
    voters: int = 0
    is_retired: bool = False
    answers: dict[str, SeedAnswer] = field(default_factory=dict)  # by spelling


def read_seeds(paths: Iterable[Path], report: Report) -> list[SeedPrompt]:
    """Raises for a file that cannot be read. Bad rows go in the report."""
    prompts: dict[str, SeedPrompt] = {}
    for path in paths:
        sheet = read_sheet(path, is_header, f"the columns {_LAYOUTS}")
        if not sheet.rows:
            raise OperatorError(f"{path}: there are no rows under the header.")
        _check_columns(Place(str(path), sheet.header_line), sheet, report)
        for row in sheet.rows:
            _read_row(Place(str(path), row.line), row, prompts, report)
    return list(prompts.values())


def is_header(columns: list[str]) -> bool:
    if "prompt" in columns:
        return "answer" in columns or any(map(_PHRASE_COLUMN.fullmatch, columns))
    # "text" alone among other cells is more likely somebody's answer than a header.
    return "text" in columns and ("category" in columns or set(columns) <= {"text", "id", ""})


def _check_columns(place: Place, sheet: Sheet, report: Report) -> None:
    known = LONG_COLUMNS if "prompt" in sheet.columns else ("text", "category")
    for column in sheet.columns:
        if column not in known and not ("prompt" in known and _PHRASE_COLUMN.fullmatch(column)):
            report.warn(place, column, "This column is not part of the layout, and was ignored.")


def _read_row(place: Place, row: Row, prompts: dict[str, SeedPrompt], report: Report) -> None:
    cells = row.cells
    written = cells["prompt"] if "prompt" in cells else cells["text"]
    try:
        if row.surplus:
            raise _bad(f"{row.surplus[0][:40]!r} has no column. Quote a cell that holds a comma.")
        text, category = read_prompt(written), read_label("category", cells.get("category", ""))
        rounds = _number("rounds", cells.get("rounds", "")) or 0
        voters = _number("voters", cells.get("voters", "")) or 0
        is_retired = _yes_or_no("retired", cells.get("retired") or "no")
    except Refusal as refusal:
        report.refuse(place, written or cells.get("answer", ""), refusal.message)
        return
    prompt = prompts.setdefault(prompt_key(text), SeedPrompt(text))
    prompt.places.append(place)
    prompt.category = category or prompt.category
    prompt.rounds = max(prompt.rounds, rounds)
    prompt.voters = max(prompt.voters, voters)
    prompt.is_retired |= is_retired
    for answer in _answers(place, cells if "prompt" in cells else {}, report):
        _add(prompt, answer, report)


def _answers(place: Place, cells: dict[str, str], report: Report) -> Iterator[SeedAnswer]:
    if not cells.get("answer") and (cells.get("idea") or cells.get("count")):
        report.refuse(place, cells["prompt"], "The answer is missing.")
    for column, text in cells.items():
        if not text or not (column == "answer" or _PHRASE_COLUMN.fullmatch(column)):
            continue
        try:
            yield SeedAnswer(
                place,
                read_answer(text),
                idea=read_label("idea", cells.get("idea", "")),
                count=_number("count", cells.get("count", "")),
                votes=_number("votes", cells.get("votes", "")) or 0,
                status=_status(cells.get("status", "")),
                scores=_yes_or_no("scores", cells.get("scores") or "yes"),
                approved=_yes_or_no("approved", cells["approved"])
                if cells.get("approved")
                else None,
                estimate=_amount("estimate", cells.get("estimate", "")),
                vote_weight=_amount("vote_weight", cells.get("vote_weight", "")),
            )
        except Refusal as refusal:
            report.refuse(place, text, refusal.message)


def _add(prompt: SeedPrompt, answer: SeedAnswer, report: Report) -> None:
    """A later file updates an earlier one. Within a file, an answer counts once."""
    first = prompt.answers.get(answer.phrase.spelling)
    statuses = {answer.status, first and first.status}
    if first and first.place.file == answer.place.file and first.place <= answer.place:
        reason = f"Repeats line {first.place.line}. It goes in once, with the larger count."
        report.warn(answer.place, answer.phrase.text, reason)
        counts = [count for count in (first.count, answer.count) if count is not None]
        answer = replace(first, count=max(counts, default=None), idea=first.idea or answer.idea)
    elif first:
        count = first.count if answer.count is None else answer.count
        answer = replace(answer, count=count, idea=answer.idea or first.idea)
    status = AnswerStatus.BANNED if AnswerStatus.BANNED in statuses else answer.status
    prompt.answers[answer.phrase.spelling] = replace(answer, status=status)


def read_prompt(cell: str) -> str:
    text = read_label("prompt", cell)
    if text is None or not prompt_key(text):
        raise _bad("The prompt is missing. Every row needs its own.")
    if len(re.findall(r"[^\W\d]+", text)) < 2:  # a footer such as "Total", as a rule
        raise _bad("A prompt has at least two words.")
    return text


def read_answer(cell: str) -> Phrase:
    """By the standard shape, whichever rules are in force."""
    return read_phrase(cell, _STANDARD_SHAPE)


def read_label(column: str, cell: str) -> str | None:
    text = straighten(cell)
    if len(text) > _LONGEST[column]:
        raise _bad(f"The {column} is longer than {_LONGEST[column]} characters.")
    if not text.isprintable() and any(unicodedata.category(letter) == "Cc" for letter in text):
        raise _bad(f"The {column} holds a control character.")
    return text or None


def _number(column: str, cell: str) -> int | None:
    if not cell:
        return None
    if whole := re.fullmatch(r"\+?([0-9]{1,9})([.,]00?)?", cell):
        return int(whole[1])
    raise _bad(f"The {column} must be a whole number with no separators, not {cell[:20]!r}.")


def _amount(column: str, cell: str) -> float | None:
    if not cell:
        return None
    if re.fullmatch(r"[0-9]{1,9}([.,][0-9]+)?", cell):
        return float(cell.replace(",", "."))
    raise _bad(f"The {column} must be a number of people, such as 2.5, not {cell[:20]!r}.")


def _yes_or_no(column: str, cell: str) -> bool:
    try:
        return _BOOLEAN.validate_python(cell)
    except ValueError:
        raise _bad(f"The {column} column takes yes or no, not {cell[:20]!r}.") from None


def _status(cell: str) -> AnswerStatus | None:
    try:
        return AnswerStatus(cell.casefold()) if cell else None
    except ValueError:
        raise _bad(f"The status must be {', '.join(AnswerStatus)} or empty.") from None


def _bad(reason: str) -> Refusal:
    return Refusal(Code.INVALID_INPUT, reason)
