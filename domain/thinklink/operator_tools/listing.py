"""Prompts with how they have played. It reads their totals, and never a round."""

from dataclasses import dataclass
from enum import StrEnum

import sqlalchemy as sa

from adapters.errors import OperatorError
from adapters.transaction import Transaction
from domain.thinklink.corpus.prompts import prompt_key
from domain.thinklink.corpus.snapshots import prompts
from domain.thinklink.packs.store import get_pack_named, packs

Place = tuple[float, int]  # in a sorted list

_UNPLAYED = 1e18  # has no means, and goes last either way


class Order(StrEnum):
    PLAYS = "plays"
    COVERAGE = "coverage"
    STRIKES = "strikes"
    REPORTS = "reports"


@dataclass(frozen=True)
class PromptSummary:
    id: int
    text: str
    pack: str
    category: str | None
    state: str
    plays: int
    mean_coverage: float | None
    mean_strikes: float | None
    reports: int


_PLAYS = sa.cast(sa.func.nullif(prompts.c.plays, 0), sa.Float)
_MEASURES = {
    Order.PLAYS: prompts.c.plays,
    Order.COVERAGE: prompts.c.total_coverage / _PLAYS,
    Order.STRIKES: sa.cast(prompts.c.total_strikes, sa.Float) / _PLAYS,
    Order.REPORTS: prompts.c.reports,
}
_STATE = sa.case(
    (prompts.c.is_retired, "retired"),
    (prompts.c.is_off, "turned off"),
    (prompts.c.snapshot_id.is_(None), "too few ideas"),
    else_="dealt",
)
_PACK = sa.select(packs.c.name).filter_by(pack_id=prompts.c.pack_id).scalar_subquery()
_SUMMARY = (
    prompts.c.prompt_id,
    prompts.c.text,
    _PACK,
    prompts.c.category,
    _STATE,
    *_MEASURES.values(),
)


def summarize(tx: Transaction, prompt_id: int) -> PromptSummary:
    if row := tx.run(sa.select(*_SUMMARY).where(prompts.c.prompt_id == prompt_id)).first():
        return PromptSummary(*row)
    raise OperatorError(f"There is no prompt {prompt_id}.")


def list_prompts(
    tx: Transaction,
    search: str,
    order: Order,
    after: Place | None,
    limit: int,
    pack: str | None,
    *,
    ascending: bool,
) -> list[tuple[Place, PromptSummary]]:
    if not (words := prompt_key(search)).isprintable():
        return []
    measure = sa.cast(_MEASURES[order], sa.Float)
    rank = sa.func.coalesce(measure if ascending else -measure, _UNPLAYED)
    page = sa.select(rank, *_SUMMARY).where(
        prompts.c.text_key.contains(words, autoescape=True),
        sa.true() if pack is None else prompts.c.pack_id == get_pack_named(tx, pack).pack_id,
        sa.true() if after is None else sa.tuple_(rank, prompts.c.prompt_id) > after,
    )
    rows = tx.run(page.order_by(rank, prompts.c.prompt_id).limit(limit))
    return [((row[0], row.prompt_id), PromptSummary(*row[1:])) for row in rows]
