from datetime import datetime
from enum import StrEnum
from uuid import UUID

from sqlalchemy import CheckConstraint, Index, UniqueConstraint
from sqlmodel import Field, SQLModel

from adapters.columns import SERIAL, partial_index, text_enum


class Movement(StrEnum):
    WELCOME = "welcome"
    TOP_UP = "top_up"
    ENTRY = "entry"
    PAYOUT = "payout"
    REFUND = "refund"
    GRANT = "grant"
    DEDUCTION = "deduction"


class Balance(SQLModel, table=True):
    """Always the sum of the player's ledger entries."""

    __tablename__ = "balance"
    __table_args__ = (
        CheckConstraint("wallet >= 0", name="wallet_not_negative"),
        CheckConstraint("vault >= 0", name="vault_not_negative"),
    )

    player_id: UUID = Field(primary_key=True, foreign_key="player.player_id")
    wallet: int = 0
    vault: int = 0


class LedgerEntry(SQLModel, table=True):
    __tablename__ = "ledger_entry"
    __table_args__ = (
        UniqueConstraint("player_id", "movement", "reference"),
        Index(None, "player_id", "entry_id"),
        partial_index("ix_ledger_entry_untallied", "created_at", where="is_tallied IS NULL"),
    )

    entry_id: int = Field(default=None, primary_key=True, sa_type=SERIAL)
    player_id: UUID = Field(foreign_key="player.player_id")
    movement: Movement = Field(sa_type=text_enum(Movement))
    reference: str  # what the movement is for: a round's id, a day, or an operator's change
    wallet_change: int
    vault_change: int
    created_at: datetime
    # None until the operator's stats include it.
    is_tallied: bool | None = Field(default=None, exclude=True)
