"""Rounds to and from SQL. These are the hottest statements, so they are Core and built once."""

from collections.abc import Collection
from datetime import date
from itertools import groupby
from uuid import UUID

import sqlalchemy as sa

from adapters.columns import table_of
from adapters.transaction import Row, Transaction
from domain.common import idempotency
from domain.thinklink.corpus.prompts import PromptCard
from domain.thinklink.corpus.snapshots import prompts, snapshots
from domain.thinklink.corpus.weights import Crowd
from domain.thinklink.rounds.round import BoardIdea, Guess, Match, Result, Round
from domain.thinklink.rounds.tables import GuessRow, RoundRow
from domain.thinklink.scoring import Payout
from domain.thinklink.services import ThinkLink

rounds = table_of(RoundRow)
guesses = table_of(GuessRow)

IS_OPEN = rounds.c.ended_at.is_(None)
_DERIVED = {
    "matched_clusters",
    "strikes",
    "guess_count",
    "off_topic_phrases",
    "is_tallied",
}  # no Round needs these

# One statement, so that a read without a lock never sees half of a guess.
_WITH_GUESSES = (
    sa.select(
        *(column for column in rounds.c if column.name not in _DERIVED),
        sa.func.coalesce(
            sa.select(snapshots.c.prompt_text)
            .where(snapshots.c.snapshot_id == rounds.c.snapshot_id)
            .scalar_subquery(),
            prompts.c.text,
        ).label("prompt_text"),
        prompts.c.category,
        guesses.c.text,
        guesses.c.read_as,
        guesses.c.outcome,
        guesses.c.answer_id,
        guesses.c.cluster_id,
        guesses.c.matched_answer,
        guesses.c.found,
        guesses.c.coverage,
        guesses.c.created_at.label("made_at"),
        guesses.c.idempotency_key.label("guess_key"),
        guesses.c.embedding,
    )
    .select_from(rounds.join(prompts).outerjoin(guesses))
    .order_by(rounds.c.number.desc(), rounds.c.player_id, guesses.c.position)
)
_MINE = _WITH_GUESSES.where(rounds.c.player_id == sa.bindparam("player_id"))
_BY_ID = _MINE.where(rounds.c.round_id == sa.bindparam("round_id"))
_OPEN = _MINE.where(IS_OPEN)
_UPDATE = rounds.update().where(rounds.c.round_id == sa.bindparam("id"))
_INSERT = rounds.insert()
_LAST_NUMBER = sa.select(sa.func.max(rounds.c.number)).where(
    rounds.c.player_id == sa.bindparam("player_id")
)


def find_round(tx: Transaction, game: ThinkLink, player_id: UUID, round_id: UUID) -> Round | None:
    return _first(tx, game, _BY_ID, player_id=player_id, round_id=round_id)


def find_open_round(tx: Transaction, game: ThinkLink, player_id: UUID) -> Round | None:
    return _first(tx, game, _OPEN, player_id=player_id)


def find_daily_round(tx: Transaction, game: ThinkLink, player_id: UUID, day: date) -> Round | None:
    return _first(tx, game, _MINE.where(rounds.c.day == day), player_id=player_id)


def find_rounds(tx: Transaction, game: ThinkLink, which: sa.ColumnElement[bool]) -> list[Round]:
    return _load(tx, game, _WITH_GUESSES.where(which), {})


def rounds_by_id(game: ThinkLink, tx: Transaction, ids: Collection[UUID]) -> dict[UUID, Round]:
    return {round_.id: round_ for round_ in find_rounds(tx, game, rounds.c.round_id.in_(ids))}


def history(
    tx: Transaction, game: ThinkLink, player_id: UUID, before: int | None, limit: int
) -> list[Round]:
    """Newest first."""
    page = sa.select(rounds.c.round_id).where(rounds.c.player_id == player_id)
    if before is not None:
        page = page.where(rounds.c.number < sa.literal(before, sa.BigInteger))
    page = page.order_by(rounds.c.number.desc()).limit(limit).correlate(None)
    return find_rounds(tx, game, rounds.c.round_id.in_(page))


def next_number(tx: Transaction, player_id: UUID) -> int:
    return (tx.run(_LAST_NUMBER, {"player_id": player_id}).scalar() or 0) + 1


def ideas_found_before(tx: Transaction, round_: Round, limit: int) -> list[int]:
    """In each of the player's last paid rounds."""
    earlier = (
        sa.select(rounds.c.matched_clusters)
        .where(rounds.c.player_id == round_.player_id, rounds.c.number < round_.number)
        .where(~rounds.c.is_practice)
        .order_by(rounds.c.number.desc())
    )
    return list(map(len, tx.run(earlier.limit(limit)).scalars()))


