"""Quick match: the first to ask waits, and the second starts the challenge."""

from contextlib import suppress
from datetime import timedelta
from uuid import UUID

from sqlmodel import select

from adapters.transaction import Transaction
from domain.common.refusals import Refusal
from domain.thinklink.challenges.accepting import accept
from domain.thinklink.challenges.eligibility import check_free
from domain.thinklink.challenges.offering import offer
from domain.thinklink.challenges.store import IS_UNFINISHED, challenges
from domain.thinklink.challenges.tables import Challenge, Status
from domain.thinklink.services import ThinkLink
from domain.wallet.ledger import check_funds

# Short, since a player who has wandered off would be charged for a round that they never see.
WAIT = timedelta(seconds=60)

_CANDIDATES = 20


def quick_match(tx: Transaction, game: ThinkLink, player_id: UUID) -> Challenge:
    tx.lock_name("quick match")  # or two who ask together would each wait for the other
    check_free(tx, game, player_id, None, "")
    check_funds(tx, player_id, game.rules.entry_cost)
    waiting = select(Challenge).where(
        IS_UNFINISHED,
        challenges.c.due_at > tx.now(),
        challenges.c.is_quick_match,
        challenges.c.status == Status.PENDING,
    )
    if own := tx.exec(waiting.where(challenges.c.initiator_player_id == player_id)).first():
        return own
    for candidate in tx.exec(waiting.order_by(challenges.c.due_at).limit(_CANDIDATES)).all():
        with suppress(Refusal), tx.attempt():  # they may be blocked, busy or broke by now
            return accept(tx, game, player_id, candidate.challenge_id)
    challenge = offer(tx, game, player_id, None)
    challenge.is_quick_match = True
    challenge.due_at = challenge.created_at + min(
        WAIT, timedelta(seconds=game.rules.pending_seconds)
    )
    return challenge
