"""Operators' rulings, which stand above the decks and every model."""

from collections.abc import Mapping, Sequence

from adapters.columns import table_of
from adapters.transaction import Transaction
from domain.categories.judge.tables import OverrulingRow
from domain.categories.judge.verdicts import Question
from domain.categories.wording import name_key, spelling

OPERATOR = "operator"  # in place of a model's name

Overrulings = Mapping[tuple[str, str], bool]

overrulings = table_of(OverrulingRow)


def ruling_key(category: str, word: str) -> tuple[str, str]:
    return name_key(category), spelling(word)


def overrule(tx: Transaction, category: str, word: str, *, fits: bool) -> None:
    category, word = ruling_key(category, word)
    upsert = tx.insert(overrulings).on_conflict_do_update(
        index_elements=list(overrulings.primary_key), set_={"fits": fits}
    )
    tx.run(upsert, {"category": category, "word": word, "fits": fits})


def overrulings_for(tx: Transaction, questions: Sequence[Question]) -> Overrulings:
    about = overrulings.c.category.in_({name_key(each.category) for each in questions})
    return {(row.category, row.word): row.fits for row in tx.run(overrulings.select().where(about))}
