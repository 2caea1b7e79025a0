"""Clearing away guests who never played."""

from datetime import timedelta
from uuid import UUID

import sqlalchemy as sa

from adapters.transaction import Transaction
from domain.players import tokens
from domain.players.blocks import blocks
from domain.players.lookup import lock_players, mark_as_having_played, players
from domain.reports.store import erase_reports
from domain.thinklink.challenges.store import challenges
from domain.thinklink.rounds.store import rounds
from domain.wallet.ledger import discard_wallet

KEPT_FOR = timedelta(days=30)


def clear_guest(tx: Transaction, player_id: UUID) -> None:
    """Playing costs no write to the player, so this is where it is noticed."""
    lock_players(tx, player_id)
    has_history = sa.or_(
        players.c.password_hash.is_not(None),
        players.c.has_identity,
        sa.exists().where(rounds.c.player_id == player_id),
        sa.exists().where(challenges.c.initiator_player_id == player_id),
        sa.exists().where(challenges.c.opponent_player_id == player_id),
    )
    this = players.c.player_id == player_id
    is_due = players.c.unused_since <= tx.now() - KEPT_FOR
    match tx.run(sa.select(has_history).where(this, is_due)).scalar():
        case True:
            mark_as_having_played(tx, player_id)
        case False:
            tokens.revoke_all(tx, player_id)
            discard_wallet(tx, player_id)
            erase_reports(tx, player_id)
            either = (blocks.c.player_id == player_id) | (blocks.c.blocked_id == player_id)
            tx.run(blocks.delete().where(either))
            tx.run(players.delete().where(this))
