"""Decks as CSV: a file of categories, or a file of Bridge pairs."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from importlib.resources import files
from pathlib import Path

from adapters.spreadsheet import AS_SAVED, FileOptions, Sheet, read_sheets
from domain.categories.decks.columns import cells_of, layout_of
from domain.categories.decks.deck import Category, Deck, Pair
from domain.categories.triviality import flaw_in
from domain.categories.wording import (
    LONGEST_CATEGORY,
    name_key,
    read_category,
    read_word,
    spells_out,
)
from domain.common.import_notes import ImportNotes, Place
from domain.common.import_sheets import usable_sheets
from domain.common.refusals import Code, Refusal
from domain.words.phrases import CLOSING_PUNCTUATION, straighten

_WANTED = (
    "the columns category and words, or first, second and answers. Name other columns with "
    "--column category=HEADING --column words=HEADING, or give a missing header with --header"
)
_BETWEEN_ITEMS = re.compile(r"(?:[;|\t\r\n\u2022]|(?<!\d),|,(?!\d{3}\b))(?: *and )?")  # not 1,000
_MARKUP = re.compile(r"[*<>`]")
_NEVER_DEALT = "less_obvious.csv"  # right when a player gives them, but unfair on a board


@dataclass
class Cards:
    """One for each row, so a category may come many times."""

    categories: list[tuple[Place, Category]] = field(default_factory=list)
    pairs: list[tuple[Place, Pair]] = field(default_factory=list)


def bundled_files() -> list[Path]:
    return sorted(Path(str(files("seeds") / "decks")).glob("*.csv"))


@cache
def bundled_deck() -> Deck:
    cards = read_cards(bundled_files(), ImportNotes())
    pairs = [each for _, each in cards.pairs]
    dealt = [each for place, each in cards.categories if Path(place.file).name != _NEVER_DEALT]
    # The dealt ones first, so that they keep their order.
    return Deck([*dealt, *(each for _, each in cards.categories)], pairs, Deck(dealt, pairs))


def read_cards(paths: Iterable[Path], notes: ImportNotes, options: FileOptions = AS_SAVED) -> Cards:
    """Raises for a file that cannot be read. Bad rows and words go in the notes."""
    cards = Cards()
    for path in paths:
        sheets = read_sheets(path, lambda headers: bool(layout_of(headers)), options)
        for sheet in usable_sheets(sheets, _WANTED, notes):
            _read_sheet(sheet, cards, notes)
    return cards


def _read_sheet(sheet: Sheet, cards: Cards, notes: ImportNotes) -> None:
    layout = layout_of(sheet.columns)
    used = [header for header in sheet.columns if any(header in each for each in layout.values())]
    for header, heading in sheet.headings.items():
        if header not in used:
            reason = f"This column was ignored. Known: {', '.join(layout)}."
            notes.warn(Place(sheet.name, sheet.header_line), heading, reason)
    read = _pair if "first" in layout else _CategoryReader().read
    for row in sheet.rows:
        place = Place(sheet.name, row.line)
        try:
            card = read(cells_of(row, layout), row.surplus, place, notes)
        except Refusal as refusal:
            text = ", ".join(filter(None, [*map(row.cells.get, used), *row.surplus]))
            notes.refuse(place, text, refusal.message)
            continue
        if isinstance(card, Pair):
            cards.pairs.append((place, card))
        else:
            cards.categories.append((place, card))


class _CategoryReader:
    """A sheet with one word a row often names each category once, in a merged cell."""

    def __init__(self) -> None:
        self._above = ""
        self._has_warned = False

    def read(
        self, cells: dict[str, str], surplus: list[str], place: Place, notes: ImportNotes
    ) -> Category:
        if cells["category"]:
            self._above, self._has_warned = cells["category"], False
        _check_surplus(surplus)
        name = _fair_name(cells["category"] or self._carried_down(cells, place, notes))
        return Category(
            name=name,
            theme=_theme(cells["theme"]),
            aliases=tuple(_items(cells["also called"], _fair_name, place, notes)),
            words=tuple(_items(cells["words"], partial(_member, [name]), place, notes)),
            near_misses=tuple(_items(cells["near misses"], read_word, place, notes)),
        )

    def _carried_down(self, cells: dict[str, str], place: Place, notes: ImportNotes) -> str:
        counts = [len(_listed(cells[column])) for column in ("words", "near misses")]
        # A whole list is more likely a category whose name was forgotten.
        if not self._above or cells["also called"] or max(counts) != 1:
            self._above = ""
            raise _bad("The category is missing.")
        if not self._has_warned:
            reason = "Words with no category, from here to the next one, were taken as its."
            notes.warn(place, self._above, reason)
            self._has_warned = True
        return self._above


def _pair(cells: dict[str, str], surplus: list[str], place: Place, notes: ImportNotes) -> Pair:
    _check_surplus(surplus)
    if not (cells["first"] and cells["second"]):
        raise _bad("A pair needs both of its categories, on every row.")
    first, second = _fair_name(cells["first"]), _fair_name(cells["second"])
    if name_key(first) == name_key(second):
        raise _bad("A pair needs two different categories.")
    answers = tuple(_items(cells["answers"], partial(_member, [first, second]), place, notes))
    return Pair(first=first, second=second, answers=answers)


def _check_surplus(surplus: list[str]) -> None:
    """The whole row is in doubt, since words that spill push others under near misses."""
    if surplus:
        raise _bad(f"{surplus[0][:40]!r} has no column. Put a list in one cell, in quotes.")


def _fair_name(typed: str) -> str:
    """One that a player could win with, so that every board has a solution."""
    name = read_category(typed)
    if markup := _MARKUP.search(name):
        raise _bad(f"Leave out {markup[0]!r}: players would see it.")
    if flaw := flaw_in(name):
        raise flaw
    return name


def _theme(typed: str) -> str:
    theme = straighten(typed).lower().rstrip(CLOSING_PUNCTUATION)
    if len(theme) > LONGEST_CATEGORY or not theme.isprintable():
        raise _bad(f"A theme is plain text of up to {LONGEST_CATEGORY} characters.")
    return theme


def _member(categories: list[str], typed: str) -> str:
    word = read_word(typed)
    if any(spells_out(category, word) for category in categories):
        raise _bad("Its category names it.")
    return word


def _items(
    cell: str, read: Callable[[str], str], place: Place, notes: ImportNotes
) -> Iterator[str]:
    for typed in _listed(cell):
        try:
            yield read(typed)
        except Refusal as refusal:
            notes.refuse(place, typed, refusal.message)


def _listed(cell: str) -> list[str]:
    return [item.strip() for item in _BETWEEN_ITEMS.split(cell) if item.strip()]


def _bad(reason: str) -> Refusal:
    return Refusal(Code.INVALID_INPUT, reason)
