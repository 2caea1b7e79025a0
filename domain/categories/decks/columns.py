"""What the columns of a deck file may be called."""

import re
from collections.abc import Collection

from adapters.spreadsheet import Row

CATEGORY_COLUMNS = ("theme", "category", "also called", "words", "near misses")
PAIR_COLUMNS = ("first", "second", "answers")
ROLES = tuple(column.replace(" ", "_") for column in (*CATEGORY_COLUMNS, *PAIR_COLUMNS))

# The headers that hold each column, by the column's own name.
Layout = dict[str, list[str]]

# Where a file has two of a column's names, the earlier one is meant.
_WORDS = (
    "words?",
    "members?",
    "items?",
    "answers?",
    "examples?",
    "word_list",
    "(term|card|tile)s?",
)
_CATEGORY_HEADERS = {
    "theme": ("themes?",),
    "category": (
        *("categor(y|ies)", "(category|group|connection)_?(name|title|label|description)"),
        *("connection", "name", "group", "topic", "title"),
    ),
    "also called": ("also_?called", "alias(es)?", "also_known_as|aka", "other_names?"),
    "words": _WORDS,
    "near misses": ("near_?miss(es)?", "misfits?", "non_?members?"),
}
_PAIR_HEADERS = {
    "first": ("first(_?category)?", "category_?[1a]"),
    "second": ("second(_?category)?", "category_?[2b]"),
    "answers": ("answers?", *_WORDS),
}
_LISTS = {"also called", "words", "near misses", "answers"}


def layout_of(headers: Collection[str]) -> Layout:
    """Empty if these are not the headers of a deck."""
    if {"prompt", "question"} & set(headers):  # a file of seeds has a category and answers too
        return {}
    pair = _matched(_PAIR_HEADERS, headers)
    if all(pair.values()):
        return pair
    category = _matched(_CATEGORY_HEADERS, headers)
    has_words = category["words"] or category["near misses"]
    return category if category["category"] and has_words else {}


def cells_of(row: Row, layout: Layout) -> dict[str, str]:
    return {
        column: ";".join(filter(None, map(row.cells.get, headers)))
        for column, headers in layout.items()
    }


def _matched(names: dict[str, tuple[str, ...]], headers: Collection[str]) -> Layout:
    def holding(column: str) -> list[str]:
        # A list may run over numbered columns: word 1, word 2.
        number = r"(_?\d+)?" if column in _LISTS else ""
        for name in names[column]:
            pattern = re.compile(rf"({name})(\(e?s\))?{number}[:*]?")
            if found := list(filter(pattern.fullmatch, headers)):
                return found if number else found[:1]
        return []

    return {column: holding(column) for column in names}
