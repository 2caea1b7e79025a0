"""Takes out what was imported or generated. Boards that were dealt from it stay as they are."""

import sqlalchemy as sa

from adapters.errors import OperatorError
from adapters.transaction import Transaction
from domain.categories.decks.deck import Pair
from domain.categories.decks.files import bundled_deck
from domain.categories.decks.store import cards, note_change
from domain.categories.decks.tables import Kind
from domain.categories.wording import name_key


def remove_category(tx: Transaction, name: str) -> bool:
    """True if a bundled one of that name remains."""
    key = name_key(name)
    is_bundled = any(name_key(each.name) == key for each in bundled_deck().categories)
    if not _delete(tx, [Kind.CATEGORY, Kind.GENERATED], key):
        raise _not_added(f'category "{name}"', is_bundled=is_bundled)
    return is_bundled


def remove_pair(tx: Transaction, first: str, second: str) -> bool:
    """True if a bundled one of those names remains."""
    key = Pair(first=first, second=second, answers=()).key
    is_bundled = any(each.key == key for each in bundled_deck().pairs)
    if not _delete(tx, [Kind.PAIR], key):
        raise _not_added(f'pair "{first} + {second}"', is_bundled=is_bundled)
    return is_bundled


def _delete(tx: Transaction, kinds: list[Kind], key: str) -> int:
    note_change(tx)
    return tx.run(sa.delete(cards).where(cards.c.kind.in_(kinds), cards.c.key == key)).rowcount


def _not_added(what: str, *, is_bundled: bool) -> OperatorError:
    if is_bundled:
        return OperatorError(f"The {what} is bundled. An import can mend it, but it stays.")
    return OperatorError(
        f"There is no {what}. `thinklink decks export` (or with `--pairs`) lists what was added."
    )
