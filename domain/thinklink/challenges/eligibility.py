"""Who may play whom, and when."""

from uuid import UUID

from adapters.transaction import Transaction
from domain.common.refusals import Code, Refusal
from domain.players.blocks import either_blocks
from domain.players.bots import people
from domain.players.lookup import check_other
from domain.thinklink.challenges.tables import Challenge
from domain.thinklink.rounds.store import find_open_round
from domain.thinklink.services import ThinkLink


def entry_cost(game: ThinkLink, challenge: Challenge) -> int:
    return 0 if challenge.is_free else game.rules.entry_cost


def check_pair(tx: Transaction, player_id: UUID, other_id: UUID, field: str) -> None:
    """May these two ever play each other?"""
    check_other(tx, player_id, other_id, field)
    if either_blocks(tx, player_id, other_id):
        raise Refusal(
            Code.NOT_ALLOWED, "You cannot play this player.", reason="BLOCKED", field=field
        )


def check_free(
    tx: Transaction, game: ThinkLink, player_id: UUID, other_id: UUID | None, field: str
) -> None:
    """Can they play now? The refusal names the field only when it is the other who cannot."""
    now = tx.now()
    for each in people(player_id, other_id):
        open_round = find_open_round(tx, game, each)
        if open_round and not open_round.is_replaceable(now):
            if each == player_id:
                raise Refusal(Code.ROUND_IN_PROGRESS, "Finish or quit your open round first.")
            raise Refusal(
                Code.ROUND_IN_PROGRESS,
                "The other player is in a round.",
                reason="OTHER_PLAYER",
                field=field,
            )
