from datetime import date, datetime
from typing import Any
from uuid import UUID

from pydantic import ConfigDict
from sqlalchemy import Index
from sqlmodel import Field, SQLModel

from adapters.columns import JSON, PACKED_VECTOR, SERIAL, Vector, partial_index, text_enum
from domain.thinklink.rounds.round import Ending, Outcome

_OPEN = "ended_at IS NULL"
_KEYED = "idempotency_key IS NOT NULL"


class RulesRow(SQLModel, table=True):
    __tablename__ = "tl_rules"

    rules_id: str = Field(primary_key=True)  # a digest of the values
    rules: dict[str, Any] = Field(sa_type=JSON)


class RoundRow(SQLModel, table=True):
    __tablename__ = "tl_round"
    __table_args__ = (
        partial_index("ix_tl_round_open", "player_id", where=_OPEN),
        # One open round each. A bot plays many free races at once.
        partial_index(
            "uq_tl_round_open",
            "player_id",
            where=f"{_OPEN} AND (challenge_id IS NULL OR NOT is_practice)",
            unique=True,
        ),
        partial_index("ix_tl_round_due", "expires_at", where=_OPEN),
        partial_index("ix_tl_round_snapshot", "snapshot_id", where="snapshot_id IS NOT NULL"),
        partial_index("ix_tl_round_challenge", "challenge_id", where="challenge_id IS NOT NULL"),
        partial_index(
            "ix_tl_round_uncounted",
            "prompt_id",
            "ended_at",
            where="snapshot_id IS NOT NULL AND ended_at IS NOT NULL",
        ),
        partial_index(
            "ix_tl_round_untallied", "ended_at", where="ended_at IS NOT NULL AND is_tallied IS NULL"
        ),
        Index("ix_tl_round_played", "player_id", "prompt_id", "created_at"),
        partial_index("uq_tl_round_day", "player_id", "day", where="day IS NOT NULL", unique=True),
        Index("uq_tl_round_number", "player_id", "number", unique=True),
    )

    round_id: UUID = Field(primary_key=True)
    player_id: UUID = Field(foreign_key="player.player_id")
    number: int
    prompt_id: int = Field(foreign_key="tl_prompt.prompt_id")
    snapshot_id: int | None = Field(foreign_key="tl_snapshot.snapshot_id", sa_type=SERIAL)
    rules_id: str = Field(foreign_key="tl_rules.rules_id")
    challenge_id: UUID | None = Field(foreign_key="tl_challenge.challenge_id")
    day: date | None = None
    is_practice: bool
    board_size: int
    matched_clusters: list[int] = Field(sa_type=JSON)
    strikes: int
    guess_count: int
    off_topic_phrases: int = 0
    created_at: datetime
    expires_at: datetime

    ended_at: datetime | None
    ending: Ending | None = Field(sa_type=text_enum(Ending))
    final_coverage: float | None
    gross_payout: int | None
    vault_award: int | None
    board: list[Any] | None = Field(sa_type=JSON)  # a copy, since the snapshot will be cleared
    people: int | None
    estimated_share: float | None
    shows_board: bool | None
    is_tallied: bool | None = None  # None until the operator's stats include it


class GuessColumns(SQLModel):
    """A guess, in a round or in a party."""

    model_config = ConfigDict(arbitrary_types_allowed=True)  # type: ignore[assignment]

    # Here and not in a receipt, whose two statements measure 0.4 to 0.6 ms: a fifth of a guess.
    idempotency_key: str | None
    text: str
    read_as: str | None
    outcome: Outcome = Field(sa_type=text_enum(Outcome))
    answer_id: int | None = Field(sa_type=SERIAL)
    cluster_id: int | None = Field(sa_type=SERIAL)
    matched_answer: str | None
    found: list[Any] = Field(sa_type=JSON)
    coverage: float
    # In the model of the round's snapshot, and dropped when the round lets go of that.
    embedding: Vector | None = Field(sa_type=PACKED_VECTOR)
    created_at: datetime


class GuessRow(GuessColumns, table=True):
    __tablename__ = "tl_guess"
    __table_args__ = (
        partial_index("uq_tl_guess_key", "player_id", "idempotency_key", where=_KEYED, unique=True),
    )

    round_id: UUID = Field(primary_key=True, foreign_key="tl_round.round_id")
    position: int = Field(primary_key=True)
    player_id: UUID


class RefundRow(SQLModel, table=True):
    """A round that an operator refunded. The audit rests on it, so it outlasts the report."""

    __tablename__ = "tl_refund"

    round_id: UUID = Field(primary_key=True, foreign_key="tl_round.round_id")
    created_at: datetime


class StatisticsRow(SQLModel, table=True):
    """Totals over a player's paid rounds and their challenges, so that no read adds them up."""

    __tablename__ = "tl_statistics"

    player_id: UUID = Field(primary_key=True)
    rounds_played: int
    total_coverage: float
    best_payout: int
    challenges_won: int
    challenges_lost: int
    challenges_tied: int
