"""Which wins count on a leaderboard."""

from collections.abc import Collection
from datetime import datetime
from uuid import UUID

from adapters.columns import table_of
from adapters.transaction import Transaction
from domain.leaderboards.scores import award
from domain.leaderboards.tables import CountedWin
from domain.players.bots import BOTS
from domain.players.lookup import find_players

counted_wins = table_of(CountedWin)


def count_win(
    tx: Transaction, board: str, winner_id: UUID, loser_ids: Collection[UUID], at: datetime
) -> None:
    """One a day against each registered player, so that wins cannot be farmed from a friend."""
    registered = [id_ for id_, loser in find_players(tx, loser_ids).items() if not loser.is_guest]
    if winner_id in BOTS or not registered:
        return
    own = {"winner_id": winner_id, "board": board}
    tx.run(counted_wins.delete().filter_by(**own).where(counted_wins.c.day < at.date()))
    are_new = [
        tx.insert_if_new(counted_wins, **own, day=at.date(), loser_id=loser_id)
        for loser_id in sorted(registered)
    ]
    if any(are_new):
        award(tx, board, winner_id, 1, at)
