"""Which prompt a player gets."""

from dataclasses import dataclass
from datetime import timedelta
from functools import cache
from uuid import UUID

import sqlalchemy as sa

from adapters.transaction import Row, Transaction
from domain.common.refusals import Code, Refusal, not_found
from domain.thinklink.corpus.prompts import IS_DEALT, PromptCard, can_deal
from domain.thinklink.corpus.snapshots import prompts
from domain.thinklink.rounds.store import rounds
from domain.thinklink.services import ThinkLink


@dataclass(frozen=True)
class Deal:
    prompt: PromptCard
    snapshot_id: int
    idea_count: int
    model: str


_DEALS = sa.select(
    prompts.c.prompt_id,
    prompts.c.text,
    prompts.c.category,
    prompts.c.snapshot_id,
    prompts.c.idea_count,
    prompts.c.embedding_model,
).where(IS_DEALT)


def deal_fresh(
    tx: Transaction, game: ThinkLink, *player_ids: UUID, preferred: int | None = None
) -> Deal:
    """A prompt that none of the players has met lately, and if possible ever."""
    parameters = {
        "players": player_ids,
        "since": tx.now() - timedelta(days=game.rules.fresh_days),
        "draw": game.random.random(),
        "preferred": preferred,
    }
    if row := tx.run(_fresh_prompt(), parameters).first():
        return _deal(row)
    if not can_deal(tx):
        raise Refusal(
            Code.NO_FRESH_PROMPT, "This server has no prompts to deal yet.", reason="NO_PROMPTS"
        )
    raise Refusal(
        Code.NO_FRESH_PROMPT,
        "Every prompt was played in the last {days} days. "
        "Practice is free on any whose board you have seen.",
        days=game.rules.fresh_days,
    )


def deal_prompt(tx: Transaction, prompt_id: int) -> Deal | None:
    row = tx.run(_DEALS.where(prompts.c.prompt_id == prompt_id)).first()
    return _deal(row) if row else None


def deal_practice(tx: Transaction, game: ThinkLink, player_id: UUID, prompt_id: int) -> Deal:
    deal = deal_prompt(tx, prompt_id)
    if deal is None:
        raise not_found("prompt in play", "practice_prompt_id")
    finished = sa.exists().where(
        rounds.c.player_id == player_id,
        rounds.c.prompt_id == prompt_id,
        rounds.c.shows_board,
    )
    if not game.settings.open_practice and not tx.run(sa.select(finished)).scalar():
        raise Refusal(
            Code.PRACTICE_LOCKED,
            "Practice reveals the board, so it opens once a round has shown you this one.",
            field="practice_prompt_id",
        )
    return deal


@cache
def _fresh_prompt() -> sa.Executable:
    """Walks the ids from a random one, so that its cost does not grow with the prompts."""
    candidate = prompts.alias("candidate")
    played = sa.exists().where(
        rounds.c.player_id.in_(sa.bindparam("players", expanding=True)),
        rounds.c.prompt_id == candidate.c.prompt_id,
    )
    played_lately = played.where(rounds.c.created_at > sa.bindparam("since"))
    last_id = sa.select(sa.func.max(prompts.c.prompt_id)).correlate(None).scalar_subquery()
    # PostgreSQL rounds this where SQLite truncates, and wrapping round evens the two out.
    drawn = sa.cast(last_id * sa.bindparam("draw", type_=sa.Float), sa.Integer)
    start = sa.func.coalesce(sa.bindparam("preferred", type_=sa.Integer) - 1, drawn)
    in_order_of_preference = (
        sa.select(candidate.c.prompt_id)
        .where(candidate.c.snapshot_id.is_not(None), ~candidate.c.is_off, ~met, side)
        .order_by(candidate.c.prompt_id)
        .limit(1)
        .scalar_subquery()
        for met in (played, played_lately)
        for side in (candidate.c.prompt_id > start, candidate.c.prompt_id <= start)
    )
    return _DEALS.where(prompts.c.prompt_id == sa.func.coalesce(*in_order_of_preference))


def _deal(row: Row) -> Deal:
    return Deal(
        PromptCard(row.prompt_id, row.text, row.category),
        row.snapshot_id,
        row.idea_count,
        row.embedding_model,
    )
