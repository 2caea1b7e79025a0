"""Gather reports of every kind in one table, and record how operators mend them."""

import sqlalchemy as sa
from alembic import op

from adapters.columns import JSON, SERIAL

revision = "0009"
down_revision = "0008"

_TIME = sa.DateTime(timezone=True)


def upgrade() -> None:
    _move_reports(_create_reports())
    op.drop_table("tl_report")
    op.add_column(
        "tl_answer",
        sa.Column("always_misses", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    op.add_column("tl_snapshot", sa.Column("misses", JSON))
    op.create_table(
        "tl_refund",
        sa.Column("round_id", sa.Uuid(), nullable=False),
        sa.Column("created_at", _TIME, nullable=False),
        sa.ForeignKeyConstraint(
            ["round_id"], ["tl_round.round_id"], name=op.f("fk_tl_refund_round_id")
        ),
        sa.PrimaryKeyConstraint("round_id", name=op.f("pk_tl_refund")),
    )
    op.create_table(
        "cg_overruling",
        sa.Column("category", sa.String(), nullable=False),
        sa.Column("word", sa.String(), nullable=False),
        sa.Column("fits", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("category", "word", name=op.f("pk_cg_overruling")),
    )


def _create_reports() -> sa.Table:
    table = op.create_table(
        "report",
        sa.Column("report_id", SERIAL, nullable=False),
        *(sa.Column(name, sa.String(24), nullable=False) for name in ("kind", "state")),
        *(
            sa.Column(name, sa.String(), nullable=False)
            for name in ("topic", "occasion", "text", "comment")
        ),
        sa.Column("player_id", sa.Uuid(), nullable=False),
        sa.Column("round_id", sa.Uuid()),
        sa.Column("prompt_id", sa.Integer()),
        sa.Column("named_id", sa.Uuid()),
        sa.Column("context", JSON, nullable=False),
        sa.Column("created_at", _TIME, nullable=False),
        sa.Column("closed_at", _TIME),
        sa.ForeignKeyConstraint(
            ["player_id"], ["player.player_id"], name=op.f("fk_report_player_id")
        ),
        sa.ForeignKeyConstraint(
            ["round_id"], ["tl_round.round_id"], name=op.f("fk_report_round_id")
        ),
        sa.PrimaryKeyConstraint("report_id", name=op.f("pk_report")),
        sa.UniqueConstraint(
            "topic", "player_id", "occasion", name=op.f("uq_report_topic_player_id_occasion")
        ),
        sqlite_autoincrement=True,
    )
    for column in "player_id", "prompt_id", "named_id":
        op.create_index(f"ix_report_{column}", "report", [column])
    is_open = sa.text("closed_at IS NULL")
    op.create_index(
        "ix_report_open", "report", ["topic"], sqlite_where=is_open, postgresql_where=is_open
    )
    return table


def _move_reports(table: sa.Table) -> None:
    stored = sa.text("""
        SELECT e.round_id, e.text, e.outcome, e.matched_answer, e.comment, e.created_at,
            r.player_id, r.prompt_id, p.text AS prompt, g.read_as, g.answer_id
        FROM tl_report e
        JOIN tl_round r ON r.round_id = e.round_id
        JOIN tl_prompt p ON p.prompt_id = r.prompt_id
        LEFT JOIN tl_guess g
            ON g.round_id = e.round_id AND g.text = e.text AND g.outcome = e.outcome
        ORDER BY e.report_id""").columns(round_id=sa.Uuid(), player_id=sa.Uuid(), created_at=_TIME)
    moved: dict[tuple[str, str], dict[str, object]] = {}
    for row in op.get_bind().execute(stored).mappings().all():
        verdict = "refusal" if not row["outcome"] else "match" if row["answer_id"] else "miss"
        topic = f"guess {row['prompt_id']} {verdict} {(row['read_as'] or row['text']).casefold()}"
        occasion = row["round_id"].hex
        kept = "player_id", "round_id", "prompt_id", "text", "comment", "created_at"
        context = {name: row[name] for name in ("prompt", "outcome", "read_as", "matched_answer")}
        moved.setdefault(
            (topic, occasion),
            {name: row[name] for name in kept}
            | {"kind": "guess", "state": "open", "topic": topic, "occasion": occasion}
            | {"context": context},
        )
    if moved:
        op.get_bind().execute(table.insert(), list(moved.values()))
