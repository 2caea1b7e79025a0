from uuid import UUID

from sqlmodel import Field, SQLModel


class ReceiptRow(SQLModel, table=True):
    """The outcome of a move that came with an idempotency key."""

    __tablename__ = "cg_receipt"

    room_id: UUID = Field(primary_key=True, foreign_key="room.room_id")
    player_id: UUID = Field(primary_key=True, foreign_key="player.player_id", index=True)
    key: str = Field(primary_key=True)
    move: str  # a digest
    verdicts: str
