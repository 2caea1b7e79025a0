"""What changes with each guess is here, and not in the room's document. It goes with the room."""

from datetime import datetime
from typing import Any
from uuid import UUID

from sqlalchemy import ForeignKeyConstraint
from sqlmodel import Field, SQLModel

from adapters.columns import JSON, SERIAL, partial_index
from domain.thinklink.rounds.tables import GuessColumns


def _part_of(table: str, *columns: str) -> ForeignKeyConstraint:
    return ForeignKeyConstraint(
        columns, [f"{table}.{column}" for column in columns], ondelete="CASCADE"
    )


class PartyPlayerRow(SQLModel, table=True):
    __tablename__ = "tl_party_player"
    __table_args__ = (_part_of("room", "room_id"),)

    room_id: UUID = Field(primary_key=True)
    player_id: UUID = Field(primary_key=True, foreign_key="player.player_id", index=True)
    name: str  # in this party alone
    look_alike_key: str
    joined_at: datetime


class PartyPromptRow(SQLModel, table=True):
    __tablename__ = "tl_party_prompt"
    __table_args__ = (
        _part_of("room", "room_id"),
        partial_index(
            "ix_tl_party_prompt_snapshot", "snapshot_id", where="snapshot_id IS NOT NULL"
        ),
    )

    room_id: UUID = Field(primary_key=True)
    number: int = Field(primary_key=True)
    prompt_id: int = Field(foreign_key="tl_prompt.prompt_id")
    text: str
    category: str | None
    # None once the guessing is over.
    snapshot_id: int | None = Field(foreign_key="tl_snapshot.snapshot_id", sa_type=SERIAL)
    rules_id: str = Field(foreign_key="tl_rules.rules_id")
    board: list[Any] = Field(sa_type=JSON)  # a copy, since the snapshot will be cleared
    shows_board: bool  # with the tiles that nobody found


class PartyTurnRow(SQLModel, table=True):
    """The totals of a player's guesses at one prompt, so that the standings read no guess."""

    __tablename__ = "tl_party_turn"
    __table_args__ = (_part_of("tl_party_player", "room_id", "player_id"),)

    room_id: UUID = Field(primary_key=True)
    player_id: UUID = Field(primary_key=True)
    number: int = Field(primary_key=True)
    points: int = 0
    strikes: int = 0
    guess_count: int = 0
    found_ranks: list[int] = Field(sa_type=JSON)
    is_finished: bool = False
    off_topic_phrases: int = 0


class PartyGuessRow(GuessColumns, table=True):
    __tablename__ = "tl_party_guess"
    __table_args__ = (_part_of("tl_party_turn", "room_id", "player_id", "number"),)

    room_id: UUID = Field(primary_key=True)
    player_id: UUID = Field(primary_key=True, index=True)
    number: int = Field(primary_key=True)
    position: int = Field(primary_key=True)
    accepted_rank: int | None = None  # the host's ruling. The referee's stays, so it can be undone.


class PartyMeetingRow(SQLModel, table=True):
    """A player or a host saw a prompt in a party, so it is no longer fresh to them."""

    __tablename__ = "tl_party_meeting"

    player_id: UUID = Field(primary_key=True, foreign_key="player.player_id")
    prompt_id: int = Field(primary_key=True, foreign_key="tl_prompt.prompt_id")
    met_at: datetime
