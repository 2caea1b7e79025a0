"""Decks as CSV: a file of categories, or a file of Bridge pairs."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from pathlib import Path

from adapters.spreadsheet import Row, read_sheet
from domain.categories.decks.deck import Category, Deck, Pair
from domain.categories.judging.triviality import TOO_BROAD, flaw_in, is_catch_all
from domain.categories.wording import names, read_category, read_word
from domain.imports import Place, Remarks
from domain.refusals import Code, Refusal

_WANTED = "the columns category and words, or first, second and answers"


@dataclass
class Cards:
    categories: list[tuple[Place, Category]] = field(default_factory=list)
    pairs: list[tuple[Place, Pair]] = field(default_factory=list)


def bundled_files() -> list[Path]:
    return sorted(Path(str(files("seeds") / "decks")).glob("*.csv"))


@cache
def bundled_deck() -> Deck:
    cards = read_cards(bundled_files(), Remarks())
    return Deck((each for _, each in cards.categories), (each for _, each in cards.pairs))


def read_cards(paths: Iterable[Path], remarks: Remarks) -> Cards:
    cards = Cards()
    for path in paths:
        sheet = read_sheet(path, _is_header, _WANTED)
        for row in sheet.rows:
            place = Place(str(path), row.line)
            try:
                if "category" in sheet.columns:
                    cards.categories.append((place, _category(row, place, remarks)))
                else:
                    cards.pairs.append((place, _pair(row, place, remarks)))
            except Refusal as refusal:
                remarks.refuse(place, ", ".join(filter(None, row.cells.values())), refusal.message)
    return cards


def _is_header(columns: list[str]) -> bool:
    return {"category", "words"} <= set(columns) or {"first", "second", "answers"} <= set(columns)


def _category(row: Row, place: Place, remarks: Remarks) -> Category:
    name = _fair_name(row.cells["category"])
    return Category(
        name=name,
        theme=row.cells.get("theme", "").lower(),
        aliases=tuple(map(_fair_name, _listed(row.cells.get("also_called", "")))),
        words=tuple(_words(row.cells["words"], [name], place, remarks)),
        near_misses=tuple(_words(row.cells.get("near_misses", ""), [], place, remarks)),
    )


def _pair(row: Row, place: Place, remarks: Remarks) -> Pair:
    first, second = _fair_name(row.cells["first"]), _fair_name(row.cells["second"])
    if answers := tuple(_words(row.cells["answers"], [first, second], place, remarks)):
        return Pair(first=first, second=second, answers=answers)
    raise Refusal(Code.INVALID_INPUT, "A pair needs an answer.")


def _fair_name(typed: str) -> str:
    """One that a player could win with, so that every board has a solution."""
    name = read_category(typed)
    if flaw := TOO_BROAD if is_catch_all(name) else flaw_in(name):
        raise Refusal(Code.INVALID_INPUT, f'"{name}": {flaw}')
    return name


def _words(cell: str, categories: list[str], place: Place, remarks: Remarks) -> Iterator[str]:
    for typed in _listed(cell):
        try:
            word = read_word(typed)
        except Refusal as refusal:
            remarks.refuse(place, typed, refusal.message)
            continue
        if any(names(category, word) for category in categories):
            remarks.refuse(place, typed, "Its category names it.")
        else:
            yield word


def _listed(cell: str) -> list[str]:
    return [item.strip() for item in re.split(r"[;,|\n]", cell) if item.strip()]
