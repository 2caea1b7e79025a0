"""Blocking a player, across the features that it touches."""

from uuid import UUID

from adapters.transaction import Transaction
from domain.players.blocks import add_block
from domain.players.lookup import check_other, lock_players
from domain.thinklink.challenges.offering import pending_between
from domain.thinklink.challenges.progress import record_status
from domain.thinklink.challenges.store import lock_challenge
from domain.thinklink.challenges.tables import Status


def block(tx: Transaction, player_id: UUID, blocked_id: UUID) -> None:
    """Also calls off a challenge that is waiting between them."""
    lock_players(tx, player_id, blocked_id)
    check_other(tx, player_id, blocked_id, "player_id")
    add_block(tx, player_id, blocked_id)
    if waiting := pending_between(tx, player_id, blocked_id):
        challenge = lock_challenge(tx, waiting.challenge_id)
        if challenge.status is Status.PENDING:
            challenge.was_declined = challenge.opponent_player_id == player_id
            record_status(tx, challenge, Status.CANCELLED)
