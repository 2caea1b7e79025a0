"""The history of a wallet."""

from datetime import datetime
from enum import Enum
from typing import Self
from uuid import UUID

import strawberry

from api.common.fields import about, member
from api.common.ids import global_id
from domain.wallet import tables


@strawberry.enum(description="Why coins moved.")
class Movement(Enum):
    WELCOME = member("welcome", "A new player's starting coins.")
    TOP_UP = member("top_up", "The daily top-up.")
    ENTRY = member("entry", "The cost of a round.")
    PAYOUT = member("payout", "What a round won.")
    REFUND = member("refund", "The entry cost of a race never seen, or of a misjudged round.")
    GRANT = member("grant", "Coins that an operator or their shop gave.")
    DEDUCTION = member("deduction", "Coins that an operator or their shop took.")


_FOR_NO_ROUND = {"welcome", "top_up", "grant", "deduction"}


@strawberry.type(description="One movement of coins. A balance is the sum of these.")
class LedgerEntry:
    movement: Movement = about("Why it happened.")
    wallet_change: int = about("Negative for an entry cost or a deduction.")
    vault_change: int = about("Never negative.")
    round_id: strawberry.ID | None = about("The round that it was for, if any.")
    created_at: datetime = about("When it happened.")

    @classmethod
    def of(cls, entry: tables.LedgerEntry) -> Self:
        is_for_round = entry.movement not in _FOR_NO_ROUND
        return cls(
            movement=Movement[entry.movement.name],
            wallet_change=entry.wallet_change,
            vault_change=entry.vault_change,
            round_id=global_id("round", UUID(entry.reference)) if is_for_round else None,
            created_at=entry.created_at,
        )
