"""What time does to a challenge. A guess, a read or a job may be the first to notice."""

from datetime import timedelta
from uuid import UUID

from adapters.transaction import Transaction
from domain.players.bots import BOTS
from domain.players.lookup import lock_players
from domain.thinklink.challenges.progress import record_rounds, record_status
from domain.thinklink.challenges.store import find_challenge, lock_challenge
from domain.thinklink.challenges.tables import Challenge, Status
from domain.thinklink.rounds.lifecycle import end_round, refund_round
from domain.thinklink.rounds.round import Round
from domain.thinklink.rounds.store import IS_OPEN, find_rounds, rounds
from domain.thinklink.services import ThinkLink


def settle_challenge(tx: Transaction, game: ThinkLink, challenge_id: UUID) -> Challenge | None:
    """Expires it or ends it if its time has come. Any number of callers get one outcome."""
    unlocked = find_challenge(tx, challenge_id)
    if unlocked is None:
        return None
    locked_players = unlocked.player_ids
    lock_players(tx, *locked_players)
    challenge = lock_challenge(tx, challenge_id)
    now = tx.now()
    # An invitation taken while we waited has a player whom we have not locked, and time to run.
    if not challenge.is_due(now) or challenge.player_ids != locked_players:
        return challenge
    if challenge.status is Status.PENDING:
        record_status(tx, challenge, Status.EXPIRED)
        return challenge
    still_open = find_rounds(tx, game, IS_OPEN & (rounds.c.challenge_id == challenge_id))
    if challenge.absent_ids:
        _call_off(tx, game, challenge, still_open)
    else:
        record_rounds(tx, challenge, *(end_round(tx, game, round_, now) for round_ in still_open))
    return challenge


def _call_off(
    tx: Transaction, game: ThinkLink, challenge: Challenge, still_open: list[Round]
) -> None:
    """Nobody pays for a race that they never saw. The one who came plays their round out alone."""
    for round_ in still_open:
        if round_.player_id in challenge.absent_ids:
            refund_round(tx, game, round_)
        elif round_.player_id in BOTS:
            end_round(tx, game, round_, tx.now())
        else:
            idle_at = tx.now() + timedelta(seconds=round_.rules.idle_seconds)
            this = rounds.update().where(rounds.c.round_id == round_.id)
            tx.run(this.values(challenge_id=None, expires_at=idle_at))
    record_status(tx, challenge, Status.CANCELLED)
