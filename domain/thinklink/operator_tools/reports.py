"""Verdicts that players say were wrong."""

from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

import sqlalchemy as sa

from adapters.columns import table_of
from adapters.transaction import Transaction
from domain.common import limits
from domain.common.refusals import Code, Refusal, not_found
from domain.thinklink import webhook_events
from domain.thinklink.corpus.prompts import count_report
from domain.thinklink.corpus.snapshots import prompts
from domain.thinklink.rounds.round import Outcome
from domain.thinklink.rounds.store import find_round, rounds
from domain.thinklink.rounds.tables import ReportRow
from domain.thinklink.services import ThinkLink
from domain.words.phrases import straighten

MAX_COMMENT = 500

reports = table_of(ReportRow)


@dataclass(frozen=True)
class ReportedGuess:
    created_at: datetime
    prompt_id: int
    prompt: str
    text: str
    outcome: Outcome | None  # None for a text that was refused
    matched_answer: str | None
    comment: str


async def report_guess(
    game: ThinkLink, player_id: UUID, round_id: UUID, text: str, comment: str
) -> None:
    await game.limiter.spend(limits.REPORTS, player_id)
    text = _printable("text", text, 1, game.rules.max_length)
    comment = _printable("comment", comment, 0, MAX_COMMENT)
    await game.db.write(_store, game, player_id, round_id, text, comment)


def list_reports(tx: Transaction, limit: int) -> list[ReportedGuess]:
    """Newest first."""
    newest = (
        sa.select(
            reports.c.created_at,
            prompts.c.prompt_id,
            prompts.c.text,
            reports.c.text,
            reports.c.outcome,
            reports.c.matched_answer,
            reports.c.comment,
        )
        .select_from(reports.join(rounds).join(prompts))
        .order_by(reports.c.report_id.desc())
    )
    return [ReportedGuess(*row) for row in tx.run(newest.limit(limit))]


def _store(
    tx: Transaction, game: ThinkLink, player_id: UUID, round_id: UUID, text: str, comment: str
) -> None:
    round_ = find_round(tx, game, player_id, round_id)
    if round_ is None:
        raise not_found("round", "round_id")
    guess = next((each for each in round_.guesses if each.text.casefold() == text.casefold()), None)
    is_new = tx.insert_if_new(
        reports,
        round_id=round_id,
        text=guess.text if guess else text,
        outcome=guess.outcome if guess else None,
        matched_answer=guess.match.text if guess and guess.match else None,
        comment=comment,
        created_at=tx.now(),
    )
    if is_new:
        webhook_events.report_filed(tx, player_id, round_id)
        count_report(tx, round_.prompt.id)


def _printable(field: str, typed: str, least: int, most: int) -> str:
    text = "".join(filter(str.isprintable, straighten(typed)))
    if not least <= len(text) <= most:
        raise Refusal(
            Code.LENGTH,
            "The {part} has {least} to {most} characters.",
            reason="REPORT",
            field=field,
            part=field,
            least=least,
            most=most,
        )
    return text
