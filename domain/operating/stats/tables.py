"""No foreign keys: counting must neither wait for a player nor keep one from being cleared."""

from datetime import date, datetime
from enum import StrEnum
from uuid import UUID

from sqlalchemy import BigInteger, Index
from sqlmodel import Field, SQLModel

from adapters.columns import JSON, partial_index, text_enum


class Measure(StrEnum):
    PLAYERS = "players"
    NEW_PLAYERS = "new_players"
    BACK_NEXT_DAY = "back_next_day"  # these two stand under the players' first day
    BACK_NEXT_WEEK = "back_next_week"
    PLAYS = "plays"
    COINS_MADE = "coins_made"
    COINS_SPENT = "coins_spent"


class DailyTotal(SQLModel, table=True):
    __tablename__ = "stats_total"

    day: date = Field(primary_key=True)
    measure: Measure = Field(primary_key=True, sa_type=text_enum(Measure))
    name: str = Field(primary_key=True)  # the game or the movement, or empty
    total: int = Field(sa_type=BigInteger)


class Attendance(SQLModel, table=True):
    __tablename__ = "stats_attendance"

    player_id: UUID = Field(primary_key=True)
    first_day: date
    days: bytes  # bit n, little-endian, is set if they played n days after the first


class MissTotal(SQLModel, table=True):
    __tablename__ = "stats_miss"
    __table_args__ = (Index("ix_stats_miss_times", "times", "prompt_id", "text"),)

    prompt_id: int = Field(primary_key=True)
    text: str = Field(primary_key=True)
    times: int
    last_day: date


class RecentPlay(SQLModel, table=True):
    __tablename__ = "stats_recent_play"
    __table_args__ = (
        partial_index("ix_stats_recent_play_flagged", "flagged_at", where="flagged_at IS NOT NULL"),
    )

    player_id: UUID = Field(primary_key=True)
    rounds: list[list[int]] = Field(sa_type=JSON)  # [number, signs] of the latest paid ones
    flagged_at: datetime | None
