"""Free rounds on a prompt that the player names."""

from dataclasses import replace
from uuid import UUID

import sqlalchemy as sa

from adapters.transaction import Transaction
from domain.common.refusals import Code, Refusal, not_found
from domain.thinklink.packs.store import pack_of
from domain.thinklink.rounds.board_visibility import boards_still_in_play
from domain.thinklink.rounds.dealing import Deal, deal_prompt
from domain.thinklink.rounds.store import rounds
from domain.thinklink.services import ThinkLink


def deal_practice(tx: Transaction, game: ThinkLink, player_id: UUID, prompt_id: int) -> Deal:
    deal = deal_prompt(tx, prompt_id)
    has_seen = _has_seen(tx, player_id, prompt_id)
    if deal is None or not (has_seen or pack_of(tx, prompt_id).is_public):
        raise not_found("prompt in play", "practice_prompt_id")
    if not (has_seen or game.settings.open_practice):
        raise Refusal(
            Code.PRACTICE_LOCKED,
            "Practice reveals the board, so it opens once a round has shown you this one.",
            field="practice_prompt_id",
        )
    if (player_id, prompt_id) in boards_still_in_play(tx, [(player_id, prompt_id)]):
        raise Refusal(
            Code.PRACTICE_LOCKED,
            "This prompt is still being played, by your opponent or as the daily prompt.",
            reason="STILL_IN_PLAY",
            field="practice_prompt_id",
        )
    return replace(deal, is_free=True)


def is_board_open(tx: Transaction, game: ThinkLink, player_id: UUID, prompt_id: int) -> bool:
    """Whether a free round shows its board however it is played."""
    return (
        game.settings.open_practice
        or _has_seen(tx, player_id, prompt_id)
        or not pack_of(tx, prompt_id).is_public
    )


def _has_seen(tx: Transaction, player_id: UUID, prompt_id: int) -> bool:
    shown = sa.exists().where(
        rounds.c.player_id == player_id, rounds.c.prompt_id == prompt_id, rounds.c.shows_board
    )
    return bool(tx.run(sa.select(shown)).scalar())
