"""Put every prompt in a pack, and add the daily prompt."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    _add_packs()
    _put_prompts_in_packs()
    with op.batch_alter_table("tl_challenge") as table:
        table.add_column(sa.Column("pack_id", sa.Integer()))
        table.add_column(sa.Column("category", sa.String()))
        table.add_column(
            sa.Column("is_free", sa.Boolean(), nullable=False, server_default=sa.false())
        )
    _add_daily()


def _add_packs() -> None:
    packs = op.create_table(
        "tl_pack",
        sa.Column("pack_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("name_key", sa.String(), nullable=False),
        sa.Column("code", sa.String(), nullable=False),
        sa.Column("is_public", sa.Boolean(), nullable=False),
        sa.Column("is_frozen", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("pack_id", name=op.f("pk_tl_pack")),
        sa.UniqueConstraint("name_key", name=op.f("uq_tl_pack_name_key")),
        sa.UniqueConstraint("code", name=op.f("uq_tl_pack_code")),
    )
    main = {"name": "main", "name_key": "main", "is_public": True, "is_frozen": False}
    op.bulk_insert(packs, [main | {"code": "MAIN"}])


def _put_prompts_in_packs() -> None:
    with op.batch_alter_table("tl_prompt") as table:
        table.add_column(sa.Column("pack_id", sa.Integer(), nullable=False, server_default="1"))
        table.add_column(sa.Column("draw_key", sa.Integer(), nullable=False, server_default="0"))
        table.create_foreign_key(op.f("fk_tl_prompt_pack_id"), "tl_pack", ["pack_id"], ["pack_id"])
        table.drop_constraint("uq_tl_prompt_text_key")
        table.create_unique_constraint(
            op.f("uq_tl_prompt_pack_id_text_key"), ["pack_id", "text_key"]
        )
    op.execute(
        "UPDATE tl_prompt SET draw_key = CAST(prompt_id AS BIGINT) * 1327217885 % 2147483648"
    )
    for columns in ["text_key"], ["draw_key"], ["pack_id", "draw_key"]:
        op.create_index(op.f("_".join(["ix_tl_prompt", *columns])), "tl_prompt", columns)
    with op.batch_alter_table("tl_former_text") as table:
        table.drop_constraint("pk_tl_former_text")
        table.create_primary_key(op.f("pk_tl_former_text"), ["text_key", "prompt_id"])


def _add_daily() -> None:
    op.add_column("tl_round", sa.Column("day", sa.Date()))
    is_daily = sa.text("day IS NOT NULL")
    op.create_index(
        "uq_tl_round_day",
        "tl_round",
        ["player_id", "day"],
        unique=True,
        sqlite_where=is_daily,
        postgresql_where=is_daily,
    )
    op.create_table(
        "tl_daily",
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("prompt_id", sa.Integer(), nullable=False),
        sa.Column("scoreless", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("day", name=op.f("pk_tl_daily")),
        sa.ForeignKeyConstraint(
            ["prompt_id"], ["tl_prompt.prompt_id"], name=op.f("fk_tl_daily_prompt_id")
        ),
    )
    op.create_index(op.f("ix_tl_daily_prompt_id"), "tl_daily", ["prompt_id"])
    op.create_table(
        "tl_streak",
        sa.Column("player_id", sa.Uuid(), nullable=False),
        sa.Column("last_day", sa.Date(), nullable=False),
        sa.Column("days", sa.Integer(), nullable=False),
        sa.Column("best", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("player_id", name=op.f("pk_tl_streak")),
        sa.ForeignKeyConstraint(
            ["player_id"], ["player.player_id"], name=op.f("fk_tl_streak_player_id")
        ),
    )
