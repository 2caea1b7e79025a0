"""From the cells that answer a prompt to its answers, each once and with its count."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from domain.common.refusals import Refusal
from domain.thinklink.corpus.tables import AnswerStatus
from domain.thinklink.seeding.cells import (
    read_amount,
    read_answer,
    read_label,
    read_number,
    read_status,
    read_yes_or_no,
)
from domain.thinklink.seeding.entries import Entry, Question
from domain.thinklink.seeding.forms import is_contact
from domain.thinklink.seeding.report import Report
from domain.thinklink.seeding.seeds import Reading, SeedAnswer
from domain.words.phrases import straighten

_NON_ANSWER = re.compile(
    r"|n ?a|n d|idk\w*|idc|(i )?(really )?(do ?n[o ]?t|dun) ?(know|no|care|have one)|(i have )?no "
    r"(idea|clue|answer|comment|response|opinion)|(i ?a?m )?(not |un)sure|not applicable|nan|null"
    r"|(i )?can ?n?o? ?t think( of \w+)?|(i d )?(prefer|rather) not( to)? (say|answer)|no reply"
    r"|(open ended )?response|importid .*"  # the second header rows of two survey services
)
# These are real answers to some prompts, where many people give them.
_LIKELY_NON_ANSWER = re.compile(r"none|nil|pass|skip(ped)?|blank|unknown|x+")
_SHARE_THAT_MEANS_IT = 0.2
_SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]+[!?]")
_DATE = re.compile(r"\d{4}-\d\d-\d\d( 00:00:00)?")
_BETWEEN_ANSWERS = re.compile(r"[;\r\n]|(?<!\d),|,(?!\d{3}\b)")
_ONE_TERM = re.compile(
    r"\d ?/ ?\d|(?<![\w'])\w ?/|/ ?\w(?![\w'])|^\w\w/\w\w$|/$|^/"
    r"|\b(and|his|him|he|her|she)/(or|her|she|his|him|he)\b",
    re.IGNORECASE,
)


def answers_of(
    question: Question, reading: Reading, report: Report, *, names_ideas: bool
) -> dict[str, SeedAnswer]:
    """By spelling. With `names_ideas`, a board's rows are their own ideas, whatever is stored."""
    entries = question.entries
    if reading is Reading.RESPONSES:
        entries = _tallied(entries)
    if reading is not Reading.PHRASES:
        entries = _without_non_answers(question, entries, reading, report)
    answers: dict[str, SeedAnswer] = {}
    whole = {straighten(entry.text).casefold() for entry in entries}
    for entry in entries:
        try:
            if reading is Reading.RESPONSES:
                _add(answers, _answer(entry, _first_given(entry, report)))
                continue
            for answer in _wordings(entry, whole, answers, report):
                if reading is Reading.BOARD and names_ideas and not answer.idea:
                    answer = replace(answer, idea=answer.phrase.text)
                _add_once(answers, answer, report)
        except Refusal as refusal:
            report.refuse(entry.place, entry.text, refusal.message)
    return answers


def _tallied(entries: list[Entry]) -> list[Entry]:
    """Each text once, the commonest first. With no counts, a row is one person."""
    is_counted = any(entry.count is not None for entry in entries)
    firsts: dict[tuple[str, str], Entry] = {}
    people: Counter[tuple[str, str]] = Counter()
    for entry in entries:
        key = entry.text, entry.cells.get("status", "")
        firsts.setdefault(key, entry)
        people[key] += (entry.count or 0) if is_counted else 1
    return [replace(firsts[key], count=count) for key, count in people.most_common()]


def is_non_answer(text: str) -> bool:
    return bool(_NON_ANSWER.fullmatch(_plain(text)) or _SPREADSHEET_ERROR.fullmatch(text))


def _plain(text: str) -> str:
    """Its words, and any sign that may be an answer, such as $ or an emoji."""
    return " ".join(re.sub(r"[-?!.,;:/_'\"(){}*\u2010-\u2027]", " ", text.casefold()).split())


def _without_non_answers(
    question: Question, entries: list[Entry], reading: Reading, report: Report
) -> list[Entry]:
    kept: list[Entry] = []
    dropped: Counter[str] = Counter()
    plain = {each.text: _plain(each.text) for each in entries}
    people: Counter[str] = Counter()
    for entry in entries:
        people[plain[entry.text]] += entry.count or 1
    many = max(2, _SHARE_THAT_MEANS_IT * people.total())
    for entry in entries:
        words, is_typed = plain[entry.text], reading is Reading.RESPONSES
        if is_typed and is_contact(entry.text):
            dropped["contact details"] += entry.count or 1
        elif not (entry.cells.get("idea") or entry.cells.get("status")) and (
            is_non_answer(entry.text)
            or (is_typed and _LIKELY_NON_ANSWER.fullmatch(words) and people[words] < many)
        ):
            dropped[repr(entry.text.casefold()[:30])] += entry.count or 1
        else:
            kept.append(entry)
    if dropped:
        listed = ", ".join(f"{text} ({count})" for text, count in dropped.most_common())
        report.note(question.prompt.places[0], question.prompt.text, f"Not answers: {listed}.")
    return kept


