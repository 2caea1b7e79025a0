"""Which wins count on the leaderboard."""

from datetime import datetime
from uuid import UUID

from adapters.columns import table_of
from adapters.transaction import Transaction
from domain.leaderboards.scores import award
from domain.players.bots import people
from domain.players.roster import find_players
from domain.thinklink.challenges.tables import CountedWin

WINS_BOARD = "challenge_wins"


def count_win(tx: Transaction, winner_id: UUID, loser_id: UUID, at: datetime) -> None:
    """One a day against each registered player, so that wins cannot be farmed from a friend."""
    if len(people(winner_id, loser_id)) < 2:
        return
    found = find_players(tx, [winner_id, loser_id])
    if found[loser_id].is_guest or found[winner_id].is_deleted:
        return
    if tx.insert_if_new(
        table_of(CountedWin), winner_id=winner_id, loser_id=loser_id, day=at.date()
    ):
        award(tx, WINS_BOARD, winner_id, 1, at)
