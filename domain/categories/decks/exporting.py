"""Writes decks in the layouts that an import reads."""

from collections.abc import Sequence
from pathlib import Path

from adapters.errors import OperatorError
from adapters.spreadsheet import writing_sheet
from adapters.transaction import Transaction
from domain.categories.decks.columns import CATEGORY_COLUMNS, PAIR_COLUMNS
from domain.categories.decks.deck import Deck
from domain.categories.decks.files import bundled_deck
from domain.categories.decks.store import stored_categories, stored_pairs
from domain.categories.decks.tables import Kind


def export_categories(tx: Transaction, path: Path, *, bundled: bool) -> int:
    added = stored_categories(tx, Kind.GENERATED) + stored_categories(tx, Kind.CATEGORY)
    deck = Deck([*(bundled_deck().categories if bundled else ()), *added])
    rows = [
        (each.theme, each.name, *map("; ".join, (each.aliases, each.words, each.near_misses)))
        for each in deck.categories
    ]
    return _write(path, CATEGORY_COLUMNS, rows)


def export_pairs(tx: Transaction, path: Path, *, bundled: bool) -> int:
    deck = Deck((), [*(bundled_deck().pairs if bundled else ()), *stored_pairs(tx)])
    rows = [(each.first, each.second, "; ".join(each.answers)) for each in deck.pairs]
    return _write(path, PAIR_COLUMNS, rows)


def _write(path: Path, columns: Sequence[str], rows: Sequence[Sequence[str]]) -> int:
    if not rows:  # most likely the wrong database, and the file may be the only good copy
        raise OperatorError("None were imported, so nothing was written. --all adds the bundled.")
    with writing_sheet(path, columns) as write:
        write(rows)
    return len(rows)
