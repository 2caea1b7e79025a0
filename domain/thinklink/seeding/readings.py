"""Whether a sheet holds finished boards or people's own responses."""

from collections.abc import Sequence

from domain.thinklink.seeding.answers import is_non_answer
from domain.thinklink.seeding.entries import Entry, Question
from domain.thinklink.seeding.layouts import Layout
from domain.thinklink.seeding.seeds import Reading
from domain.words.phrases import lemma, straighten, tidy

_USUAL_BOARD = 12  # answers
_LONGEST_BOARD = 25
_SHARE_GIVEN_ONCE = 0.25
_SHARE_REPEATED = 0.1  # of rows. Fewer are slips in a list.


def choose_reading(layout: Layout, questions: Sequence[Question]) -> tuple[Reading, str]:
    """One for the whole sheet, so that a slip in one board changes nothing. Also says why."""
    if layout.is_phrases or layout.is_export or not any(each.entries for each in questions):
        return Reading.PHRASES, "its columns are ThinkLink's own"
    given = ([each for each in q.entries if not is_non_answer(each.text)] for q in questions)
    answered = list(filter(None, given))

    def most(found: list[bool]) -> bool:
        return 2 * sum(found) >= len(found)

    if most([_has_repeats(entries) for entries in answered]):
        return Reading.RESPONSES, "its answers repeat"
    if any(entry.cells.get("idea") for entries in answered for entry in entries):
        return Reading.PHRASES, "it names its ideas"
    if most([_has_many_rare(entries) for entries in answered]):
        return Reading.RESPONSES, "it has many answers that few people gave"
    if most([len(entries) > _LONGEST_BOARD for entries in answered]):
        return Reading.PHRASES, "its lists are too long for boards"
    return Reading.BOARD, "each prompt has a short list of different answers"


def _has_repeats(entries: list[Entry]) -> bool:
    """As people's answers do. A board that was pasted twice does not count."""
    if all((entry.count or 1) == 1 for entry in entries):
        rows = [_words(entry.text) for entry in entries]
        half, repeats = len(rows) // 2, len(rows) - len(set(rows))
        is_pasted = repeats == half > 1 and rows[:half] == rows[half:]
        return not is_pasted and repeats >= _SHARE_REPEATED * len(rows)
    texts = {entry.text for entry in entries if not entry.cells.get("idea")}
    return len({tuple(map(lemma, _words(text))) for text in texts}) < len(texts)


def _words(text: str) -> tuple[str, ...]:
    return tidy(straighten(text)).words or (text,)


def _has_many_rare(entries: list[Entry]) -> bool:
    counts = [entry.count for entry in entries if entry.count]
    is_rare = counts.count(1) >= _SHARE_GIVEN_ONCE * len(counts)
    return len(counts) > (_USUAL_BOARD if is_rare else _LONGEST_BOARD)
