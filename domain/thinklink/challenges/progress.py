"""A challenge's numbered steps: totals that both players may see, and nothing more."""

from typing import Any, NamedTuple
from uuid import UUID

from adapters.transaction import Transaction
from domain.leaderboards.wins import count_win
from domain.thinklink import statistics, webhook_events
from domain.thinklink.challenges.tables import Challenge, Status
from domain.thinklink.rounds.round import Round

WINS_BOARD = "challenge_wins"

# A subscriber that falls further behind than this skips ahead.
_STEPS_KEPT = 32


class Side(NamedTuple):
    coverage: float = 0.0
    strikes: int = 0
    guess_count: int = 0
    finished: bool = False


class Step(NamedTuple):
    version: int
    status: Status
    initiator: Side
    opponent: Side


def challenge_topic(challenge_id: UUID) -> str:
    return f"challenge:{challenge_id.hex}"


def inbox_topic(player_id: UUID) -> str:
    return f"inbox:{player_id.hex}"


def latest_step(challenge: Challenge) -> Step:
    return _step(challenge.progress[-1])


def steps_after(challenge: Challenge, version: int) -> list[Step]:
    return [_step(stored) for stored in challenge.progress if stored[0] > version]


def record_status(tx: Transaction, challenge: Challenge, status: Status) -> None:
    """For the changes that have no bars to show."""
    _append(tx, challenge, status, Side(), Side())


def record_new_deadline(tx: Transaction, challenge: Challenge) -> None:
    _append(tx, challenge, *latest_step(challenge)[1:])


def record_rounds(tx: Transaction, challenge: Challenge, *rounds: Round) -> None:
    """Shows the rounds as they now stand, and completes the challenge once both have ended."""
    _, _, initiator, opponent = latest_step(challenge)
    for round_ in rounds:
        challenge.mark_seen(round_.player_id)
        result = round_.result
        side = Side(round_.coverage, round_.strikes, len(round_.guesses), result is not None)
        if round_.player_id == challenge.initiator_player_id:
            initiator = side
        else:
            opponent = side
    is_over = initiator.finished and opponent.finished
    if is_over:
        challenge.completed_at = tx.now()
        if initiator.coverage != opponent.coverage:
            winner, loser = challenge.player_ids[
                :: 1 if initiator.coverage > opponent.coverage else -1
            ]
            challenge.winner_player_id = winner
            if not challenge.is_free:
                count_win(tx, WINS_BOARD, winner, [loser], challenge.completed_at)
        if not challenge.is_free:
            statistics.count_paid_challenge(tx, challenge)
        webhook_events.challenge_completed(tx, challenge)
    elif initiator.finished and challenge.bot_moves_at:
        challenge.bot_moves_at = min(challenge.bot_moves_at, tx.now())  # nobody likes to wait
    _append(tx, challenge, Status.COMPLETED if is_over else Status.ACTIVE, initiator, opponent)


def _append(
    tx: Transaction, challenge: Challenge, status: Status, initiator: Side, opponent: Side
) -> None:
    version = latest_step(challenge).version + 1 if challenge.progress else 1
    step = [version, status, list(initiator), list(opponent)]
    challenge.progress = [*challenge.progress, step][-_STEPS_KEPT:]
    tx.announce(challenge_topic(challenge.challenge_id))
    if status is Status.PENDING or status is not challenge.status:
        tx.announce(*map(inbox_topic, challenge.player_ids))
    challenge.status = status
    if status is not Status.PENDING:
        challenge.accepted_at = None
    if status not in {Status.PENDING, Status.ACTIVE}:
        challenge.due_at = challenge.bot_moves_at = None


def _step(stored: list[Any]) -> Step:
    version, status, initiator, opponent = stored
    return Step(version, Status(status), Side(*initiator), Side(*opponent))
