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
from domain.leaderboards.tables import Score, ScoreBand, ScoreMove
from domain.players.lookup import players

WIDE_BAND = 256

_MOVES_A_BATCH = 2000

scores = table_of(Score)
bands = table_of(ScoreBand)
moves = table_of(ScoreMove)

# A game can finish after its player is deleted or banned. The lock waits for either.
_OWNER = (
    sa.select(players.c.banned_at)
    .where(players.c.player_id == sa.bindparam("player_id"), ~players.c.is_deleted)
    .with_for_update(read=True, key_share=True)
)
_NOTE_MOVE = moves.insert()
_OLDEST_MOVES = sa.select(moves.c.move_id).order_by(moves.c.created_at).limit(_MOVES_A_BATCH)
_TAKE_MOVES = (
    moves.delete()
    .where(moves.c.move_id.in_(_OLDEST_MOVES))
    .returning(moves.c.board, moves.c.period, moves.c.old_score, moves.c.new_score)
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
    old_score: int
    new_score: int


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
    taken = tx.run(theirs.returning(*scores.c["board", "period", "score", "is_hidden"]))
    _note(tx, [_Move(row.board, row.period, row.score, 0) for row in taken if not row.is_hidden])


def set_hidden(tx: Transaction, player_id: UUID, *, is_hidden: bool) -> None:
    """Call it just before a ban is set or lifted. Hidden scores are kept, and still added to."""
    # The strongest lock, which waits for any score that is being added and stops those that follow.
    tx.lock(sa.select(players.c.player_id).filter_by(player_id=player_id).with_for_update())
    theirs = scores.update().filter_by(player_id=player_id, is_hidden=not is_hidden)
    changed = tx.run(
        theirs.values(is_hidden=is_hidden).returning(*scores.c["board", "period", "score"])
    )
    _note(
        tx,
        [
            _Move(board, period, score, 0) if is_hidden else _Move(board, period, 0, score)
            for board, period, score in changed
        ],
    )


def count_moves(tx: Transaction) -> bool:
    """Brings the bands up to date with a batch of moves. True if more may be waiting."""
    tx.lock_name("leaderboard bands")
    taken = tx.run(_TAKE_MOVES).all()
    changes: Counter[tuple[str, str, int, int]] = Counter()
    for board, period, old, new in taken:
        for width in 1, WIDE_BAND:
            changes[board, period, width, old // width] -= old > 0
            changes[board, period, width, new // width] += new > 0
    rows = [
        dict(zip(bands.c.keys(), (*key, change), strict=True))
        for key, change in changes.items()
        if change
    ]
    if rows:
        tx.add_to(bands.c.players, rows)
    return len(taken) == _MOVES_A_BATCH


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
    totals = tx.add_to(scores.c.score, rows, returning=[scores.c.period, scores.c.score])
    _note(tx, [_Move(board, period, total - gains[period], total) for period, total in totals])


def _note(tx: Transaction, made: Sequence[_Move]) -> None:
    if made:
        tx.run(_NOTE_MOVE, [each._asdict() | {"created_at": tx.now()} for each in made])
