"""Starting a challenge: one snapshot, one clock, and both charged or neither."""

from datetime import timedelta
from uuid import UUID

from adapters.transaction import Transaction
from domain.common.refusals import Code, Refusal, not_found
from domain.players.bots import BOTS, people
from domain.players.lookup import lock_players
from domain.thinklink.challenges import offering
from domain.thinklink.challenges.eligibility import check_free, check_pair
from domain.thinklink.challenges.progress import record_status
from domain.thinklink.challenges.store import between, find_challenge, find_where, lock_challenge
from domain.thinklink.challenges.tables import Challenge, Status
from domain.thinklink.rounds.dealing import deal_fresh
from domain.thinklink.rounds.lifecycle import ChallengeClock, end_replaceable_round, open_round
from domain.thinklink.services import ThinkLink
from domain.wallet.ledger import coins_of


def accept(tx: Transaction, game: ThinkLink, player_id: UUID, challenge_id: UUID) -> Challenge:
    """Anyone who has an open invitation's id may take it."""
    unlocked = find_challenge(tx, challenge_id)
    if unlocked is None or not (unlocked.code or player_id in unlocked.player_ids):
        raise not_found("challenge", "challenge_id")
    initiator_id = unlocked.initiator_player_id
    lock_players(tx, initiator_id, player_id)
    challenge = lock_challenge(tx, challenge_id)
    offering.check_pending(tx, challenge)
    check_pair(tx, player_id, initiator_id, "challenge_id")
    check_free(tx, game, player_id, initiator_id, "challenge_id")
    for each in people(initiator_id, player_id):
        end_replaceable_round(tx, game, each)
    if coins_of(tx, initiator_id).wallet < game.rules.entry_cost:
        message = "The other player cannot pay the entry."
        raise Refusal(Code.INSUFFICIENT_COINS, message, field="challenge_id")

    deal = deal_fresh(tx, game, *people(initiator_id, player_id), preferred=challenge.prompt_id)
    now = tx.now()
    clock = ChallengeClock(challenge_id, now + timedelta(seconds=challenge.time_limit_seconds))
    challenge.initiator_round_id = open_round(tx, game, initiator_id, deal, clock=clock).id
    challenge.opponent_round_id = open_round(
        tx, game, player_id, deal, clock=clock, is_practice=player_id in BOTS
    ).id
    challenge.opponent_player_id = player_id
    challenge.prompt_id = deal.prompt.id
    challenge.started_at = now
    challenge.ends_at = challenge.due_at = clock.ends_at
    record_status(tx, challenge, Status.ACTIVE)
    return challenge


def rematch(tx: Transaction, game: ThinkLink, player_id: UUID, challenge_id: UUID) -> Challenge:
    """The first to ask offers it, and the second starts it. Asking again changes nothing."""
    played = offering.own_challenge(tx, player_id, challenge_id)
    if played.status is not Status.COMPLETED:
        raise Refusal(
            Code.NOT_ALLOWED, "A rematch follows a completed challenge.", field="challenge_id"
        )
    [other_id] = set(played.player_ids) - {player_id}
    lock_players(tx, player_id, other_id)
    now = tx.now()
    for again in find_where(tx, between(player_id, other_id)):
        if again.rematch_of == challenge_id and not again.is_due(now):
            if again.status is Status.PENDING and again.initiator_player_id == other_id:
                return accept(tx, game, player_id, again.challenge_id)
            return again
    return offering.offer(tx, game, player_id, other_id, rematch_of=challenge_id)
