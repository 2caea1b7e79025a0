"""One cell of a seed file as a value. Each function refuses a cell that is not one."""

import re
import unicodedata

import regex
from pydantic import TypeAdapter

from domain.common.refusals import Code, Refusal
from domain.thinklink.corpus.answer_shapes import read_stored_text
from domain.thinklink.corpus.prompts import prompt_key
from domain.thinklink.corpus.tables import AnswerStatus
from domain.words.phrases import Phrase, straighten

_LONGEST = {"prompt": 200, "category": 60, "idea": 100, "pack": 60}
_BOOLEAN = TypeAdapter(bool)
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}]{4}")


def read_prompt(cell: str) -> str:
    text = read_label("prompt", cell)
    if text is None or not prompt_key(text):
        raise bad_cell("The prompt is missing. Every row needs its own.")
    # One word is a footer such as "Total", as a rule. Some scripts have no spaces between words.
    if len(re.findall(r"[^\W\d]+", text)) < 2 and not _UNSPACED.search(text):
        raise bad_cell("A prompt has at least two words.")
    return text


def read_answer(cell: str) -> Phrase:
    return read_stored_text(cell)


def read_label(column: str, cell: str) -> str | None:
    text = straighten(cell)
    if len(text) > _LONGEST[column]:
        raise bad_cell(f"The {column} is longer than {_LONGEST[column]} characters.")
    if not text.isprintable() and any(unicodedata.category(letter) == "Cc" for letter in text):
        raise bad_cell(f"The {column} holds a control character.")
    return text or None


def read_number(column: str, cell: str) -> int | None:
    if not cell:
        return None
    if whole := re.fullmatch(r"\+?([0-9]{1,9})([.,]00?)?", cell):
        return int(whole[1])
    raise bad_cell(f"The {column} must be a whole number with no separators, not {cell[:20]!r}.")


def read_amount(column: str, cell: str) -> float | None:
    if not cell:
        return None
    if re.fullmatch(r"[0-9]{1,9}([.,][0-9]+)?", cell):
        return float(cell.replace(",", "."))
    raise bad_cell(f"The {column} must be a number of people, such as 2.5, not {cell[:20]!r}.")


def read_yes_or_no(column: str, cell: str) -> bool:
    try:
        return _BOOLEAN.validate_python(cell)
    except ValueError:
        raise bad_cell(f"The {column} column takes yes or no, not {cell[:20]!r}.") from None


def read_status(cell: str) -> AnswerStatus | None:
    try:
        return AnswerStatus(cell.casefold()) if cell else None
    except ValueError:
        raise bad_cell(f"The status must be {', '.join(AnswerStatus)} or empty.") from None


def bad_cell(reason: str) -> Refusal:
    return Refusal(Code.INVALID_INPUT, reason)
