"""Ban players, and hide their scores meanwhile."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("player", sa.Column("banned_at", sa.DateTime(timezone=True)))
    is_set = sa.text("banned_at IS NOT NULL")
    op.create_index(
        "ix_player_banned", "player", ["banned_at"], sqlite_where=is_set, postgresql_where=is_set
    )
    op.add_column(
        "leaderboard_score",
        sa.Column("is_hidden", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
