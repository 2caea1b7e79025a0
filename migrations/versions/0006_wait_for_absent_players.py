"""Record who a challenge or a room waits for, and when a server was last up."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_TIME = sa.DateTime(timezone=True)


def upgrade() -> None:
    for name in "initiator_has_looked", "opponent_has_looked":
        op.add_column(
            "tl_challenge", sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.true())
        )
    _add_due_time("tl_challenge", "accepted_at", "ix_tl_challenge_accepted")
    _add_due_time("room", "presence_due_at", "ix_room_presence")
    op.create_table(
        "heartbeat",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("beat_at", _TIME, nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_heartbeat")),
    )


def _add_due_time(table: str, column: str, index: str) -> None:
    op.add_column(table, sa.Column(column, _TIME))
    is_set = sa.text(f"{column} IS NOT NULL")
    op.create_index(index, table, [column], sqlite_where=is_set, postgresql_where=is_set)
