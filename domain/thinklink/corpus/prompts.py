"""Looking prompts up. Nothing here gives away an answer."""

from dataclasses import dataclass

import sqlalchemy as sa
from sqlmodel import col

from adapters.columns import table_of
from adapters.transaction import Transaction
from domain.thinklink.corpus.snapshots import prompts
from domain.thinklink.corpus.tables import BundleOff, FormerText
from domain.thinklink.packs.tables import MAIN_PACK_ID, Pack
from domain.words.phrases import CLOSING_PUNCTUATION, straighten


@dataclass(frozen=True)
class PromptCard:
    id: int
    text: str
    category: str | None


former_texts = table_of(FormerText)

_CARDS = sa.select(prompts.c.prompt_id, prompts.c.text, prompts.c.category)
IS_DEALT = prompts.c.snapshot_id.is_not(None) & ~prompts.c.is_off
IS_PUBLIC = prompts.c.pack_id.in_(
    sa.select(col(Pack.pack_id))
    .where(col(Pack.pack_id) == prompts.c.pack_id, col(Pack.is_public))
    .correlate(prompts)
)
IN_MAIN_PACK = prompts.c.pack_id == MAIN_PACK_ID

DRAW_KEYS = 2**31
_GOLDEN_STEP = 1_327_217_885  # DRAW_KEYS over the golden ratio


def draw_key(prompt_id: int) -> int:
    """Any run of ids is spread evenly, so a random key draws fairly from a pack or a category."""
    return prompt_id * _GOLDEN_STEP % DRAW_KEYS


def prompt_key(text: str) -> str:
    """Two prompts are the same prompt when these are equal."""
    return straighten(text).casefold().rstrip(CLOSING_PUNCTUATION)


def known_as(key: str) -> sa.ColumnElement[bool]:
    """The prompts that have this key, or had it before an edit. A pack has one at most."""
    edited = sa.select(former_texts.c.prompt_id).where(former_texts.c.text_key == key)
    return (prompts.c.text_key == key) | prompts.c.prompt_id.in_(edited)


def every_key(tx: Transaction, which: sa.ColumnElement[bool]) -> dict[str, int]:
    """The ids of these prompts, which are of one pack, by each key that they have or had."""
    now = sa.select(prompts.c.text_key, prompts.c.prompt_id).where(which)
    before = sa.select(former_texts.c.text_key, prompts.c.prompt_id).join_from(
        former_texts, prompts
    )
    return dict(tx.run(sa.union_all(now, before.where(which))).all())


def lock_catalog(tx: Transaction) -> None:
    """For whatever adds a prompt, changes a text or turns the bundle off. It comes first."""
    tx.lock_name("prompt catalog")


def is_bundle_off(tx: Transaction) -> bool:
    return tx.run(table_of(BundleOff).select()).first() is not None


def count_report(tx: Transaction, prompt_id: int) -> None:
    """Once for each report of a verdict on this prompt, in the transaction that stores it."""
    reported = prompts.update().where(prompts.c.prompt_id == prompt_id)
    tx.run(reported.values(reports=prompts.c.reports + 1))


def find_prompt(
    tx: Transaction, prompt_id: int, *, for_operator: bool = False
) -> PromptCard | None:
    found = _CARDS.where(prompts.c.prompt_id == prompt_id, sa.true() if for_operator else IS_PUBLIC)
    row = tx.run(found).first()
    return PromptCard(*row) if row else None


def search_prompts(
    tx: Transaction, search: str, after: int, limit: int, *, for_operator: bool = False
) -> list[PromptCard]:
    if "\0" in search:  # no prompt has one, and PostgreSQL cannot even be asked
        return []
    matching = _CARDS.where(
        sa.true() if for_operator else IS_PUBLIC & ~(prompts.c.is_retired | prompts.c.is_off),
        prompts.c.prompt_id > sa.literal(after, sa.BigInteger),
        prompts.c.text_key.contains(prompt_key(search), autoescape=True),
    )
    return [PromptCard(*row) for row in tx.run(matching.order_by(prompts.c.prompt_id).limit(limit))]


def can_deal(tx: Transaction) -> bool:
    """In any pack."""
    return bool(tx.run(sa.select(sa.exists().where(IS_DEALT))).scalar())


def count_prompts(tx: Transaction) -> tuple[int, int]:
    """All of them, and those that can be dealt."""
    total, dealt = tx.run(sa.select(sa.func.count(), sa.func.count(sa.case((IS_DEALT, 1))))).one()
    return total, dealt


def stored_models(tx: Transaction) -> set[str]:
    return set(tx.run(sa.select(prompts.c.embedding_model).distinct()).scalars())
