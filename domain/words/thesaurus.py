"""Which English words mean the same, and which are opposites."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import TypeVar

from breame.spelling import get_american_spelling

from domain.words.phrases import lemma
from domain.words.word_forms import lemmas_of

Entry = TypeVar("Entry")
Side = tuple[int, bool]  # a line of the list, and whether the word is on its negative side
Mark = str | int | Side  # a form of a word, a line of its synonyms, or its side

_NEGATING = re.compile(r"(?:un|in|im|il|ir|dis|non|mis|anti|de)(\w{3,})|(\w{3,})(?:less|free)")
_PAIRED_PREFIXES = {"over": "under", "in": "out", "up": "down", "pre": "post"}


def are_alike(word: str, other: str) -> bool:
    """Forms of one word, synonyms, or on one side of a contrast. Either may be an idiom."""
    return not marks(word).isdisjoint(marks(other))


@lru_cache(maxsize=20_000)
def marks(word: str) -> frozenset[Mark]:
    """Two words are alike if they share one of these."""
    return forms(word) | _look_up(word, _synonyms()) | _sides(word)


@lru_cache(maxsize=20_000)
def opposite_marks(word: str) -> frozenset[Mark]:
    return _reversed(word) | {(line, not side) for line, side in _sides(word)}


def with_idioms(words: Sequence[str]) -> Iterator[str]:
    """The words, with those that make one entry joined, as in "throw up"."""
    at = 0
    while at < len(words):
        runs = (" ".join(map(lemma, words[at : at + size])) for size in (3, 2))
        term = next((run for run in runs if " " in run and run in _synonyms()), words[at])
        yield term
        at += len(term.split())


def are_opposite(word: str, other: str) -> bool:
    if are_alike(word, other):  # flammable and inflammable
        return False
    return bool(opposite_marks(word) & marks(other) or opposite_marks(other) & marks(word))


def negated_word(word: str) -> str | None:
    """The word that it seems to be the negation of, as "unsupportive" is of "supportive"."""
    parts = _NEGATING.fullmatch(word)
    return (parts[1] or parts[2]) if parts else None


def is_positive(word: str) -> bool:
    """Whether it is listed, and never for a lack or a fault."""
    return {side for _, side in _sides(word)} == {False}


def is_negative(word: str) -> bool:
    return {side for _, side in _sides(word)} == {True}


@lru_cache(maxsize=20_000)
def forms(word: str) -> frozenset[str]:
    adjective = re.sub(r"(?<=\w{3})(i?)(?:ly|ness)$", lambda end: "y" if end[1] else "", word)
    return frozenset({lemma(word), adjective, *lemmas_of(word, "en")})


def _reversed(word: str) -> frozenset[str]:
    """The opposites that its own parts spell. Most are no words, and so never meet one."""
    found: set[str] = set()
    for form in forms(word):
        if parts := _NEGATING.fullmatch(form):
            found |= forms(parts[1]) if parts[1] else {parts[2], f"{parts[2]}ful"}
        for prefix, other in _PAIRED_PREFIXES.items():
            if form.startswith(prefix) and len(form) > len(prefix) + 2:
                found.add(other + form.removeprefix(prefix))
    return frozenset(found)


@lru_cache(maxsize=20_000)
def _sides(word: str) -> frozenset[Side]:
    return _look_up(word, _contrasts())


def _look_up(word: str, listed: dict[str, list[Entry]]) -> frozenset[Entry]:
    return frozenset(each for form in forms(word) for each in listed.get(form, ()))


@cache
def _synonyms() -> dict[str, list[int]]:
    """The lines on which each entry stands."""
    senses = defaultdict(list)
    for number, line in _lines("synonyms.txt"):
        for entry in line.split(", "):
            words = get_american_spelling(entry).split()
            senses[" ".join(map(lemma, words)) if words[1:] else words[0]].append(number)
    return dict(senses)


@cache
def _contrasts() -> dict[str, list[Side]]:
    sides = defaultdict(list)
    for number, line in _lines("opposites.txt"):
        for words, side in zip(line.split("|"), (False, True), strict=True):
            for word in words.split():
                sides[word].append((number, side))
    return dict(sides)


def _lines(name: str) -> Iterator[tuple[int, str]]:
    return enumerate((files("seeds") / name).read_text(encoding="utf-8").splitlines()[1:])
