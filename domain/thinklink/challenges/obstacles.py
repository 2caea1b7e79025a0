"""What keeps a pending challenge from starting."""

from enum import Enum, auto
from typing import NamedTuple
from uuid import UUID

from adapters.transaction import Transaction
from domain.players.bots import people
from domain.players.presence import AWAY_AFTER
from domain.thinklink.challenges.eligibility import entry_cost
from domain.thinklink.challenges.tables import Challenge
from domain.thinklink.rounds.store import find_open_round
from domain.thinklink.services import ThinkLink
from domain.wallet.ledger import coins_of


class Reason(Enum):
    IN_A_ROUND = auto()
    NO_COINS = auto()
    AWAY = auto()


class Obstacle(NamedTuple):
    player_id: UUID
    reason: Reason


def find_obstacle(tx: Transaction, game: ThinkLink, challenge: Challenge) -> Obstacle | None:
    """Among those who have agreed to play. Someone who was only asked owes nobody an account."""
    agreed = challenge.player_ids if challenge.accepted_at else [challenge.initiator_player_id]
    for player_id in people(*agreed):
        open_round = find_open_round(tx, game, player_id)
        if open_round and not open_round.is_replaceable(tx.now()):
            return Obstacle(player_id, Reason.IN_A_ROUND)
        if coins_of(tx, player_id).wallet < entry_cost(game, challenge):
            return Obstacle(player_id, Reason.NO_COINS)
        if is_away(tx, game, challenge, player_id):
            return Obstacle(player_id, Reason.AWAY)
    return None


def is_away(tx: Transaction, game: ThinkLink, challenge: Challenge, player_id: UUID) -> bool:
    """Offering or accepting is a sighting that every process knows of at once."""
    is_initiator = player_id == challenge.initiator_player_id
    acted_at = challenge.created_at if is_initiator else challenge.accepted_at
    if acted_at and tx.now() < acted_at + AWAY_AFTER:
        return False
    return not game.presence.here_until(tx, [player_id])
