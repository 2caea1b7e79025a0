"""Create the first tables."""

import sqlalchemy as sa
from alembic import op

from adapters.columns import EMBEDDING, SERIAL, SORTED_TEXT

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "cg_board",
        sa.Column("game", sa.String(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("document", sa.String(), nullable=False),
        sa.Column("categories", sa.JSON(none_as_null=True), nullable=False),
        sa.PrimaryKeyConstraint("game", "day", name=op.f("pk_cg_board")),
    )
    op.create_table(
        "cg_card",
        sa.Column("kind", sa.String(24), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("document", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("kind", "key", name=op.f("pk_cg_card")),
    )
    op.create_table(
        "cg_claimed_form",
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("form", sa.String(), nullable=False),
        sa.Column("word", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("day", "form", name=op.f("pk_cg_claimed_form")),
    )
    op.create_table(
        "cg_edition",
        sa.Column("edition_id", sa.Integer(), nullable=False),
        sa.Column("number", SERIAL, nullable=False),
        sa.PrimaryKeyConstraint("edition_id", name=op.f("pk_cg_edition")),
    )
    op.create_table(
        "cg_entered_group",
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("words", sa.String(), nullable=False),
        sa.Column("players", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("day", "words", name=op.f("pk_cg_entered_group")),
    )
    op.create_table(
        "cg_finding",
        sa.Column("model", sa.String(), nullable=False),
        sa.Column("version", sa.String(), nullable=False),
        sa.Column("category", sa.String(), nullable=False),
        sa.Column("word", sa.String(), nullable=False),
        sa.Column("fits", sa.Boolean(), nullable=False),
        sa.Column("reason", sa.String(), nullable=False),
        sa.Column("judge", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("model", "version", "category", "word", name=op.f("pk_cg_finding")),
    )
    op.create_table(
        "cg_preparation",
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("runs", sa.Integer(), nullable=False),
        sa.Column("held_until", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("day", name=op.f("pk_cg_preparation")),
    )
    op.create_table(
        "cg_tightness",
        sa.Column("model", sa.String(), nullable=False),
        sa.Column("version", sa.String(), nullable=False),
        sa.Column("category", sa.String(), nullable=False),
        sa.Column("tightness", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("model", "version", "category", name=op.f("pk_cg_tightness")),
    )
    op.create_table(
        "leaderboard_tier",
        sa.Column("board", sa.String(), nullable=False),
        sa.Column("period", sa.String(), nullable=False),
        sa.Column("width", sa.Integer(), nullable=False),
        sa.Column("band", sa.Integer(), nullable=False),
        sa.Column("players", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint(
            "board", "period", "width", "band", name=op.f("pk_leaderboard_tier")
        ),
    )
    op.create_table(
        "player",
        sa.Column("player_id", sa.Uuid(), nullable=False),
        sa.Column("username", sa.String(), nullable=False),
        sa.Column("username_key", SORTED_TEXT, nullable=False),
        sa.Column("password_hash", sa.String(), nullable=True),
        sa.Column("is_deleted", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("player_id", name=op.f("pk_player")),
        sa.UniqueConstraint("username_key", name=op.f("uq_player_username_key")),
    )
    op.create_table(
        "player_sighting",
        sa.Column("player_id", sa.Uuid(), nullable=False),
        sa.Column("seen_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("player_id", name=op.f("pk_player_sighting")),
    )
    with op.batch_alter_table("player_sighting", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_player_sighting_seen_at"), ["seen_at"], unique=False)

    op.create_table(
        "room",
        sa.Column("room_id", sa.Uuid(), nullable=False),
        sa.Column("game", sa.String(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("code", sa.String(), nullable=True),
        sa.Column("due_at", sa.DateTime(timezone=True), nullable=True),
        sa.PrimaryKeyConstraint("room_id", name=op.f("pk_room")),
    )
    with op.batch_alter_table("room", schema=None) as batch_op:
        batch_op.create_index(
            "ix_room_due",
            ["due_at"],
            unique=False,
            sqlite_where=sa.text("due_at IS NOT NULL"),
            postgresql_where=sa.text("due_at IS NOT NULL"),
        )
        batch_op.create_index(
            "uq_room_code",
            ["code"],
            unique=True,
            sqlite_where=sa.text("code IS NOT NULL"),
            postgresql_where=sa.text("code IS NOT NULL"),
        )

    op.create_table(
        "tl_counted_win",
        sa.Column("winner_id", sa.Uuid(), nullable=False),
        sa.Column("loser_id", sa.Uuid(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.PrimaryKeyConstraint("winner_id", "loser_id", "day", name=op.f("pk_tl_counted_win")),
    )
    op.create_table(
        "tl_prompt",
        sa.Column("embedding_model", sa.String(), nullable=False),
        sa.Column("prompt_id", sa.Integer(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("text_key", sa.String(), nullable=False),
        sa.Column("category", sa.String(), nullable=True),
        sa.Column("embedding", EMBEDDING, nullable=False),
        sa.Column("snapshot_id", SERIAL, nullable=True),
        sa.Column("idea_count", sa.Integer(), nullable=False),
        sa.Column("is_retired", sa.Boolean(), nullable=False),
        sa.Column("paid_rounds", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("published_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("publish_at", sa.DateTime(timezone=True), nullable=True),
        sa.PrimaryKeyConstraint("prompt_id", name=op.f("pk_tl_prompt")),
        sa.UniqueConstraint("text_key", name=op.f("uq_tl_prompt_text_key")),
    )
    with op.batch_alter_table("tl_prompt", schema=None) as batch_op:
        batch_op.create_index(
            "ix_tl_prompt_due",
            ["publish_at"],
            unique=False,
            sqlite_where=sa.text("publish_at IS NOT NULL"),
            postgresql_where=sa.text("publish_at IS NOT NULL"),
        )

    op.create_table(
        "tl_rules",
        sa.Column("rules_id", sa.String(), nullable=False),
        sa.Column("rules", sa.JSON(none_as_null=True), nullable=False),
        sa.PrimaryKeyConstraint("rules_id", name=op.f("pk_tl_rules")),
    )
    op.create_table(
        "tl_seed_load",
        sa.Column("started_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("started_at", name=op.f("pk_tl_seed_load")),
    )
    op.create_table(
        "balance",
        sa.Column("player_id", sa.Uuid(), nullable=False),
        sa.Column("wallet", sa.Integer(), nullable=False),
        sa.Column("vault", sa.Integer(), nullable=False),
        sa.CheckConstraint("vault >= 0", name=op.f("ck_balance_vault_not_negative")),
        sa.CheckConstraint("wallet >= 0", name=op.f("ck_balance_wallet_not_negative")),
        sa.ForeignKeyConstraint(
            ["player_id"], ["player.player_id"], name=op.f("fk_balance_player_id")
        ),
        sa.PrimaryKeyConstraint("player_id", name=op.f("pk_balance")),
    )
    op.create_table(
        "cg_claim",
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Uuid(), nullable=False),
        sa.Column("word", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["player.player_id"], name=op.f("fk_cg_claim_player_id")
        ),
        sa.PrimaryKeyConstraint("day", "number", name=op.f("pk_cg_claim")),
    )
    op.create_table(
        "cg_entry",
        sa.Column("room_id", sa.Uuid(), nullable=False),
        sa.Column("player_id", sa.Uuid(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("score", sa.Integer(), nullable=False),
        sa.Column("document", sa.String(), nullable=False),
        sa.Column("settles_at", sa.DateTime(timezone=True), nullable=True),
        sa.ForeignKeyConstraint(
            ["player_id"], ["player.player_id"], name=op.f("fk_cg_entry_player_id")
        ),
        sa.ForeignKeyConstraint(["room_id"], ["room.room_id"], name=op.f("fk_cg_entry_room_id")),
        sa.PrimaryKeyConstraint("room_id", name=op.f("pk_cg_entry")),
    )
    with op.batch_alter_table("cg_entry", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_cg_entry_day_score_room_id"), ["day", "score", "room_id"], unique=False
        )
        batch_op.create_index(
            "ix_cg_entry_due",
            ["settles_at"],
            unique=False,
            sqlite_where=sa.text("settles_at IS NOT NULL"),
            postgresql_where=sa.text("settles_at IS NOT NULL"),
        )
        batch_op.create_index(
            batch_op.f("ix_cg_entry_player_id_day"), ["player_id", "day"], unique=True
        )

    op.create_table(
        "cg_receipt",
        sa.Column("room_id", sa.Uuid(), nullable=False),
        sa.Column("player_id", sa.Uuid(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("move", sa.String(), nullable=False),
        sa.Column("verdicts", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["player.player_id"], name=op.f("fk_cg_receipt_player_id")
        ),
        sa.ForeignKeyConstraint(["room_id"], ["room.room_id"], name=op.f("fk_cg_receipt_room_id")),
        sa.PrimaryKeyConstraint("room_id", "player_id", "key", name=op.f("pk_cg_receipt")),
    )
    op.create_table(
        "leaderboard_score",
        sa.Column("player_id", sa.Uuid(), nullable=False),
        sa.Column("board", sa.String(), nullable=False),
        sa.Column("period", sa.String(), nullable=False),
        sa.Column("score", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["player.player_id"], name=op.f("fk_leaderboard_score_player_id")
        ),
        sa.PrimaryKeyConstraint("player_id", "board", "period", name=op.f("pk_leaderboard_score")),
    )
    with op.batch_alter_table("leaderboard_score", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_leaderboard_score_board_period_score_player_id"),
            ["board", "period", "score", "player_id"],
            unique=False,
        )

    op.create_table(
        "ledger_entry",
        sa.Column("entry_id", SERIAL, nullable=False),
        sa.Column("player_id", sa.Uuid(), nullable=False),
        sa.Column("movement", sa.String(24), nullable=False),
        sa.Column("reference", sa.String(), nullable=False),
        sa.Column("wallet_change", sa.Integer(), nullable=False),
        sa.Column("vault_change", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["player.player_id"], name=op.f("fk_ledger_entry_player_id")
        ),
        sa.PrimaryKeyConstraint("entry_id", name=op.f("pk_ledger_entry")),
        sa.UniqueConstraint(
            "player_id",
            "movement",
            "reference",
            name=op.f("uq_ledger_entry_player_id_movement_reference"),
        ),
    )
    with op.batch_alter_table("ledger_entry", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_ledger_entry_player_id_entry_id"),
            ["player_id", "entry_id"],
            unique=False,
        )

    op.create_table(
        "player_block",
        sa.Column("player_id", sa.Uuid(), nullable=False),
        sa.Column("blocked_id", sa.Uuid(), nullable=False),
        sa.ForeignKeyConstraint(
            ["blocked_id"], ["player.player_id"], name=op.f("fk_player_block_blocked_id")
        ),
        sa.ForeignKeyConstraint(
            ["player_id"], ["player.player_id"], name=op.f("fk_player_block_player_id")
        ),
        sa.PrimaryKeyConstraint("player_id", "blocked_id", name=op.f("pk_player_block")),
    )
    op.create_table(
        "player_last_room",
        sa.Column("player_id", sa.Uuid(), nullable=False),
        sa.Column("game", sa.String(), nullable=False),
        sa.Column("room_id", sa.Uuid(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["player.player_id"], name=op.f("fk_player_last_room_player_id")
        ),
        sa.ForeignKeyConstraint(
            ["room_id"], ["room.room_id"], name=op.f("fk_player_last_room_room_id")
        ),
        sa.PrimaryKeyConstraint("player_id", "game", name=op.f("pk_player_last_room")),
    )
    op.create_table(
        "player_token",
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("player_id", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=True),
        sa.ForeignKeyConstraint(
            ["player_id"], ["player.player_id"], name=op.f("fk_player_token_player_id")
        ),
        sa.PrimaryKeyConstraint("digest", name=op.f("pk_player_token")),
    )
    with op.batch_alter_table("player_token", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_player_token_player_id"), ["player_id"], unique=False)

    op.create_table(
        "room_version",
        sa.Column("room_id", sa.Uuid(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("document", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["room_id"], ["room.room_id"], name=op.f("fk_room_version_room_id")
        ),
        sa.PrimaryKeyConstraint("room_id", "version", name=op.f("pk_room_version")),
    )
    op.create_table(
        "tl_challenge",
        sa.Column("number", SERIAL, nullable=False),
        sa.Column("challenge_id", sa.Uuid(), nullable=False),
        sa.Column("status", sa.String(24), nullable=False),
        sa.Column("prompt_id", sa.Integer(), nullable=False),
        sa.Column("initiator_player_id", sa.Uuid(), nullable=False),
        sa.Column("opponent_player_id", sa.Uuid(), nullable=True),
        sa.Column("code", sa.String(), nullable=True),
        sa.Column("rematch_of", sa.Uuid(), nullable=True),
        sa.Column("idempotency_key", sa.String(), nullable=True),
        sa.Column("is_quick_match", sa.Boolean(), nullable=False),
        sa.Column("bot_moves_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("was_declined", sa.Boolean(), nullable=False),
        sa.Column("time_limit_seconds", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("due_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("progress", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("initiator_round_id", sa.Uuid(), nullable=True),
        sa.Column("opponent_round_id", sa.Uuid(), nullable=True),
        sa.Column("started_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("ends_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("completed_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("winner_player_id", sa.Uuid(), nullable=True),
        sa.Column("initiator_final_coverage", sa.Float(), nullable=True),
        sa.Column("opponent_final_coverage", sa.Float(), nullable=True),
        sa.Column("initiator_gross_payout", sa.Integer(), nullable=True),
        sa.Column("opponent_gross_payout", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["initiator_player_id"],
            ["player.player_id"],
            name=op.f("fk_tl_challenge_initiator_player_id"),
        ),
        sa.ForeignKeyConstraint(
            ["opponent_player_id"],
            ["player.player_id"],
            name=op.f("fk_tl_challenge_opponent_player_id"),
        ),
        sa.ForeignKeyConstraint(
            ["prompt_id"], ["tl_prompt.prompt_id"], name=op.f("fk_tl_challenge_prompt_id")
        ),
        sa.ForeignKeyConstraint(
            ["winner_player_id"],
            ["player.player_id"],
            name=op.f("fk_tl_challenge_winner_player_id"),
        ),
        sa.PrimaryKeyConstraint("number", name=op.f("pk_tl_challenge")),
        sa.UniqueConstraint("challenge_id", name=op.f("uq_tl_challenge_challenge_id")),
    )
    with op.batch_alter_table("tl_challenge", schema=None) as batch_op:
        batch_op.create_index(
            "ix_tl_challenge_bot",
            ["bot_moves_at"],
            unique=False,
            sqlite_where=sa.text("bot_moves_at IS NOT NULL"),
            postgresql_where=sa.text("bot_moves_at IS NOT NULL"),
        )
        batch_op.create_index(
            "ix_tl_challenge_due",
            ["due_at"],
            unique=False,
            sqlite_where=sa.text("due_at IS NOT NULL"),
            postgresql_where=sa.text("due_at IS NOT NULL"),
        )
        batch_op.create_index(
            batch_op.f("ix_tl_challenge_initiator_player_id_number"),
            ["initiator_player_id", "number"],
            unique=False,
        )
        batch_op.create_index(
            batch_op.f("ix_tl_challenge_opponent_player_id_number"),
            ["opponent_player_id", "number"],
            unique=False,
        )
        batch_op.create_index(
            "ix_tl_challenge_received",
            ["opponent_player_id"],
            unique=False,
            sqlite_where=sa.text("due_at IS NOT NULL"),
            postgresql_where=sa.text("due_at IS NOT NULL"),
        )
        batch_op.create_index(
            "ix_tl_challenge_sent",
            ["initiator_player_id"],
            unique=False,
            sqlite_where=sa.text("due_at IS NOT NULL"),
            postgresql_where=sa.text("due_at IS NOT NULL"),
        )
        batch_op.create_index(
            "uq_tl_challenge_code",
            ["code"],
            unique=True,
            sqlite_where=sa.text("code IS NOT NULL"),
            postgresql_where=sa.text("code IS NOT NULL"),
        )
        batch_op.create_index(
            "uq_tl_challenge_key",
            ["initiator_player_id", "idempotency_key"],
            unique=True,
            sqlite_where=sa.text("idempotency_key IS NOT NULL"),
            postgresql_where=sa.text("idempotency_key IS NOT NULL"),
        )

    op.create_table(
        "tl_cluster",
        sa.Column("embedding_model", sa.String(), nullable=False),
        sa.Column("cluster_id", SERIAL, nullable=False),
        sa.Column("prompt_id", sa.Integer(), nullable=False),
        sa.Column("label", sa.String(), nullable=False),
        sa.Column("former_labels", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("is_named", sa.Boolean(), nullable=False),
        sa.Column("scores", sa.Boolean(), nullable=False),
        sa.Column("centroid_embedding", EMBEDDING, nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("example_answer_id", SERIAL, nullable=True),
        sa.ForeignKeyConstraint(
            ["prompt_id"], ["tl_prompt.prompt_id"], name=op.f("fk_tl_cluster_prompt_id")
        ),
        sa.PrimaryKeyConstraint("cluster_id", name=op.f("pk_tl_cluster")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("tl_cluster", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_tl_cluster_prompt_id"), ["prompt_id"], unique=False)

    op.create_table(
        "tl_snapshot",
        sa.Column("snapshot_id", SERIAL, nullable=False),
        sa.Column("prompt_id", sa.Integer(), nullable=False),
        sa.Column("embedding_model", sa.String(), nullable=False),
        sa.Column("answer_ids", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("cluster_ids", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("ideas", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("uncounted_shows", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("replaced_at", sa.DateTime(timezone=True), nullable=True),
        sa.ForeignKeyConstraint(
            ["prompt_id"], ["tl_prompt.prompt_id"], name=op.f("fk_tl_snapshot_prompt_id")
        ),
        sa.PrimaryKeyConstraint("snapshot_id", name=op.f("pk_tl_snapshot")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("tl_snapshot", schema=None) as batch_op:
        batch_op.create_index(
            "ix_tl_snapshot_due",
            ["replaced_at"],
            unique=False,
            sqlite_where=sa.text("replaced_at IS NOT NULL"),
            postgresql_where=sa.text("replaced_at IS NOT NULL"),
        )
        batch_op.create_index(batch_op.f("ix_tl_snapshot_prompt_id"), ["prompt_id"], unique=False)

    op.create_table(
        "tl_answer",
        sa.Column("embedding_model", sa.String(), nullable=False),
        sa.Column("answer_id", SERIAL, nullable=False),
        sa.Column("prompt_id", sa.Integer(), nullable=False),
        sa.Column("cluster_id", SERIAL, nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("spelling", sa.String(), nullable=False),
        sa.Column("match_key", sa.String(), nullable=False),
        sa.Column("embedding", EMBEDDING, nullable=False),
        sa.Column("status", sa.String(24), nullable=False),
        sa.Column("status_if_unbanned", sa.String(24), nullable=True),
        sa.Column("answer_players_count", sa.Integer(), nullable=False),
        sa.Column("votes", sa.Integer(), nullable=False),
        sa.Column("shows", sa.Integer(), nullable=False),
        sa.Column("contributed_matches", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["cluster_id"], ["tl_cluster.cluster_id"], name=op.f("fk_tl_answer_cluster_id")
        ),
        sa.ForeignKeyConstraint(
            ["prompt_id"], ["tl_prompt.prompt_id"], name=op.f("fk_tl_answer_prompt_id")
        ),
        sa.PrimaryKeyConstraint("answer_id", name=op.f("pk_tl_answer")),
        sa.UniqueConstraint("prompt_id", "spelling", name=op.f("uq_tl_answer_prompt_id_spelling")),
    )
    with op.batch_alter_table("tl_answer", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_tl_answer_cluster_id"), ["cluster_id"], unique=False)

    op.create_table(
        "tl_round",
        sa.Column("round_id", sa.Uuid(), nullable=False),
        sa.Column("player_id", sa.Uuid(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("prompt_id", sa.Integer(), nullable=False),
        sa.Column("snapshot_id", SERIAL, nullable=True),
        sa.Column("rules_id", sa.String(), nullable=False),
        sa.Column("challenge_id", sa.Uuid(), nullable=True),
        sa.Column("is_practice", sa.Boolean(), nullable=False),
        sa.Column("idempotency_key", sa.String(), nullable=True),
        sa.Column("board_size", sa.Integer(), nullable=False),
        sa.Column("matched_clusters", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("strikes", sa.Integer(), nullable=False),
        sa.Column("guess_count", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("ended_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("ending", sa.String(24), nullable=True),
        sa.Column("final_coverage", sa.Float(), nullable=True),
        sa.Column("gross_payout", sa.Integer(), nullable=True),
        sa.Column("vault_award", sa.Integer(), nullable=True),
        sa.Column("board", sa.JSON(none_as_null=True), nullable=True),
        sa.ForeignKeyConstraint(
            ["challenge_id"], ["tl_challenge.challenge_id"], name=op.f("fk_tl_round_challenge_id")
        ),
        sa.ForeignKeyConstraint(
            ["player_id"], ["player.player_id"], name=op.f("fk_tl_round_player_id")
        ),
        sa.ForeignKeyConstraint(
            ["prompt_id"], ["tl_prompt.prompt_id"], name=op.f("fk_tl_round_prompt_id")
        ),
        sa.ForeignKeyConstraint(
            ["rules_id"], ["tl_rules.rules_id"], name=op.f("fk_tl_round_rules_id")
        ),
        sa.ForeignKeyConstraint(
            ["snapshot_id"], ["tl_snapshot.snapshot_id"], name=op.f("fk_tl_round_snapshot_id")
        ),
        sa.PrimaryKeyConstraint("round_id", name=op.f("pk_tl_round")),
    )
    with op.batch_alter_table("tl_round", schema=None) as batch_op:
        batch_op.create_index(
            "ix_tl_round_challenge",
            ["challenge_id"],
            unique=False,
            sqlite_where=sa.text("challenge_id IS NOT NULL"),
            postgresql_where=sa.text("challenge_id IS NOT NULL"),
        )
        batch_op.create_index(
            "ix_tl_round_due",
            ["expires_at"],
            unique=False,
            sqlite_where=sa.text("ended_at IS NULL"),
            postgresql_where=sa.text("ended_at IS NULL"),
        )
        batch_op.create_index(
            "ix_tl_round_open",
            ["player_id"],
            unique=False,
            sqlite_where=sa.text("ended_at IS NULL"),
            postgresql_where=sa.text("ended_at IS NULL"),
        )
        batch_op.create_index(
            "ix_tl_round_played", ["player_id", "prompt_id", "created_at"], unique=False
        )
        batch_op.create_index(
            "ix_tl_round_snapshot",
            ["snapshot_id"],
            unique=False,
            sqlite_where=sa.text("snapshot_id IS NOT NULL"),
            postgresql_where=sa.text("snapshot_id IS NOT NULL"),
        )
        batch_op.create_index(
            "ix_tl_round_uncounted",
            ["prompt_id", "ended_at"],
            unique=False,
            sqlite_where=sa.text("snapshot_id IS NOT NULL AND ended_at IS NOT NULL"),
            postgresql_where=sa.text("snapshot_id IS NOT NULL AND ended_at IS NOT NULL"),
        )
        batch_op.create_index(
            "uq_tl_round_key",
            ["player_id", "idempotency_key"],
            unique=True,
            sqlite_where=sa.text("idempotency_key IS NOT NULL"),
            postgresql_where=sa.text("idempotency_key IS NOT NULL"),
        )
        batch_op.create_index("uq_tl_round_number", ["player_id", "number"], unique=True)
        batch_op.create_index(
            "uq_tl_round_open",
            ["player_id"],
            unique=True,
            sqlite_where=sa.text("ended_at IS NULL AND (challenge_id IS NULL OR NOT is_practice)"),
            postgresql_where=sa.text(
                "ended_at IS NULL AND (challenge_id IS NULL OR NOT is_practice)"
            ),
        )

    op.create_table(
        "tl_guess",
        sa.Column("round_id", sa.Uuid(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Uuid(), nullable=False),
        sa.Column("idempotency_key", sa.String(), nullable=True),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("outcome", sa.String(24), nullable=False),
        sa.Column("answer_id", SERIAL, nullable=True),
        sa.Column("cluster_id", SERIAL, nullable=True),
        sa.Column("matched_answer", sa.String(), nullable=True),
        sa.Column("found", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("coverage", sa.Float(), nullable=False),
        sa.Column("embedding", sa.LargeBinary(), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["round_id"], ["tl_round.round_id"], name=op.f("fk_tl_guess_round_id")
        ),
        sa.PrimaryKeyConstraint("round_id", "position", name=op.f("pk_tl_guess")),
    )
    with op.batch_alter_table("tl_guess", schema=None) as batch_op:
        batch_op.create_index(
            "uq_tl_guess_key",
            ["player_id", "idempotency_key"],
            unique=True,
            sqlite_where=sa.text("idempotency_key IS NOT NULL"),
            postgresql_where=sa.text("idempotency_key IS NOT NULL"),
        )

    op.create_table(
        "tl_report",
        sa.Column("report_id", SERIAL, nullable=False),
        sa.Column("round_id", sa.Uuid(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("outcome", sa.String(24), nullable=True),
        sa.Column("matched_answer", sa.String(), nullable=True),
        sa.Column("comment", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["round_id"], ["tl_round.round_id"], name=op.f("fk_tl_report_round_id")
        ),
        sa.PrimaryKeyConstraint("report_id", name=op.f("pk_tl_report")),
        sa.UniqueConstraint("round_id", "text", name=op.f("uq_tl_report_round_id_text")),
    )
    op.create_table(
        "tl_vote",
        sa.Column("player_id", sa.Uuid(), nullable=False),
        sa.Column("prompt_id", sa.Integer(), nullable=False),
        sa.Column("answer_id", SERIAL, nullable=False),
        sa.ForeignKeyConstraint(
            ["answer_id"], ["tl_answer.answer_id"], name=op.f("fk_tl_vote_answer_id")
        ),
        sa.ForeignKeyConstraint(
            ["player_id"], ["player.player_id"], name=op.f("fk_tl_vote_player_id")
        ),
        sa.PrimaryKeyConstraint("player_id", "prompt_id", "answer_id", name=op.f("pk_tl_vote")),
    )
    with op.batch_alter_table("tl_vote", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_tl_vote_answer_id"), ["answer_id"], unique=False)
