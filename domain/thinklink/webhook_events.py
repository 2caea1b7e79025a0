"""What ThinkLink tells webhook receivers: ids and totals, and never a guess or a board."""

from adapters.transaction import Transaction
from domain.players.bots import BOTS
from domain.thinklink.challenges.tables import Challenge, Status
from domain.thinklink.rounds.round import Result, Round
from domain.webhooks.events import Event, api_id, emit


def challenge_received(tx: Transaction, challenge: Challenge) -> None:
    """Nobody receives an open invitation, and a bot needs no telling."""
    if challenge.opponent_player_id and challenge.opponent_player_id not in BOTS:
        more = {
            "rematchOf": api_id("challenge", challenge.rematch_of),
            "expiresAt": challenge.due_at,
        }
        emit(tx, Event.CHALLENGE_RECEIVED, _ids(challenge) | more)


def challenge_accepted(tx: Transaction, challenge: Challenge) -> None:
    is_waiting = challenge.status is Status.PENDING
    more = {
        "waitsForInitiator": is_waiting,
        "expiresAt": challenge.due_at if is_waiting else None,
        "endsAt": challenge.ends_at,
    }
    emit(tx, Event.CHALLENGE_ACCEPTED, _ids(challenge) | more)


def challenge_completed(tx: Transaction, challenge: Challenge) -> None:
    winner = {"winnerId": api_id("player", challenge.winner_player_id)}
    emit(tx, Event.CHALLENGE_COMPLETED, _ids(challenge) | winner)


def round_paid(tx: Transaction, round_: Round, result: Result) -> None:
    data = {
        "roundId": api_id("round", round_.id),
        "playerId": api_id("player", round_.player_id),
        "challengeId": api_id("challenge", round_.challenge_id),
        "walletAward": result.payout.wallet,
        "vaultAward": result.payout.vault,
    }
    emit(tx, Event.ROUND_PAID, data)


def _ids(challenge: Challenge) -> dict[str, object]:
    return {
        "challengeId": api_id("challenge", challenge.challenge_id),
        "initiatorId": api_id("player", challenge.initiator_player_id),
        "opponentId": api_id("player", challenge.opponent_player_id),
    }
