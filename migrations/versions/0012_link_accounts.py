"""Add outside identities and recovery codes."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.add_column("player", sa.Column("recovery_digest", sa.String()))
    op.add_column(
        "player", sa.Column("has_identity", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.create_table(
        "player_identity",
        sa.Column("issuer", sa.String(), nullable=False),
        sa.Column("subject", sa.String(), nullable=False),
        sa.Column("player_id", sa.Uuid(), nullable=False),
        sa.PrimaryKeyConstraint("issuer", "subject", name=op.f("pk_player_identity")),
        sa.ForeignKeyConstraint(
            ["player_id"], ["player.player_id"], name=op.f("fk_player_identity_player_id")
        ),
    )
    op.create_index("ix_player_identity_player_id", "player_identity", ["player_id"])
