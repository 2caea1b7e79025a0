"""The entries of a word list. docs/moderation.md describes how they are written."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from adapters.moderation.readings import words_in

_SHORTEST_INFLECTED = 3
_DISGUISES = (
    *(("u", "v"), ("u", "x"), ("u", ""), ("i", "x"), ("i", ""), ("i", "y"), ("i", "l")),
    *(("o", "x"), ("o", ""), ("ck", "k"), ("ck", "q"), ("ck", "cc"), ("ck", "kk"), ("c", "k")),
    *(("f", "ph"), ("ss", "zz"), ("s", "z"), ("er", "r"), ("er", "ur"), ("gg", "qq"), ("l", "i")),
    ("w", "vv"),
)

Classes = Mapping[str, frozenset[str]]


@dataclass(frozen=True)
class Pattern:
    slots: tuple[frozenset[str], ...]  # the words that can stand in each place
    gaps: frozenset[int] = frozenset()  # the slots before which small words are skipped
    is_open_before: bool = False  # any letters may be joined to that end
    is_open_after: bool = False
    is_first: bool = False
    is_last: bool = False


def parse(entry: str, classes: Classes, *, inflect: bool = False) -> Pattern:
    """With `inflect`, the last word may also be plural."""
    slots: list[frozenset[str]] = []
    gaps = set()
    parts = entry.strip("^$* ").split()
    for part in parts:
        if part == "~":
            gaps.add(len(slots))
        elif "|" in part or "{" in part:
            slots.append(frozenset().union(*(_choices(each, classes) for each in part.split("|"))))
        else:
            slots += (frozenset({word}) for word in words_in(part))
    if inflect and not entry.endswith("*"):
        classed = [_choices(each, classes) for each in parts[-1].split("|") if "{" in each]
        slots[-1] |= with_plurals(slots[-1].difference(*classed))
    return Pattern(
        tuple(slots),
        frozenset(gaps),
        is_open_before=entry.startswith("*"),
        is_open_after=entry.endswith("*"),
        is_first=entry.startswith("^"),
        is_last=entry.endswith("$"),
    )


def with_plurals(words: frozenset[str]) -> frozenset[str]:
    return words.union(*map(_plurals, words))


def disguises(word: str) -> Iterator[str]:
    """With one letter dropped, or changed for one that looks or sounds like it."""
    for old, new in _DISGUISES:
        for found in re.finditer(old, word):
            yield word[: found.start()] + new + word[found.end() :]


def _choices(choice: str, classes: Classes) -> frozenset[str]:
    return classes[choice.strip("{}")] if choice.startswith("{") else frozenset(words_in(choice))


def _plurals(word: str) -> tuple[str, ...]:
    if len(word) < _SHORTEST_INFLECTED or not (word.isascii() and word.isalpha()):
        return ()
    if word.endswith("man"):
        return (word[:-2] + "en",)
    if word.endswith(("s", "x", "z", "ch", "sh")):
        return word + "es", word + "ez"
    if word.endswith("y") and word[-2] not in "aeiou":
        return word + "s", word[:-1] + "ies", word[:-1] + "iez"
    return (word + "s", word + "es") if word.endswith("o") else (word + "s", word + "z")
