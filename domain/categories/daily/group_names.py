"""The names that players give their Coalition groups, which anyone can read once a day closes."""

from collections.abc import Collection, Iterable
from itertools import islice

import sqlalchemy as sa

from adapters.columns import table_of
from adapters.errors import OperatorError
from adapters.transaction import Transaction
from domain.categories.daily.tables import GroupNameRow
from domain.categories.decks.deck import Deck
from domain.common.review import PlayerText

KIND = "name"
WITHHELD = "(name not shown)"

group_names = table_of(GroupNameRow)


def note_names(tx: Transaction, names: Iterable[str]) -> None:
    upsert = tx.insert(group_names).on_conflict_do_update(
        index_elements=["name"], set_={"uses": group_names.c.uses + 1}
    )
    tx.run(upsert, [{"name": name, "uses": 1} for name in sorted(set(names))])


def approved_names(tx: Transaction, names: Collection[str]) -> set[str]:
    approved = sa.select(group_names.c.name).where(
        group_names.c.name.in_(names), group_names.c.is_approved
    )
    return set(tx.run(approved).scalars())


def name_from_decks(name: str, deck: Deck) -> str | None:
    """In the decks' own words, since their look-up passes over digits and punctuation."""
    if (known := deck.named(name)) is None:
        return None
    return name if name in known.aliases else known.name


def names_to_review(tx: Transaction, deck: Deck, limit: int) -> list[PlayerText]:
    undecided = sa.select(group_names).where(group_names.c.is_approved.is_(None))
    rows = tx.run(undecided.order_by(group_names.c.uses.desc(), group_names.c.name_id)).all()
    return [
        PlayerText(f"{KIND}_{row.name_id}", row.name, row.uses, "Coalition", "a group's name")
        for row in islice((row for row in rows if not deck.named(row.name)), limit)
    ]


def decide_name(tx: Transaction, name_id: int, *, approves: bool) -> str:
    """Returns its text."""
    row = tx.get(GroupNameRow, name_id)
    if row is None:
        raise OperatorError(f"There is no {KIND}_{name_id}. `thinklink review` lists the ids.")
    row.is_approved = approves
    return row.name
