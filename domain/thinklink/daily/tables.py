from datetime import date
from uuid import UUID

from sqlmodel import Field, SQLModel


class DailyPrompt(SQLModel, table=True):
    """Chosen when the day's first round is dealt."""

    __tablename__ = "tl_daily"

    day: date = Field(primary_key=True)
    prompt_id: int = Field(foreign_key="tl_prompt.prompt_id", index=True)
    scoreless: int = 0  # players who finished with nothing, and so are on no leaderboard


class StreakRow(SQLModel, table=True):
    __tablename__ = "tl_streak"

    player_id: UUID = Field(primary_key=True, foreign_key="player.player_id")
    last_day: date
    days: int  # in a row, up to that one
    best: int
