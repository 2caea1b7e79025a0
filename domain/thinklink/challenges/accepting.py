"""Starting a challenge: one snapshot, one clock, and both charged or neither."""

from contextlib import suppress
from datetime import timedelta
from uuid import UUID

from adapters.transaction import Transaction
from domain.common.idempotency import Command
from domain.common.refusals import Code, Refusal, not_found
from domain.players.bots import BOTS, people
from domain.players.lookup import lock_players
from domain.thinklink import webhook_events
from domain.thinklink.challenges import offering
from domain.thinklink.challenges.eligibility import check_free, check_pair, entry_cost
from domain.thinklink.challenges.obstacles import find_obstacle, is_away
from domain.thinklink.challenges.progress import record_status
from domain.thinklink.challenges.store import (
    between,
    challenges,
    find_challenge,
    find_where,
    lock_challenge,
)
from domain.thinklink.challenges.tables import Challenge, Status
from domain.thinklink.rounds.dealing import deal, deal_free
from domain.thinklink.rounds.lifecycle import Deadline, end_replaceable_round, open_round
from domain.thinklink.services import ThinkLink
from domain.wallet.ledger import check_funds, coins_of

# A player who has not looked at their race by then is taken to have left.
TIME_TO_LOOK = timedelta(seconds=45)


def accept(tx: Transaction, game: ThinkLink, player_id: UUID, challenge_id: UUID) -> Challenge:
    """Anyone who has an open invitation's id may take it. It waits if its sender is away."""
    unlocked = find_challenge(tx, challenge_id)
    if unlocked is None or not (unlocked.code or player_id in unlocked.player_ids):
        raise not_found("challenge", "challenge_id")
    initiator_id = unlocked.initiator_player_id
    lock_players(tx, initiator_id, player_id)
    challenge = lock_challenge(tx, challenge_id)
    has_accepted = challenge.started_at or (
        challenge.accepted_at and challenge.is_pending(tx.now())
    )
    if has_accepted and player_id == challenge.opponent_player_id:  # a resend
        return challenge
    offering.check_pending(tx, challenge)
    if challenge.accepted_at:
        raise offering.already_accepted()
    check_pair(tx, player_id, initiator_id, "challenge_id")
    check_free(tx, game, player_id, initiator_id, "challenge_id")
    if coins_of(tx, initiator_id).wallet < entry_cost(game, challenge):
        raise Refusal(
            Code.INSUFFICIENT_COINS,
            "The other player cannot pay the entry.",
            reason="OTHER_PLAYER",
            field="challenge_id",
        )
    challenge.opponent_player_id = player_id
    if not is_away(tx, game, challenge, initiator_id):
        _start(tx, game, challenge)
        challenge.mark_seen(player_id)
        webhook_events.challenge_accepted(tx, challenge)
        return challenge
    for person in people(player_id):
        check_funds(tx, person, entry_cost(game, challenge))
    challenge.accepted_at = tx.now()
    challenge.due_at = challenge.accepted_at + timedelta(seconds=game.rules.pending_seconds)
    record_status(tx, challenge, Status.PENDING)
    webhook_events.challenge_accepted(tx, challenge)
    return challenge


def start_if_ready(tx: Transaction, game: ThinkLink, challenge_id: UUID) -> None:
    """For an accepted challenge, one of whose players has just been heard from."""
    [unlocked] = find_where(tx, challenges.c.challenge_id == challenge_id)
    lock_players(tx, *unlocked.player_ids)
    challenge = lock_challenge(tx, challenge_id)
    is_waiting = challenge.accepted_at and challenge.is_pending(tx.now())
    if is_waiting and find_obstacle(tx, game, challenge) is None:
        with suppress(Refusal), tx.attempt():  # there may be no prompt that is fresh for both
            _start(tx, game, challenge)


def _start(tx: Transaction, game: ThinkLink, challenge: Challenge) -> None:
    for each in people(*challenge.player_ids):
        end_replaceable_round(tx, game, each)
    players, choice = people(*challenge.player_ids), offering.choice_of(challenge)
    if challenge.is_free:  # as they were told, whatever has changed since
        dealt = deal_free(tx, game, players, choice)
    else:
        dealt = deal(tx, game, players, choice, preferred=challenge.prompt_id)
    now = tx.now()
    ends_at = now + timedelta(seconds=challenge.time_limit_seconds)
    deadline = Deadline(ends_at, challenge_id=challenge.challenge_id)
    challenge.initiator_round_id, challenge.opponent_round_id = (
        open_round(tx, game, each, dealt, deadline).id for each in challenge.player_ids
    )
    challenge.prompt_id, challenge.is_free = dealt.prompt.id, dealt.is_free
    challenge.started_at, challenge.ends_at = now, ends_at
    challenge.due_at = min(ends_at, now + TIME_TO_LOOK)
    challenge.initiator_has_looked = False
    challenge.opponent_has_looked = challenge.opponent_player_id in BOTS
    if challenge.opponent_player_id in BOTS:
        challenge.bot_moves_at = now
    record_status(tx, challenge, Status.ACTIVE)


def rematch(
    tx: Transaction, game: ThinkLink, player_id: UUID, challenge_id: UUID, key: str | None
) -> Challenge:
    """The first to ask offers it, and the second starts it. Asking again changes nothing."""
    played = offering.own_challenge(tx, player_id, challenge_id)
    if played.status is not Status.COMPLETED:
        raise Refusal(
            Code.NOT_ALLOWED,
            "A rematch follows a completed challenge.",
            reason="NOT_COMPLETED",
            field="challenge_id",
        )
    [other_id] = set(played.player_ids) - {player_id}
    lock_players(tx, player_id, other_id)
    command = Command(player_id, "rematch", key, challenge_id)
    if first := command.earlier_outcome(tx):
        return offering.own_challenge(tx, player_id, UUID(first))
    again = _offer_or_accept_rematch(tx, game, player_id, other_id, played)
    command.keep_outcome(tx, again.challenge_id)
    return again


def _offer_or_accept_rematch(
    tx: Transaction, game: ThinkLink, player_id: UUID, other_id: UUID, played: Challenge
) -> Challenge:
    now = tx.now()
    for again in find_where(tx, between(player_id, other_id)):
        if again.rematch_of == played.challenge_id and not again.is_due(now):
            if again.status is Status.PENDING and again.initiator_player_id == other_id:
                return accept(tx, game, player_id, again.challenge_id)
            return again
    choice = offering.choice_of(played)
    return offering.offer(
        tx, game, player_id, other_id, choice=choice, rematch_of=played.challenge_id
    )
