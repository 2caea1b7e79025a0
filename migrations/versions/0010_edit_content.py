"""Keep each prompt's totals and former texts, and let the bundled content be turned off."""

import sqlalchemy as sa
from alembic import op

from adapters.columns import PACKED_VECTOR

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    for name in "plays", "total_strikes", "reports":
        op.add_column(
            "tl_prompt", sa.Column(name, sa.Integer(), nullable=False, server_default="0")
        )
    op.add_column(
        "tl_prompt", sa.Column("total_coverage", sa.Float(), nullable=False, server_default="0")
    )
    for table, name in ("tl_prompt", "is_off"), ("cg_edition", "is_bundle_off"):
        op.add_column(
            table, sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())
        )
    op.add_column("tl_snapshot", sa.Column("prompt_text", sa.String()))
    op.add_column("tl_snapshot", sa.Column("prompt_embedding", PACKED_VECTOR))
    op.create_table(
        "tl_former_text",
        sa.Column("text_key", sa.String(), nullable=False),
        sa.Column("prompt_id", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("text_key", name=op.f("pk_tl_former_text")),
        sa.ForeignKeyConstraint(
            ["prompt_id"], ["tl_prompt.prompt_id"], name=op.f("fk_tl_former_text_prompt_id")
        ),
    )
    op.create_table(
        "tl_bundle_off",
        sa.Column("since", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("since", name=op.f("pk_tl_bundle_off")),
    )
    _count_plays()
    _count_reports()


def _count_plays() -> None:
    """A round that still holds its snapshot has yet to be counted, and the job will add it."""
    op.execute("""
        UPDATE tl_prompt
        SET plays = counted.plays, total_coverage = counted.coverage,
            total_strikes = counted.strikes
        FROM (
            SELECT prompt_id, count(*) AS plays, coalesce(sum(final_coverage), 0) AS coverage,
                sum(strikes) AS strikes
            FROM tl_round
            WHERE snapshot_id IS NULL AND NOT is_practice AND ending <> 'called_off'
            GROUP BY prompt_id) AS counted
        WHERE counted.prompt_id = tl_prompt.prompt_id""")


def _count_reports() -> None:
    op.execute("""
        UPDATE tl_prompt SET reports = counted.reports
        FROM (
            SELECT prompt_id, count(*) AS reports
            FROM report WHERE prompt_id IS NOT NULL GROUP BY prompt_id) AS counted
        WHERE counted.prompt_id = tl_prompt.prompt_id""")
