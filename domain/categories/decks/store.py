"""The bundled decks together with what operators and the generator have added."""

import asyncio

import sqlalchemy as sa

from adapters.columns import table_of
from adapters.database import Database
from adapters.transaction import Transaction
from domain.categories.decks.deck import Category, Deck, Pair
from domain.categories.decks.files import bundled_deck
from domain.categories.decks.tables import CardRow, EditionRow, Kind

cards = table_of(CardRow)
editions = table_of(EditionRow)


class DeckStore:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._held: tuple[int, Deck] | None = None
        self._reading = asyncio.Lock()

    async def deck(self) -> Deck:
        edition = await self._db.read(edition_of)
        async with self._reading:
            if self._held is None or self._held[0] != edition:
                self._held = edition, await self._db.read(_read_deck)
            return self._held[1]


def edition_of(tx: Transaction) -> int:
    return tx.run(sa.select(editions.c.number)).scalar() or 0


def card_row(kind: Kind, key: str, card: Category | Pair) -> dict[str, str]:
    return {"kind": kind, "key": key, "document": card.model_dump_json()}


def put_cards(tx: Transaction, rows: list[dict[str, str]]) -> None:
    """Call `note_change` first."""
    insert = tx.insert(cards)
    document = {"document": insert.excluded.document}
    tx.run(
        insert.on_conflict_do_update(index_elements=list(cards.primary_key), set_=document), rows
    )


def note_change(tx: Transaction) -> None:
    """Also keeps other writers of cards waiting until this transaction ends."""
    tx.add_to(editions.c.number, [{"edition_id": 1, "number": 1}])


def stored_categories(tx: Transaction, kind: Kind) -> list[Category]:
    return list(map(Category.model_validate_json, _documents(tx, kind)))


def stored_pairs(tx: Transaction) -> list[Pair]:
    return list(map(Pair.model_validate_json, _documents(tx, Kind.PAIR)))


def _documents(tx: Transaction, kind: Kind) -> list[str]:
    of_kind = sa.select(cards.c.document).where(cards.c.kind == kind).order_by(cards.c.key)
    return list(tx.run(of_kind).scalars())


def is_bundle_off(tx: Transaction) -> bool:
    return bool(tx.run(sa.select(editions.c.is_bundle_off)).scalar())


def switch_bundle(tx: Transaction, *, on: bool) -> None:
    note_change(tx)
    tx.run(editions.update().values(is_bundle_off=not on))


def added_deck(tx: Transaction) -> Deck:
    return Deck(_added_categories(tx), stored_pairs(tx))


def _added_categories(tx: Transaction) -> list[Category]:
    return stored_categories(tx, Kind.GENERATED) + stored_categories(tx, Kind.CATEGORY)


def _read_deck(tx: Transaction) -> Deck:
    bundled, added, pairs = bundled_deck(), _added_categories(tx), stored_pairs(tx)
    if not (added or pairs):
        return bundled
    # Turned off, the bundle still judges, or today's boards would lose their solutions.
    base = Deck(()) if is_bundle_off(tx) else bundled.dealt
    dealt = Deck([*base.categories, *added], [*base.pairs, *pairs])
    return Deck([*bundled.categories, *added], [*bundled.pairs, *pairs], dealt)
