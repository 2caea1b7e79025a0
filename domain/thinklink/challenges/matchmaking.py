"""Quick match: the first to ask waits, and the second starts the challenge."""

from contextlib import suppress
from datetime import timedelta
from uuid import UUID

from sqlmodel import select

from adapters.transaction import Transaction
from domain.common.idempotency import Command
from domain.common.refusals import Refusal
from domain.thinklink.challenges.accepting import accept
from domain.thinklink.challenges.eligibility import check_free
from domain.thinklink.challenges.obstacles import is_away
from domain.thinklink.challenges.offering import offer, own_challenge
from domain.thinklink.challenges.progress import record_status
from domain.thinklink.challenges.store import (
    IS_UNFINISHED,
    challenges,
    lock_challenge,
)
from domain.thinklink.challenges.tables import Challenge, Status
from domain.thinklink.rounds.store import find_open_round
from domain.thinklink.services import ThinkLink
from domain.wallet.ledger import check_funds

WAIT = timedelta(seconds=60)

_CANDIDATES = 20


def quick_match(tx: Transaction, game: ThinkLink, player_id: UUID, key: str | None) -> Challenge:
    tx.lock_name("quick match")  # or two who ask together would each wait for the other
    command = Command(player_id, "quick match", key)
    if first := command.earlier_outcome(tx):
        return own_challenge(tx, player_id, UUID(first))
    challenge = _match(tx, game, player_id)
    command.keep_outcome(tx, challenge.challenge_id)
    return challenge


def _match(tx: Transaction, game: ThinkLink, player_id: UUID) -> Challenge:
    open_round = find_open_round(tx, game, player_id)
    if open_round and open_round.challenge_id:
        racing = own_challenge(tx, player_id, open_round.challenge_id)
        if racing.is_quick_match:  # a resend
            return racing
    check_free(tx, game, player_id, None, "")
    check_funds(tx, player_id, game.rules.entry_cost)
    waiting = select(Challenge).where(
        IS_UNFINISHED,
        challenges.c.due_at > tx.now(),
        challenges.c.is_quick_match,
        challenges.c.status == Status.PENDING,
        challenges.c.accepted_at.is_(None),
    )
    if own := tx.exec(waiting.where(challenges.c.initiator_player_id == player_id)).first():
        return own
    for candidate in tx.exec(waiting.order_by(challenges.c.due_at).limit(_CANDIDATES)).all():
        if is_away(tx, game, candidate, candidate.initiator_player_id):
            # Or on their return, they and this player would wait side by side.
            if lock_challenge(tx, candidate.challenge_id).status is Status.PENDING:
                record_status(tx, candidate, Status.EXPIRED)
            continue
        with suppress(Refusal), tx.attempt():  # they may be blocked, busy or broke by now
            return accept(tx, game, player_id, candidate.challenge_id)
    challenge = offer(tx, game, player_id, None)
    challenge.is_quick_match = True
    challenge.due_at = challenge.created_at + min(
        WAIT, timedelta(seconds=game.rules.pending_seconds)
    )
    return challenge
