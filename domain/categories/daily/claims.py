"""Bench's words, each held by whoever gave it first."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import NamedTuple
from uuid import UUID

import sqlalchemy as sa

from adapters.columns import table_of
from adapters.transaction import Transaction
from domain.categories.daily.boards import lock_day
from domain.categories.daily.tables import ClaimedFormRow, ClaimRow
from domain.categories.judge.verdicts import Verdict
from domain.categories.kinds import answer_forms
from domain.categories.rules.adding_words import AddedWord
from domain.categories.runner.play import PlayRoom
from domain.common.refusals import Code, Refusal

BENCH = "bench"

claims = table_of(ClaimRow)
claimed_forms = table_of(ClaimedFormRow)


class Claim(NamedTuple):
    day: date
    number: int
    player_id: UUID
    word: str


class Claims:
    def check(self, tx: Transaction, room: PlayRoom, move: AddedWord) -> None:
        _check_free(tx, room.game.dealt_on, answer_forms(move.word, room.game.state.category))

    def record(self, tx: Transaction, room: PlayRoom, verdicts: Sequence[Verdict]) -> None:
        [verdict], day = verdicts, room.game.dealt_on
        if not verdict.accepted:
            return
        [word] = verdict.words
        spellings = answer_forms(word, verdict.category)
        lock_day(tx, BENCH, day)
        _check_free(tx, day, spellings)
        claim = Claim(day, claim_counts(tx, [day]).get(day, 0) + 1, room.seats[0], word)
        tx.run(claims.insert(), claim._asdict())
        rows = [{"day": day, "form": form, "word": word} for form in spellings]
        tx.run(claimed_forms.insert(), rows)
        tx.announce(bench_topic(day))


def bench_topic(day: date) -> str:
    return f"bench:{day}"


def claim_counts(tx: Transaction, days: Collection[date]) -> dict[date, int]:
    last = sa.select(sa.func.max(claims.c.number))
    return {day: tx.run(last.where(claims.c.day == day)).scalar() or 0 for day in days}


def claims_after(tx: Transaction, day: date, number: int, limit: int | None = None) -> list[Claim]:
    later = claims.select().where(claims.c.day == day, claims.c.number > number)
    return [Claim(*row) for row in tx.run(later.order_by(claims.c.number).limit(limit))]


def claims_following(
    tx: Transaction, places: Collection[tuple[date, int]]
) -> dict[tuple[date, int], list[Claim]]:
    """Subscribers who have kept up all ask from one place, and so share one statement."""
    return {place: claims_after(tx, *place) for place in places}


def _check_free(tx: Transaction, day: date, spellings: Collection[str]) -> None:
    held = sa.select(claimed_forms.c.word).where(
        claimed_forms.c.day == day, claimed_forms.c.form.in_(spellings)
    )
    if taken := tx.run(held).scalar():
        raise Refusal(Code.ALREADY_CLAIMED, '"{word}" has been claimed.', field="word", word=taken)
