"""Adding to scores, in the transaction that earned them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import datetime
from enum import Enum
from typing import NamedTuple
from uuid import UUID

import sqlalchemy as sa

from adapters.columns import table_of
from adapters.transaction import Transaction
from domain.leaderboards.tables import Score, ScoreBand
from domain.players.lookup import players

WIDE_BAND = 256

scores = table_of(Score)
bands = table_of(ScoreBand)

# A game can finish after its player is deleted or banned. The lock waits for either.
_OWNER = (
    sa.select(players.c.banned_at)
    .where(players.c.player_id == sa.bindparam("player_id"), ~players.c.is_deleted)
    .with_for_update(read=True, key_share=True)
)


class Period(Enum):
    DAY = "%Y-%m-%d"
    WEEK = "%G-W%V"
    ALL_TIME = "all"

    def containing(self, moment: datetime) -> str:
        return moment.strftime(self.value)


class _Move(NamedTuple):
    board: str
    period: str
    old: int  # 0 is off the board
    new: int


def award(tx: Transaction, board: str, player_id: UUID, points: int, at: datetime) -> None:
    _add(tx, board, player_id, {each.containing(at): points for each in Period})


def record_best(tx: Transaction, board: str, player_id: UUID, score: int, at: datetime) -> None:
    """For a board of best games. The caller keeps two of a player's from doing this at once."""
    theirs = (scores.c.player_id == player_id) & (scores.c.board == board)
    periods = [each.containing(at) for each in Period]
    held = sa.select(scores.c.period, scores.c.score).where(theirs, scores.c.period.in_(periods))
    best = {row.period: row.score for row in tx.run(held)}
    _add(tx, board, player_id, {period: score - best.get(period, 0) for period in periods})


def withdraw(tx: Transaction, player_id: UUID) -> None:
    """Takes a player off every board."""
    theirs = scores.delete().where(scores.c.player_id == player_id)
    for board, period, score, was_hidden in tx.run(
        theirs.returning(scores.c.board, scores.c.period, scores.c.score, scores.c.is_hidden)
    ):
        if not was_hidden:
            tx.at_commit(_move_bands, _Move(board, period, score, 0))


def set_hidden(tx: Transaction, player_id: UUID, *, is_hidden: bool) -> None:
    """Call it just before a ban is set or lifted. Hidden scores are kept, and still added to."""
    # The strongest lock, which waits for any score that is being added and stops those that follow.
    tx.lock(sa.select(players.c.player_id).filter_by(player_id=player_id).with_for_update())
    theirs = scores.update().filter_by(player_id=player_id, is_hidden=not is_hidden)
    for board, period, score in tx.run(
        theirs.values(is_hidden=is_hidden).returning(
            scores.c.board, scores.c.period, scores.c.score
        )
    ):
        old, new = (score, 0) if is_hidden else (0, score)
        tx.at_commit(_move_bands, _Move(board, period, old, new))


def _add(tx: Transaction, board: str, player_id: UUID, gains: Mapping[str, int]) -> None:
    rows = [
        {"player_id": player_id, "board": board, "period": period, "score": points}
        for period, points in gains.items()
        if points > 0
    ]
    if not rows or not (owner := tx.run(_OWNER, {"player_id": player_id}).first()):
        return
    if owner.banned_at:
        tx.add_to(scores.c.score, [row | {"is_hidden": True} for row in rows])
        return
    returning = [scores.c.period, scores.c.score]
    for period, total in tx.add_to(scores.c.score, rows, returning=returning):
        tx.at_commit(_move_bands, _Move(board, period, total - gains[period], total))


def _move_bands(tx: Transaction, moves: Sequence[_Move]) -> None:
    """Players share these rows. Taken last, together and in order, they cannot deadlock."""
    changes: Counter[tuple[str, str, int, int]] = Counter()
    for board, period, old, new in moves:
        for width in 1, WIDE_BAND:
            changes[board, period, width, old // width] -= old > 0
            changes[board, period, width, new // width] += new > 0
    rows = [
        dict(zip(bands.c.keys(), (*key, change), strict=True))
        for key, change in sorted(changes.items())
        if change
    ]
    tx.add_to(bands.c.players, rows)
