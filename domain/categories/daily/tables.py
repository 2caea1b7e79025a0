from datetime import date, datetime
from uuid import UUID

from sqlalchemy import Index
from sqlmodel import Field, SQLModel

from adapters.columns import JSON, partial_index


class BoardRow(SQLModel, table=True):
    __tablename__ = "cg_board"

    game: str = Field(primary_key=True)
    day: date = Field(primary_key=True)
    document: str  # the state that each play starts from
    categories: list[str] = Field(sa_type=JSON)  # their keys


class ClaimRow(SQLModel, table=True):
    __tablename__ = "cg_claim"

    day: date = Field(primary_key=True)
    number: int = Field(primary_key=True)  # from 1, without gaps
    player_id: UUID = Field(foreign_key="player.player_id")
    word: str


class ClaimedFormRow(SQLModel, table=True):
    __tablename__ = "cg_claimed_form"

    day: date = Field(primary_key=True)
    form: str = Field(primary_key=True)
    word: str


class EntryRow(SQLModel, table=True):
    __tablename__ = "cg_entry"
    __table_args__ = (
        Index(None, "player_id", "day", unique=True),
        Index(None, "day", "score", "room_id"),
        partial_index("ix_cg_entry_due", "settles_at", where="settles_at IS NOT NULL"),
    )

    room_id: UUID = Field(primary_key=True, foreign_key="room.room_id")
    player_id: UUID = Field(foreign_key="player.player_id")
    day: date
    score: int
    document: str
    settles_at: datetime | None  # None once the score is final


class EnteredGroupRow(SQLModel, table=True):
    __tablename__ = "cg_entered_group"

    day: date = Field(primary_key=True)
    words: str = Field(primary_key=True)
    players: int
