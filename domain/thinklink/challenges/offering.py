"""Offering a challenge, and taking the offer back or turning it down."""

from datetime import timedelta
from uuid import UUID

from adapters.transaction import Transaction
from domain.common.codes import new_code
from domain.common.idempotency import Command
from domain.common.refusals import Code, Refusal, not_found
from domain.players.bots import BOTS, people
from domain.players.lookup import lock_players
from domain.thinklink import webhook_events
from domain.thinklink.challenges.eligibility import check_free, check_pair, entry_cost
from domain.thinklink.challenges.progress import record_status
from domain.thinklink.challenges.store import (
    IS_UNFINISHED,
    between,
    challenges,
    find_challenge,
    find_where,
    lock_challenge,
)
from domain.thinklink.challenges.tables import Challenge, Status
from domain.thinklink.rounds.dealing import ANY, Choice, deal
from domain.thinklink.services import ThinkLink
from domain.wallet.ledger import check_funds

MAX_OUTGOING = 5
_CODE_LENGTH = 8
_BOT_ANSWERS_AFTER = timedelta(seconds=1)


def offer(
    tx: Transaction,
    game: ThinkLink,
    player_id: UUID,
    opponent_id: UUID | None,
    key: str | None = None,
    choice: Choice = ANY,
    rematch_of: UUID | None = None,
) -> Challenge:
    """If the opponent has already challenged the player, that challenge is the result."""
    players = [player_id, opponent_id] if opponent_id else [player_id]
    lock_players(tx, *players)
    now = tx.now()
    is_theirs = challenges.c.initiator_player_id == player_id
    command = Command(
        player_id, "challenge", key, opponent_id if choice == ANY else (opponent_id, choice)
    )
    if first := command.earlier_outcome(tx):
        return own_challenge(tx, player_id, UUID(first))

    if opponent_id:
        check_pair(tx, player_id, opponent_id, "opponent_id")
        if waiting := pending_between(tx, player_id, opponent_id):
            if waiting.initiator_player_id == opponent_id:
                return waiting
            raise Refusal(Code.ALREADY_CHALLENGED, "Your challenge is still waiting for them.")
    check_free(tx, game, player_id, opponent_id, "opponent_id")
    if (
        sum(sent.is_pending(now) for sent in find_where(tx, is_theirs, IS_UNFINISHED))
        >= MAX_OUTGOING
    ):
        raise Refusal(
            Code.TOO_MANY_CHALLENGES,
            "You have {most} challenges waiting. Cancel one.",
            most=MAX_OUTGOING,
        )

    dealt = deal(tx, game, people(*players), choice)
    challenge = Challenge(
        status=Status.PENDING,
        prompt_id=dealt.prompt.id,
        pack_id=choice.pack_id,
        category=choice.category,
        is_free=dealt.is_free,
        initiator_player_id=player_id,
        opponent_player_id=opponent_id,
        code=None if opponent_id else new_code(_CODE_LENGTH),
        rematch_of=rematch_of,
        time_limit_seconds=game.rules.challenge_seconds,
        created_at=now,
        due_at=now + timedelta(seconds=game.rules.pending_seconds),
    )
    if opponent_id in BOTS:  # which will not wait for a top-up, as a person might
        check_funds(tx, player_id, entry_cost(game, challenge))
        challenge.bot_moves_at = now + _BOT_ANSWERS_AFTER
    record_status(tx, challenge, Status.PENDING)
    tx.add(challenge)
    webhook_events.challenge_received(tx, challenge)
    command.keep_outcome(tx, challenge.challenge_id)
    return challenge


def choice_of(challenge: Challenge) -> Choice:
    return Choice(challenge.pack_id, challenge.category)


def withdraw(tx: Transaction, player_id: UUID, challenge_id: UUID, *, declines: bool) -> Challenge:
    """The initiator cancels; the opponent declines."""
    challenge = lock_challenge(tx, own_challenge(tx, player_id, challenge_id).challenge_id)
    is_their_role = declines != (player_id == challenge.initiator_player_id)
    was_withdrawn = challenge.status is Status.CANCELLED and not challenge.started_at
    if is_their_role and was_withdrawn and challenge.was_declined == declines:  # a resend
        return challenge
    check_pending(tx, challenge)
    if not is_their_role:
        if declines:
            raise Refusal(
                Code.NOT_ALLOWED,
                "Cancel your own challenge.",
                reason="OWN_CHALLENGE",
                field="challenge_id",
            )
        raise Refusal(
            Code.NOT_ALLOWED,
            "Decline a challenge sent to you.",
            reason="THEIR_CHALLENGE",
            field="challenge_id",
        )
    challenge.was_declined = declines
    record_status(tx, challenge, Status.CANCELLED)
    return challenge


def own_challenge(tx: Transaction, player_id: UUID, challenge_id: UUID) -> Challenge:
    challenge = find_challenge(tx, challenge_id)
    if challenge is None or player_id not in challenge.player_ids:
        raise not_found("challenge", "challenge_id")
    return challenge


def pending_between(tx: Transaction, one: UUID, other: UUID) -> Challenge | None:
    now = tx.now()
    return next(
        (each for each in find_where(tx, between(one, other)) if each.is_pending(now)), None
    )


def check_pending(tx: Transaction, challenge: Challenge) -> None:
    if not challenge.is_pending(tx.now()):
        if challenge.status is Status.CANCELLED:
            raise Refusal(
                Code.CHALLENGE_NOT_PENDING,
                "That challenge was called off.",
                reason="CANCELLED",
                field="challenge_id",
            )
        if challenge.started_at:
            raise already_accepted()
        raise Refusal(
            Code.CHALLENGE_NOT_PENDING,
            "That challenge has expired.",
            reason="EXPIRED",
            field="challenge_id",
        )


def already_accepted() -> Refusal:
    return Refusal(
        Code.CHALLENGE_NOT_PENDING,
        "That challenge has been accepted.",
        reason="ACCEPTED",
        field="challenge_id",
    )
