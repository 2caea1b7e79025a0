from datetime import date, datetime
from uuid import UUID

from sqlalchemy import Index
from sqlmodel import Field, SQLModel

from adapters.columns import JSON, SERIAL, partial_index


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
    player_id: UUID = Field(foreign_key="player.player_id", index=True)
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


class GroupNameRow(SQLModel, table=True):
    """A name that was given to a group in a Coalition entry."""

    __tablename__ = "cg_group_name"
    __table_args__ = (partial_index("ix_cg_group_name_open", "uses", where="is_approved IS NULL"),)

    name_id: int = Field(default=None, primary_key=True, sa_type=SERIAL)
    name: str = Field(unique=True)
    uses: int
    is_approved: bool | None = None  # None until an operator has decided
