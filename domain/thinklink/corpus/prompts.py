"""Looking prompts up. Nothing here gives away an answer."""

from dataclasses import dataclass

import sqlalchemy as sa

from adapters.transaction import Transaction
from domain.thinklink.corpus.snapshots import prompts
from domain.words.phrases import CLOSING_PUNCTUATION, straighten


@dataclass(frozen=True)
class PromptCard:
    id: int
    text: str
    category: str | None


_CARDS = sa.select(prompts.c.prompt_id, prompts.c.text, prompts.c.category)
IS_DEALT = prompts.c.snapshot_id.is_not(None)


def prompt_key(text: str) -> str:
    """Two prompts are the same prompt when these are equal."""
    return straighten(text).casefold().rstrip(CLOSING_PUNCTUATION)


def find_prompt(tx: Transaction, prompt_id: int) -> PromptCard | None:
    row = tx.run(_CARDS.where(prompts.c.prompt_id == prompt_id)).first()
    return PromptCard(*row) if row else None


def search_prompts(
    tx: Transaction, search: str, after: int, limit: int, *, with_retired: bool = False
) -> list[PromptCard]:
    if "\0" in search:  # no prompt has one, and PostgreSQL cannot even be asked
        return []
    matching = _CARDS.where(
        sa.true() if with_retired else ~prompts.c.is_retired,
        prompts.c.prompt_id > sa.literal(after, sa.BigInteger),
        prompts.c.text_key.contains(prompt_key(search), autoescape=True),
    )
    return [PromptCard(*row) for row in tx.run(matching.order_by(prompts.c.prompt_id).limit(limit))]


def can_deal(tx: Transaction) -> bool:
    return bool(tx.run(sa.select(sa.exists().where(IS_DEALT))).scalar())


def count_prompts(tx: Transaction) -> tuple[int, int]:
    """All of them, and those that can be dealt."""
    total, dealt = tx.run(sa.select(sa.func.count(), sa.func.count(prompts.c.snapshot_id))).one()
    return total, dealt


def stored_models(tx: Transaction) -> set[str]:
    return set(tx.run(sa.select(prompts.c.embedding_model).distinct()).scalars())
