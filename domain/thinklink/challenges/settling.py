"""What time does to a challenge. A guess, a read or a job may be the first to notice."""

from uuid import UUID

from adapters.transaction import Transaction
from domain.players.lookup import lock_players
from domain.thinklink.challenges.progress import record_rounds, record_status
from domain.thinklink.challenges.store import find_challenge, lock_challenge
from domain.thinklink.challenges.tables import Challenge, Status
from domain.thinklink.rounds.lifecycle import end_round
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
    else:
        still_open = find_rounds(tx, game, IS_OPEN & (rounds.c.challenge_id == challenge_id))
        record_rounds(tx, challenge, *(end_round(tx, game, round_, now) for round_ in still_open))
    return challenge
