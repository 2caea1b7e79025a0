"""A model-written table of categories and words, which the local judge learns from and consults."""

import csv
from collections.abc import Hashable
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from domain.categories.judge.local.blanks import blank_in
from domain.categories.wording import name_key, nouns, spoken

EXAMPLES_FILE = "judge_examples.csv"  # in seeds/


class Row(NamedTuple):
    category: str
    members: tuple[str, ...]
    others: tuple[str, ...]  # known not to fit
    are_synonyms: bool  # so that each member is another name for the category


@cache
def example_rows() -> list[Row]:
    with (files("seeds") / EXAMPLES_FILE).open(encoding="utf-8") as file:
        return [
            Row(
                row["category"],
                _words(row["fit"]),
                _words(row["do not fit"]),
                bool(row["synonyms"]),
            )
            for row in csv.DictReader(file)
        ]


def key_of(category: str) -> Hashable:
    """The same for "Birds" and "types of bird", or "___ ball" and "words before ball"."""
    return blank_in(category) or name_key(category)


def is_listed(category: str, word: str) -> bool:
    return any(key_of(row.category) == key_of(category) for row in _rows_with(word))


def other_senses(category: str, word: str) -> list[Row]:
    """The rows that list the word under other names, of which it has about one for each sense."""
    return [
        row
        for row in _rows_with(word)
        if not blank_in(row.category) and key_of(row.category) != key_of(category)
    ]


def _rows_with(word: str) -> list[Row]:
    return [row for form in sorted(nouns(word)) for row in _by_member().get(form, ())]


@cache
def _by_member() -> dict[str, list[Row]]:
    rows: dict[str, list[Row]] = {}
    for row in example_rows():
        for word in row.members:
            rows.setdefault(spoken(word), []).append(row)
    return rows


def _words(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, cell.split("; ")))
