"""Which columns of a form's export are its questions. The others may say who replied."""

import re
from collections.abc import Callable, Sequence

from adapters.spreadsheet import IGNORED, Sheet

RESPONSES = "responses"  # the role by which an operator says that a column is a question

_WHEN_SENT = re.compile(
    r"time ?stamp|(start|completion|end|submission) ?(time|date)( \(\w+\))?|submitted( at| on)?"
    r"|date submitted|(respon(se|dent)|submission) ?id"
)
_NUMBERING = re.compile(r"^(q(uestion)? ?\d+\s*[.):-]?|\d+\s*[.):])\s+", re.IGNORECASE)
# "Name a fruit" asks for anything but the person's own name, which "Name of pupil" does ask for.
_SURVEY_STEM = re.compile(
    r"name (an?|one|two|three|the|another|(some|any)\w*|things?|your (fav|least)\w*)\b"
    r"|name \w+s (that|which|you|people|in|at|with|for)\b"
    r"|(tell|give) (me|us) (a|an|one)\b|(an? \w+ )?(something|someone|somewhere)\b"
)
_ASKS = re.compile(r"\b(what|which|who|where|when|why|how|favou?rite|best|worst|something)\b")
_DETAIL = (
    r"(sur|user|nick|first|last|full)?names?\d*|initials|e ?-?mail\w*|address|id|age|gender|sex"
    r"|birth\w*|dob|post ?code|zip|class|grade|department|handle|signature|contact"
)
_ASKS_FOR_DETAIL = re.compile(
    rf"\b(your|my)( (?!fav|least|ideal|dream)\S+){{0,2}} ({_DETAIL}|number)\b"
    r"|how old are you|who are you|where do you live|(contact|reach|call) you|you born"
)
_NAMES_A_DETAIL = re.compile(
    rf"\b({_DETAIL}|number|no|phone|mobile|time|date|year|team|room|section|school|company|job"
    r"|role|manager|teacher|student|employee|respondent|participant|recipient|submitted|ip|score"
    r"|points|feedback|comments?|consent|status|location|duration|language|channel|type|data"
    r"|reference|token)\b"
)
_MARKING = re.compile(r"^(points|feedback) - |\[(score|feedback)\]$")  # a quiz adds these
_CONTACT = re.compile(r"\S@\S+\.\w|https?://|www\.|(?:\d[ ().+-]{0,2}){9}|\b\d{3}[ -]\d{4}\b")
_TIMESTAMP = re.compile(r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}")

_FEWEST_TO_AGREE = 5  # people
_MOST, _NEARLY_ALL = 0.7, 0.9  # of the people. A few may share a name, or have replied twice.


def is_form_header(columns: Sequence[str]) -> bool:
    headings = [column.replace("_", " ") for column in columns]
    if RESPONSES in columns:
        return True
    questions = [each for each in headings if len(each.split()) > 1 and not _is_personal(each)]
    return bool(questions) and any(map(_WHEN_SENT.fullmatch, headings))


def is_form(sheet: Sheet) -> bool:
    """For a sheet whose header is not known: a form in another language, or with no timestamp."""
    cells = [_cells(sheet, column) for column in sheet.columns]
    if any(_mostly(_is_question, each) for each in cells):  # a list of prompts, then
        return False
    is_dated = any(_mostly(_TIMESTAMP.match, each) for each in cells[:2])
    has_times = is_dated and any(_mostly(re.compile(r".*\d:\d\d").match, c) for c in cells[:2])
    # In a file that lacks its header, the first row would be taken for the questions.
    if any(_TIMESTAMP.match(each) or "@" in each for each in sheet.headings.values()):
        return False
    return has_times or any(map(_is_question, sheet.headings.values()))


def questions_in(sheet: Sheet) -> dict[str, str]:
    """The text of each, by its column."""
    texts = {
        column: _NUMBERING.sub("", text).rstrip(" *") for column, text in sheet.headings.items()
    }
    return {
        column: text
        for column, text in texts.items()
        if _has_role(column, RESPONSES)
        or (not _has_role(column, IGNORED) and _is_survey(text, _cells(sheet, column)))
    }


def is_contact(cell: str) -> bool:
    """An email address, a link or a telephone number, in whichever column it was typed."""
    return _CONTACT.search(cell) is not None and not re.fullmatch(r"[1-9]\d{0,2}(000)+", cell)


def _has_role(column: str, role: str) -> bool:
    return re.fullmatch(rf"{role}(_\d+)?", column) is not None


def _is_survey(heading: str, cells: list[str]) -> bool:
    if len(heading.split()) < 2 or _is_personal(heading):
        return False
    if _mostly(is_contact, cells) or _mostly(_TIMESTAMP.match, cells):
        return False
    if _SURVEY_STEM.match(heading.casefold()):
        return True
    # People agree on a survey's answers, and not on their names, whatever the heading's language.
    different = len({cell.casefold() for cell in cells})
    if not _ASKS.search(heading.casefold()):
        return different < _MOST * len(cells)
    return different < _NEARLY_ALL * len(cells) or len(cells) < _FEWEST_TO_AGREE


def _is_personal(heading: str) -> bool:
    text = heading.casefold().replace("_", " ")
    if _MARKING.search(text):
        return True
    if _SURVEY_STEM.match(text):
        return False
    return bool(
        _ASKS_FOR_DETAIL.search(text) or (_NAMES_A_DETAIL.search(text) and not _ASKS.search(text))
    )


def _is_question(cell: str) -> bool:
    text = _NUMBERING.sub("", cell.casefold())
    asks = _SURVEY_STEM.match(text) or _ASKS.match(text) or text.endswith("?")
    return len(text.split()) > 1 and bool(asks)


def _cells(sheet: Sheet, column: str) -> list[str]:
    return [row.cells[column] for row in sheet.rows if row.cells[column]]


def _mostly(holds: Callable[[str], object], cells: list[str]) -> bool:
    return 2 * sum(1 for cell in cells if holds(cell)) > len(cells)
