"""What time does to a round."""

from uuid import UUID

import sqlalchemy as sa

from adapters.transaction import Transaction
from domain.players.lookup import lock_players
from domain.thinklink.challenges.settling import settle_challenge
from domain.thinklink.rounds import store
from domain.thinklink.rounds.lifecycle import end_round
from domain.thinklink.rounds.store import rounds
from domain.thinklink.services import ThinkLink


def settle_round(tx: Transaction, game: ThinkLink, round_id: UUID) -> None:
    """Ends a round whose time has come. Any number of callers get one outcome."""
    whose = sa.select(rounds.c.player_id, rounds.c.challenge_id).where(
        rounds.c.round_id == round_id
    )
    for player_id, challenge_id in tx.run(whose).all():
        if challenge_id:
            settle_challenge(tx, game, challenge_id)
            return
        lock_players(tx, player_id)
        round_ = store.find_round(tx, game, player_id, round_id)
        now = tx.now()
        if round_ and round_.is_overdue(now):
            end_round(tx, game, round_, now)
