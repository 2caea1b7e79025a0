"""Operators' rulings, which stand above the decks and every model."""

from collections.abc import Iterable, Mapping, Sequence

from adapters.columns import table_of
from adapters.transaction import Transaction
from domain.categories.decks.deck import Deck
from domain.categories.judge.tables import OverrulingRow
from domain.categories.wording import name_key, nouns, spelling

OPERATOR = "operator"  # in place of a model's name

Overrulings = Mapping[str, Mapping[str, bool]]  # by a category's key, and then by spelling

overrulings = table_of(OverrulingRow)


def ruling_key(category: str, word: str) -> tuple[str, str]:
    return name_key(category), spelling(word)


def overrule(tx: Transaction, category: str, word: str, *, fits: bool) -> None:
    category, word = ruling_key(category, word)
    upsert = tx.insert(overrulings).on_conflict_do_update(
        index_elements=list(overrulings.primary_key), set_={"fits": fits}
    )
    tx.run(upsert, {"category": category, "word": word, "fits": fits})


def keys_of(category: str, deck: Deck) -> list[str]:
    """Of each name that the decks know the category by, from the one that was given."""
    known = deck.named(category)
    return [name_key(name) for name in (category, *((known.name, *known.aliases) if known else ()))]


def overrulings_for(tx: Transaction, keys: Iterable[str]) -> Overrulings:
    found: dict[str, dict[str, bool]] = {}
    about = overrulings.select().where(overrulings.c.category.in_(set(keys)))
    for row in tx.run(about.order_by(overrulings.c.word)):
        found.setdefault(row.category, {})[row.word] = row.fits
    return found


def ruling_on(rulings: Overrulings, keys: Sequence[str], word: str) -> bool | None:
    """A ruling covers the singular and the plural, unless each has its own."""
    for ruled in (rulings[key] for key in keys if key in rulings):
        alike = (fits for other, fits in ruled.items() if nouns(other) & nouns(word))
        if (fits := ruled.get(spelling(word), next(alike, None))) is not None:
            return fits
    return None
