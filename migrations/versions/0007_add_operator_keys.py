"""Add operators' keys, and the log of their changes."""

import sqlalchemy as sa
from alembic import op

from adapters.columns import JSON, SERIAL

revision = "0007"
down_revision = "0006"

_TIME = sa.DateTime(timezone=True)


def upgrade() -> None:
    op.create_table(
        "operator_key",
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("is_read_only", sa.Boolean(), nullable=False),
        sa.Column("created_at", _TIME, nullable=False),
        sa.Column("revoked_at", _TIME),
        sa.PrimaryKeyConstraint("name", name=op.f("pk_operator_key")),
        sa.UniqueConstraint("digest", name=op.f("uq_operator_key_digest")),
    )
    op.create_table(
        "operator_change",
        sa.Column("change_id", SERIAL, nullable=False),
        *(
            sa.Column(name, sa.String(), nullable=False)
            for name in ("key_name", "action", "subject", "reason")
        ),
        sa.Column("details", JSON, nullable=False),
        sa.Column("created_at", _TIME, nullable=False),
        sa.PrimaryKeyConstraint("change_id", name=op.f("pk_operator_change")),
    )
    op.create_index("ix_operator_change_subject", "operator_change", ["subject"])
