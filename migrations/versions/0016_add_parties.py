"""Add parties."""

import sqlalchemy as sa
from alembic import op

from adapters.columns import JSON, SERIAL

revision = "0016"
down_revision = "0015"

_HELD = sa.text("snapshot_id IS NOT NULL")


def upgrade() -> None:
    op.create_table(
        "tl_party_player",
        sa.Column("room_id", sa.Uuid(), nullable=False),
        sa.Column("player_id", sa.Uuid(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("look_alike_key", sa.String(), nullable=False),
        sa.Column("joined_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["player.player_id"], name=op.f("fk_tl_party_player_player_id")
        ),
        sa.ForeignKeyConstraint(
            ["room_id"],
            ["room.room_id"],
            name=op.f("fk_tl_party_player_room_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("room_id", "player_id", name=op.f("pk_tl_party_player")),
    )
    op.create_index("ix_tl_party_player_player_id", "tl_party_player", ["player_id"])
    op.create_table(
        "tl_party_meeting",
        sa.Column("player_id", sa.Uuid(), nullable=False),
        sa.Column("prompt_id", sa.Integer(), nullable=False),
        sa.Column("met_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["player.player_id"], name=op.f("fk_tl_party_meeting_player_id")
        ),
        sa.ForeignKeyConstraint(
            ["prompt_id"], ["tl_prompt.prompt_id"], name=op.f("fk_tl_party_meeting_prompt_id")
        ),
        sa.PrimaryKeyConstraint("player_id", "prompt_id", name=op.f("pk_tl_party_meeting")),
    )
    op.create_table(
        "tl_party_turn",
        sa.Column("room_id", sa.Uuid(), nullable=False),
        sa.Column("player_id", sa.Uuid(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("points", sa.Integer(), nullable=False),
        sa.Column("strikes", sa.Integer(), nullable=False),
        sa.Column("guess_count", sa.Integer(), nullable=False),
        sa.Column("found_ranks", JSON, nullable=False),
        sa.Column("is_finished", sa.Boolean(), nullable=False),
        sa.Column("off_topic_phrases", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["room_id", "player_id"],
            ["tl_party_player.room_id", "tl_party_player.player_id"],
            name=op.f("fk_tl_party_turn_room_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("room_id", "player_id", "number", name=op.f("pk_tl_party_turn")),
    )
    op.create_table(
        "tl_party_guess",
        sa.Column("idempotency_key", sa.String(), nullable=True),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("read_as", sa.String(), nullable=True),
        sa.Column("outcome", sa.String(24), nullable=False),
        sa.Column("answer_id", SERIAL, nullable=True),
        sa.Column("cluster_id", SERIAL, nullable=True),
        sa.Column("matched_answer", sa.String(), nullable=True),
        sa.Column("found", JSON, nullable=False),
        sa.Column("coverage", sa.Float(), nullable=False),
        sa.Column("embedding", sa.LargeBinary(), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("room_id", sa.Uuid(), nullable=False),
        sa.Column("player_id", sa.Uuid(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("accepted_rank", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["room_id", "player_id", "number"],
            ["tl_party_turn.room_id", "tl_party_turn.player_id", "tl_party_turn.number"],
            name=op.f("fk_tl_party_guess_room_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint(
            "room_id", "player_id", "number", "position", name=op.f("pk_tl_party_guess")
        ),
    )
    op.create_index("ix_tl_party_guess_player_id", "tl_party_guess", ["player_id"])
    op.create_table(
        "tl_party_prompt",
        sa.Column("room_id", sa.Uuid(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("prompt_id", sa.Integer(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("category", sa.String(), nullable=True),
        sa.Column("snapshot_id", SERIAL, nullable=True),
        sa.Column("rules_id", sa.String(), nullable=False),
        sa.Column("board", JSON, nullable=False),
        sa.Column("shows_board", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["prompt_id"], ["tl_prompt.prompt_id"], name=op.f("fk_tl_party_prompt_prompt_id")
        ),
        sa.ForeignKeyConstraint(
            ["room_id"],
            ["room.room_id"],
            name=op.f("fk_tl_party_prompt_room_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["rules_id"], ["tl_rules.rules_id"], name=op.f("fk_tl_party_prompt_rules_id")
        ),
        sa.ForeignKeyConstraint(
            ["snapshot_id"],
            ["tl_snapshot.snapshot_id"],
            name=op.f("fk_tl_party_prompt_snapshot_id"),
        ),
        sa.PrimaryKeyConstraint("room_id", "number", name=op.f("pk_tl_party_prompt")),
    )
    op.create_index(
        "ix_tl_party_prompt_snapshot",
        "tl_party_prompt",
        ["snapshot_id"],
        sqlite_where=_HELD,
        postgresql_where=_HELD,
    )
