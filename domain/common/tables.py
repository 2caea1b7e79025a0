from datetime import datetime
from uuid import UUID

from sqlmodel import Field, SQLModel


class ReceiptRow(SQLModel, table=True):
    """The outcome of a command that came with an idempotency key."""

    __tablename__ = "receipt"

    player_id: UUID = Field(primary_key=True)
    scope: str = Field(primary_key=True)
    key: str = Field(primary_key=True)
    input: str | None  # a digest; None where a migration could not work it out
    outcome: str
    created_at: datetime = Field(index=True)


class HeartbeatRow(SQLModel, table=True):
    """Its one row says when a server last could take a move."""

    __tablename__ = "heartbeat"

    id: int = Field(primary_key=True)
    beat_at: datetime