def insert_round(tx: Transaction, game: ThinkLink, round_: Round) -> None:
    values = {
        "round_id": round_.id,
        "player_id": round_.player_id,
        "number": round_.number,
        "prompt_id": round_.prompt.id,
        "snapshot_id": round_.snapshot_id,
        "rules_id": game.rule_sets.current_id,
        "challenge_id": round_.challenge_id,
        "day": round_.day,
        "is_practice": round_.is_practice,
        "board_size": round_.board_size,
        "created_at": round_.started_at,
    }
    tx.run(_INSERT, values | _changing_values(round_))


def update_round(tx: Transaction, round_: Round) -> None:
    tx.run(_UPDATE, {"id": round_.id} | _changing_values(round_))


def count_off_topic_phrase(tx: Transaction, round_: Round) -> bool:
    """False once the round has had its allowance."""
    count = rounds.c.off_topic_phrases
    within = _UPDATE.where(count < round_.rules.off_topic_phrases)
    return tx.run(within.values({count: count + 1}), {"id": round_.id}).rowcount == 1


def insert_last_guess(tx: Transaction, round_: Round) -> None:
    place = {"round_id": round_.id, "position": len(round_.guesses), "player_id": round_.player_id}
    if not tx.insert_if_new(guesses, **place, **guess_values(round_.guesses[-1])):
        raise idempotency.conflict()  # the key was spent in another round


def guess_values(guess: Guess) -> dict[str, object]:
    match = guess.match
    return {
        "idempotency_key": guess.idempotency_key,
        "text": guess.text,
        "read_as": guess.read_as,
        "outcome": guess.outcome,
        "answer_id": match and match.answer_id,
        "cluster_id": match and match.idea_id,
        "matched_answer": match and match.text,
        "found": [list(idea) for idea in guess.found],
        "coverage": guess.coverage,
        "embedding": guess.vector,
        "created_at": guess.made_at,
    }


def _changing_values(round_: Round) -> dict[str, object]:
    values: dict[str, object] = {
        "matched_clusters": sorted(round_.found),
        "strikes": round_.strikes,
        "guess_count": len(round_.guesses),
        "expires_at": round_.expires_at,
    }
    if result := round_.result:
        values |= {
            "ended_at": result.ended_at,
            "ending": result.ending,
            "final_coverage": round_.coverage,
            "gross_payout": result.payout.gross,
            "vault_award": result.payout.vault,
            "board": [list(idea) for idea in result.board],
            "shows_board": result.shows_board,
        } | (result.crowd._asdict() if result.crowd else {})
    return values


def _first(
    tx: Transaction, game: ThinkLink, statement: sa.Executable, **by: object
) -> Round | None:
    return next(iter(_load(tx, game, statement, by)), None)


def _load(
    tx: Transaction, game: ThinkLink, statement: sa.Executable, parameters: dict[str, object]
) -> list[Round]:
    rows = tx.run(statement, parameters).all()
    return [_round(tx, game, list(own)) for _, own in groupby(rows, lambda row: row.round_id)]


def _round(tx: Transaction, game: ThinkLink, rows: list[Row]) -> Round:
    row = rows[0]
    return Round(
        id=row.round_id,
        player_id=row.player_id,
        number=row.number,
        prompt=PromptCard(row.prompt_id, row.prompt_text, row.category),
        snapshot_id=row.snapshot_id,
        rules=game.rule_sets.get(tx, row.rules_id),
        is_practice=row.is_practice,
        board_size=row.board_size,
        started_at=row.created_at,
        expires_at=row.expires_at,
        challenge_id=row.challenge_id,
        day=row.day,
        guesses=tuple(guess_of(each) for each in rows if each.outcome),
        result=_result(row) if row.ended_at else None,
    )


def guess_of(row: Row) -> Guess:
    return Guess(
        text=row.text,
        read_as=row.read_as,
        outcome=row.outcome,
        match=Match(row.answer_id, row.cluster_id, row.matched_answer) if row.answer_id else None,
        found=tuple(map(BoardIdea._make, row.found)),
        coverage=row.coverage,
        made_at=row.made_at,
        idempotency_key=row.guess_key,
        vector=row.embedding,
    )


def _result(row: Row) -> Result:
    return Result(
        ending=row.ending,
        ended_at=row.ended_at,
        payout=Payout(row.gross_payout, row.gross_payout - row.vault_award, row.vault_award),
        board=tuple(map(BoardIdea._make, row.board)),
        crowd=None if row.people is None else Crowd(row.people, row.estimated_share),
        shows_board=row.shows_board,
    )
