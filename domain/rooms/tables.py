from datetime import datetime
from uuid import UUID

from sqlmodel import Field, SQLModel

from adapters.columns import SERIAL, partial_index


class RoomRow(SQLModel, table=True):
    __tablename__ = "room"
    __table_args__ = (
        partial_index("ix_room_due", "due_at", where="due_at IS NOT NULL"),
        partial_index("ix_room_abandoned", "abandoned_at", where="abandoned_at IS NOT NULL"),
        partial_index("ix_room_bot", "bot_moves_at", where="bot_moves_at IS NOT NULL"),
        partial_index("ix_room_presence", "presence_due_at", where="presence_due_at IS NOT NULL"),
        partial_index("uq_room_code", "code", where="code IS NOT NULL", unique=True),
    )

    room_id: UUID = Field(primary_key=True)
    game: str
    version: int
    code: str | None  # given up on closing
    due_at: datetime | None  # when time next changes something
    bot_moves_at: datetime | None = None
    presence_due_at: datetime | None = None  # when one of its people may next be away
    abandoned_at: datetime | None = None  # when its last person left


class RoomVersion(SQLModel, table=True):
    """The latest few, so that a subscriber sees each change even when they come together."""

    __tablename__ = "room_version"

    room_id: UUID = Field(primary_key=True, foreign_key="room.room_id")
    version: int = Field(primary_key=True)
    document: str


class GameStart(SQLModel, table=True):
    """A person began a game. Rooms keep no history, so this waits here for the operator's stats."""

    __tablename__ = "room_start"

    start_id: int = Field(default=None, primary_key=True, sa_type=SERIAL)
    game: str
    player_id: UUID
    started_at: datetime = Field(index=True)


class LastRoom(SQLModel, table=True):
    __tablename__ = "player_last_room"

    player_id: UUID = Field(primary_key=True, foreign_key="player.player_id")
    game: str = Field(primary_key=True)
    room_id: UUID = Field(foreign_key="room.room_id", index=True)
