from datetime import datetime
from enum import StrEnum
from typing import Any
from uuid import UUID

from sqlalchemy import UniqueConstraint
from sqlmodel import Field, SQLModel

from adapters.columns import JSON, SERIAL, partial_index, text_enum


class Kind(StrEnum):
    GUESS = "guess"
    RULING = "ruling"
    NAME = "name"


class State(StrEnum):
    OPEN = "open"
    MENDED = "mended"
    DISMISSED = "dismissed"


class Report(SQLModel, table=True):
    __tablename__ = "report"
    __table_args__ = (
        UniqueConstraint("topic", "player_id", "occasion"),
        partial_index("ix_report_open", "topic", where="closed_at IS NULL"),
        {"sqlite_autoincrement": True},  # the log may hold an erased report's id
    )

    report_id: int = Field(default=None, primary_key=True, sa_type=SERIAL)
    kind: Kind = Field(sa_type=text_enum(Kind))
    topic: str  # the same for equal reports
    player_id: UUID = Field(foreign_key="player.player_id", index=True)  # who filed it
    occasion: str = ""  # a guess counts once a round, and anything else once
    round_id: UUID | None = Field(default=None, foreign_key="tl_round.round_id")
    prompt_id: int | None = Field(default=None, index=True)
    named_id: UUID | None = Field(default=None, index=True)  # whose name it is
    text: str  # the guess, the word or the name
    context: dict[str, Any] = Field(default_factory=dict, sa_type=JSON)  # as it was when filed
    comment: str = ""
    state: State = Field(default=State.OPEN, sa_type=text_enum(State))
    created_at: datetime
    closed_at: datetime | None = None

    @property
    def id(self) -> str:
        return f"report_{self.report_id}"
