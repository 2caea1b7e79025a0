from datetime import datetime
from enum import StrEnum
from typing import Any
from uuid import UUID

from pydantic import ConfigDict
from sqlalchemy import Index, UniqueConstraint
from sqlmodel import Field, SQLModel

from adapters.columns import (
    EMBEDDING,
    JSON,
    PACKED_VECTOR,
    SERIAL,
    Vector,
    partial_index,
    text_enum,
)


class AnswerStatus(StrEnum):
    ACTIVE = "active"
    WAITING = "waiting"  # for more players to give it
    PRUNED = "pruned"
    BANNED = "banned"


class WithVector(SQLModel):
    model_config = ConfigDict(arbitrary_types_allowed=True)  # type: ignore[assignment]


class Embedded(WithVector):
    embedding_model: str


class Prompt(Embedded, table=True):
    __tablename__ = "tl_prompt"
    __table_args__ = (
        partial_index("ix_tl_prompt_due", "publish_at", where="publish_at IS NOT NULL"),
        UniqueConstraint("pack_id", "text_key"),
        Index(None, "pack_id", "draw_key"),
    )

    prompt_id: int = Field(default=None, primary_key=True)
    pack_id: int = Field(foreign_key="tl_pack.pack_id")
    draw_key: int = Field(default=0, index=True)  # its place in the order that dealing walks
    text: str
    text_key: str = Field(index=True)
    category: str | None = None
    embedding: Vector = Field(sa_type=EMBEDDING)
    # What a new round plays on. None while the prompt cannot be dealt.
    snapshot_id: int | None = Field(default=None, sa_type=SERIAL)
    idea_count: int = 0  # that score in that snapshot, so that dealing need not load it
    is_retired: bool = False
    is_off: bool = False  # it is bundled, and the operator has turned those off
    paid_rounds: int = 0
    # Totals of the paid rounds that were played here. An import can raise `paid_rounds`.
    plays: int = 0
    total_coverage: float = 0
    total_strikes: int = 0
    reports: int = 0
    voters: int = 0  # players whose guesses have been counted
    edition: int  # of the bundled prompts: the last whose mends it has been offered
    created_at: datetime
    published_at: datetime | None = None  # by the job that follows play
    publish_at: datetime | None = None  # set while play has changed what the snapshot shows


class FormerText(SQLModel, table=True):
    """What a prompt said before an edit. Seed files may still know it by that."""

    __tablename__ = "tl_former_text"

    text_key: str = Field(primary_key=True)
    prompt_id: int = Field(primary_key=True, foreign_key="tl_prompt.prompt_id")


class Cluster(WithVector, table=True):
    """An idea: answers that mean the same."""

    __tablename__ = "tl_cluster"
    __table_args__ = {"sqlite_autoincrement": True}  # snapshots may hold a deleted idea's id

    cluster_id: int = Field(default=None, primary_key=True, sa_type=SERIAL)
    prompt_id: int = Field(foreign_key="tl_prompt.prompt_id", index=True)
    label: str
    former_labels: list[str] = Field(default_factory=list, sa_type=JSON)  # seed files may use them
    is_named: bool  # by an operator; otherwise the label follows the example answer
    scores: bool = False  # an operator listed it, or enough players have given it
    estimate: float = 0  # in people, for want of a survey
    centroid_embedding: Vector = Field(sa_type=EMBEDDING)
    size: int


class Answer(Embedded, table=True):
    """Once it has played it is never deleted or reworded, so snapshots need only its id."""

    __tablename__ = "tl_answer"
    __table_args__ = (
        UniqueConstraint("prompt_id", "spelling"),
        partial_index("ix_tl_answer_unapproved", "status", where="NOT is_approved"),
    )

    answer_id: int = Field(default=None, primary_key=True, sa_type=SERIAL)
    prompt_id: int = Field(foreign_key="tl_prompt.prompt_id")
    cluster_id: int = Field(foreign_key="tl_cluster.cluster_id", index=True, sa_type=SERIAL)
    text: str
    spelling: str
    match_key: str  # the text that was embedded
    embedding: Vector = Field(sa_type=EMBEDDING)
    status: AnswerStatus = Field(sa_type=text_enum(AnswerStatus))
    status_if_unbanned: AnswerStatus | None = Field(default=None, sa_type=text_enum(AnswerStatus))
    always_misses: bool = False  # while it is banned, its text matches nothing by meaning either
    is_approved: bool  # an operator imported or reviewed it, so other players may see it
    answer_players_count: int = 0
    votes: int = 0  # the part of that count that came from play and not from an import
    vote_weight: float = 0  # those votes, each by how early in its round it came
    shows: int = 0
    contributed_matches: int = 0
    created_at: datetime

    def ban(self) -> None:
        if self.status is not AnswerStatus.BANNED:
            self.status, self.status_if_unbanned = AnswerStatus.BANNED, self.status
            self.always_misses = False


class SnapshotRow(WithVector, table=True):
    __tablename__ = "tl_snapshot"
    __table_args__ = (
        partial_index("ix_tl_snapshot_due", "replaced_at", where="replaced_at IS NOT NULL"),
        {"sqlite_autoincrement": True},  # processes cache snapshots by id
    )

    snapshot_id: int = Field(default=None, primary_key=True, sa_type=SERIAL)
    prompt_id: int = Field(foreign_key="tl_prompt.prompt_id", index=True)
    embedding_model: str
    answer_ids: list[int] = Field(sa_type=JSON)  # ascending
    cluster_ids: list[int] = Field(sa_type=JSON)  # one for each answer
    # [id, label, weight by wordings, weight by people] of those that score
    ideas: list[Any] = Field(sa_type=JSON)
    people: int | None  # None, like the share, if it was published before they were recorded
    estimated_share: float | None
    unapproved_ids: list[int] = Field(sa_type=JSON)  # answers that match, but are never shown
    misses: list[str] | None = Field(default=None, sa_type=JSON)  # compact keys that never match
    # The ideas of each wording that it borrows from the bundled prompts, by its base form.
    borrowed: dict[str, list[int]] | None = Field(default=None, sa_type=JSON)
    is_reviewed: bool  # False if ideas may score that no operator has approved
    uncounted_shows: int = 0  # rounds played on it that its answers' `shows` do not include yet
    replaced_at: datetime | None = None
    # The prompt as its rounds were dealt it. None unless it has been edited since.
    prompt_text: str | None = None
    prompt_embedding: Vector | None = Field(default=None, sa_type=PACKED_VECTOR)


class Vote(SQLModel, table=True):
    __tablename__ = "tl_vote"

    player_id: UUID = Field(primary_key=True, foreign_key="player.player_id")
    prompt_id: int = Field(primary_key=True)
    answer_id: int = Field(
        primary_key=True, foreign_key="tl_answer.answer_id", index=True, sa_type=SERIAL
    )


class SeedLoad(SQLModel, table=True):
    """Present while the server's own load of the bundled seeds is unfinished."""

    __tablename__ = "tl_seed_load"

    started_at: datetime = Field(primary_key=True)


class BundleOff(SQLModel, table=True):
    """Present while the bundled prompts are turned off."""

    __tablename__ = "tl_bundle_off"

    since: datetime = Field(primary_key=True)
