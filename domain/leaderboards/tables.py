from datetime import date, datetime
from uuid import UUID

from sqlalchemy import Index
from sqlmodel import Field, SQLModel

from adapters.columns import SERIAL


class Score(SQLModel, table=True):
    __tablename__ = "leaderboard_score"
    __table_args__ = (Index(None, "board", "period", "score", "player_id"),)

    player_id: UUID = Field(primary_key=True, foreign_key="player.player_id")
    board: str = Field(primary_key=True)
    period: str = Field(primary_key=True)
    score: int
    is_hidden: bool = False  # while its player is banned. It is then in no band.


class ScoreBand(SQLModel, table=True):
    """How many players have a score in one band, so that a rank needs no count of players."""

    __tablename__ = "leaderboard_tier"

    board: str = Field(primary_key=True)
    period: str = Field(primary_key=True)
    width: int = Field(primary_key=True)
    band: int = Field(primary_key=True)  # score // width
    players: int


class ScoreMove(SQLModel, table=True):
    """A change of score that the bands do not show yet.

    Players share the bands' rows, so payouts that wrote to them would wait for each other.
    """

    __tablename__ = "leaderboard_move"
    __table_args__ = (Index(None, "board", "period"),)

    move_id: int | None = Field(default=None, primary_key=True, sa_type=SERIAL)
    board: str
    period: str
    old_score: int  # 0 is off the board
    new_score: int
    created_at: datetime = Field(index=True)


class CountedWin(SQLModel, table=True):
    """Whom a player has beaten on the day of their latest win."""

    __tablename__ = "leaderboard_win"

    winner_id: UUID = Field(primary_key=True)
    board: str = Field(primary_key=True)
    day: date = Field(primary_key=True)
    loser_id: UUID = Field(primary_key=True)
