"""Giving a round's entry back. The caller holds the player's lock."""

import sqlalchemy as sa

from adapters.columns import table_of
from adapters.transaction import Transaction
from domain.thinklink.rounds.round import Round
from domain.thinklink.rounds.tables import RefundRow
from domain.wallet.ledger import entries, move
from domain.wallet.tables import Movement

refunds = table_of(RefundRow)


def return_entry(tx: Transaction, round_: Round) -> bool:
    """False if it has been returned before."""
    earlier = sa.select(entries.c.entry_id).filter_by(
        player_id=round_.player_id, movement=Movement.REFUND, reference=round_.id.hex
    )
    if tx.run(earlier).first():
        return False
    move(tx, round_.player_id, Movement.REFUND, round_.id.hex, wallet=round_.entry_cost)
    return True


def grant_refund(tx: Transaction, round_: Round) -> bool:
    """For an operator. The round and its payout stand. False if there is nothing to give back."""
    if round_.is_practice or not return_entry(tx, round_):
        return False
    tx.run(refunds.insert(), {"round_id": round_.id, "created_at": tx.now()})
    return True
