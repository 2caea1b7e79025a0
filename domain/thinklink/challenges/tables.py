from datetime import datetime
from enum import StrEnum
from typing import Any
from uuid import UUID, uuid4

from sqlalchemy import Index
from sqlmodel import Field, SQLModel

from adapters.columns import JSON, SERIAL, partial_index, text_enum

_UNFINISHED = "due_at IS NOT NULL"


class Status(StrEnum):
    PENDING = "pending"
    ACTIVE = "active"
    COMPLETED = "completed"
    CANCELLED = "cancelled"
    EXPIRED = "expired"


class Challenge(SQLModel, table=True):
    __tablename__ = "tl_challenge"
    __table_args__ = (
        Index(None, "initiator_player_id", "number"),
        Index(None, "opponent_player_id", "number"),
        Index(None, "winner_player_id"),  # deleting a player has to look here
        partial_index("ix_tl_challenge_due", "due_at", where=_UNFINISHED),
        partial_index("ix_tl_challenge_sent", "initiator_player_id", where=_UNFINISHED),
        partial_index("ix_tl_challenge_received", "opponent_player_id", where=_UNFINISHED),
        partial_index("ix_tl_challenge_bot", "bot_moves_at", where="bot_moves_at IS NOT NULL"),
        partial_index("ix_tl_challenge_accepted", "accepted_at", where="accepted_at IS NOT NULL"),
        partial_index("uq_tl_challenge_code", "code", where="code IS NOT NULL", unique=True),
    )

    number: int = Field(default=None, primary_key=True, sa_type=SERIAL)
    challenge_id: UUID = Field(default_factory=uuid4, unique=True)
    status: Status = Field(sa_type=text_enum(Status))
    prompt_id: int = Field(foreign_key="tl_prompt.prompt_id")
    initiator_player_id: UUID = Field(foreign_key="player.player_id")
    opponent_player_id: UUID | None = Field(foreign_key="player.player_id")
    pack_id: int | None = None  # if one was asked for
    category: str | None = None
    is_free: bool = False  # one that is not may still turn free as it starts
    code: str | None = None  # only an open invitation has one
    rematch_of: UUID | None = None
    is_quick_match: bool = False
    bot_moves_at: datetime | None = None
    was_declined: bool = False
    time_limit_seconds: int
    created_at: datetime
    due_at: datetime | None  # when it expires or ends by itself; None once it is over
    progress: list[Any] = Field(default_factory=list, sa_type=JSON)  # its latest steps

    accepted_at: datetime | None = None  # only while it waits for both players to be here
    # False from the start of the race until that player looks at it.
    initiator_has_looked: bool = True
    opponent_has_looked: bool = True

    initiator_round_id: UUID | None = None
    opponent_round_id: UUID | None = None
    started_at: datetime | None = None
    ends_at: datetime | None = None

    completed_at: datetime | None = None
    winner_player_id: UUID | None = Field(default=None, foreign_key="player.player_id")

    @property
    def player_ids(self) -> list[UUID]:
        return [each for each in (self.initiator_player_id, self.opponent_player_id) if each]

    @property
    def absent_ids(self) -> list[UUID]:
        looked = self.initiator_has_looked, self.opponent_has_looked
        return [each for each, has in zip(self.player_ids, looked, strict=False) if not has]

    def is_unseen_by(self, player_id: UUID) -> bool:
        return self.status is Status.ACTIVE and player_id in self.absent_ids

    def mark_seen(self, player_id: UUID) -> None:
        if self.is_unseen_by(player_id):
            self.initiator_has_looked |= player_id == self.initiator_player_id
            self.opponent_has_looked |= player_id == self.opponent_player_id
            self.due_at = self.due_at if self.absent_ids else self.ends_at

    def is_due(self, now: datetime) -> bool:
        return self.due_at is not None and now >= self.due_at

    def is_pending(self, now: datetime) -> bool:
        return self.status is Status.PENDING and not self.is_due(now)

    def round_id_of(self, player_id: UUID) -> UUID | None:
        is_initiator = player_id == self.initiator_player_id
        return self.initiator_round_id if is_initiator else self.opponent_round_id
