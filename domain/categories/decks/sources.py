"""What the decks hold, kept apart by where it came from."""

from collections.abc import Iterable
from dataclasses import dataclass

from adapters.transaction import Transaction
from domain.categories.decks.deck import Category, Pair, by_name
from domain.categories.decks.files import bundled_deck
from domain.categories.decks.store import edition_of, stored_categories, stored_pairs
from domain.categories.decks.tables import Kind


@dataclass(frozen=True)
class DeckSources:
    edition: int
    base: dict[str, Category]  # bundled and generated: what an import adds to
    imported: dict[str, Category]
    imported_pairs: dict[str, Pair]

    def merged(self, key: str, card: Category) -> Category:
        """The category as it is played, with this card imported."""
        return self.base[key].joined_with(card) if key in self.base else card

    def categories_with(self, cards: dict[str, Category]) -> dict[str, Category]:
        imported = self.imported | cards
        return self.base | {key: self.merged(key, card) for key, card in imported.items()}

    def pairs_with(self, cards: dict[str, Pair]) -> dict[str, Pair]:
        return _by_key(bundled_deck().pairs) | self.imported_pairs | cards


def read_sources(tx: Transaction) -> DeckSources:
    edition = edition_of(tx)  # first, so that a change in the middle of reading shows
    base = by_name([*bundled_deck().categories, *stored_categories(tx, Kind.GENERATED)])
    imported = by_name(stored_categories(tx, Kind.CATEGORY))
    return DeckSources(edition, base, imported, _by_key(stored_pairs(tx)))


def _by_key(pairs: Iterable[Pair]) -> dict[str, Pair]:
    return {pair.key: pair for pair in pairs}