def _first_given(entry: Entry, report: Report) -> str:
    """A person counts once, for what came to mind first."""
    if entry.cells.get("idea"):
        return entry.text
    first, *others = [each for each in _BETWEEN_ANSWERS.split(entry.text) if each.strip()] or [""]
    first, *alternatives = _alternatives(first, entry, report)
    if others or alternatives:
        report.note(entry.place, entry.text, f"Counted for its first answer, {first.strip()!r}.")
    return first


def _alternatives(text: str, entry: Entry, report: Report) -> list[str]:
    if "/" not in text:
        return [text]
    if _ONE_TERM.search(text.strip()):
        report.note(entry.place, entry.text, "Kept as one answer, with its slash.")
        return [text]
    return [part.strip() for part in text.split("/") if part.strip()]


def _wordings(
    entry: Entry, whole: set[str], answers: dict[str, SeedAnswer], report: Report
) -> Iterator[SeedAnswer]:
    """The row's answer, or for "Tea/Chai" two in one idea, of which the first has the count."""
    parts = [entry.text] if entry.cells.get("idea") else _alternatives(entry.text, entry, report)
    if len(parts) == 1:
        yield _answer(entry, entry.text)
        return
    label, wordings = read_label("idea", entry.text), []
    for part in parts:
        try:
            answer = replace(_answer(entry, part), idea=label)
        except Refusal as refusal:
            report.refuse(entry.place, part, refusal.message)
            continue
        earlier = answers.get(answer.phrase.spelling)
        is_anothers = answer.phrase.text.casefold() in whole or (earlier and earlier.idea != label)
        if not is_anothers:
            wordings.append(answer)
    first, *others = wordings or [replace(_answer(entry, entry.text), idea=label)]
    texts = ", ".join(repr(each.phrase.text) for each in (first, *others))
    report.note(entry.place, entry.text, f"Read as one idea, worded {texts}.")
    yield first
    for answer in others:
        if answer.phrase.spelling not in answers:
            yield replace(answer, count=None if entry.count is None else 0)


def _answer(entry: Entry, text: str) -> SeedAnswer:
    cells = entry.cells
    approved = cells.get("approved")
    return SeedAnswer(
        entry.place,
        read_answer(text),
        idea=read_label("idea", cells.get("idea", "")),
        count=entry.count,
        votes=read_number("votes", cells.get("votes", "")) or 0,
        status=read_status(cells.get("status", "")),
        scores=read_yes_or_no("scores", cells.get("scores") or "yes"),
        approved=read_yes_or_no("approved", approved) if approved else None,
        estimate=read_amount("estimate", cells.get("estimate", "")),
        vote_weight=read_amount("vote_weight", cells.get("vote_weight", "")),
    )


def _add_once(answers: dict[str, SeedAnswer], answer: SeedAnswer, report: Report) -> None:
    text = answer.phrase.text
    if _DATE.fullmatch(text):
        reason = "A spreadsheet may have made this date of an answer such as 24/7."
        report.warn(answer.place, text, reason)
    if first := answers.get(answer.phrase.spelling):
        is_copy = answer.count is None or (text, answer.count) == (first.phrase.text, first.count)
        result = "It goes in once" if is_copy else "Their counts are added"
        report.warn(answer.place, text, f"Repeats line {first.place.line}. {result}.")
        answer = replace(answer, count=None) if is_copy else answer
    _add(answers, answer)


def _add(answers: dict[str, SeedAnswer], answer: SeedAnswer) -> None:
    first = answers.get(answer.phrase.spelling)
    answers[answer.phrase.spelling] = added(first, answer) if first else answer


def added(first: SeedAnswer, again: SeedAnswer) -> SeedAnswer:
    """One answer for the people of both."""
    counts = [count for count in (first.count, again.count) if count is not None]
    return replace(
        first,
        count=sum(counts) if counts else None,
        idea=first.idea or again.idea,
        status=_banned_if_either(first, again) or first.status,
    )


def updated(first: SeedAnswer, later: SeedAnswer) -> SeedAnswer:
    """The later one, with whatever it leaves out."""
    return replace(
        later,
        count=first.count if later.count is None else later.count,
        idea=later.idea or first.idea,
        status=_banned_if_either(first, later) or later.status,
    )


def _banned_if_either(one: SeedAnswer, other: SeedAnswer) -> AnswerStatus | None:
    return AnswerStatus.BANNED if AnswerStatus.BANNED in {one.status, other.status} else None
