"""Add webhook receivers and their deliveries."""

import sqlalchemy as sa
from alembic import op

from adapters.columns import JSON, SERIAL

revision = "0013"
down_revision = "0012"

_TIME = sa.DateTime(timezone=True)
_PENDING = sa.text("due_at IS NOT NULL")


def upgrade() -> None:
    op.create_table(
        "webhook_receiver",
        sa.Column("receiver_id", sa.Uuid(), nullable=False),
        sa.Column("url", sa.String(), nullable=False),
        sa.Column("events", JSON, nullable=False),
        sa.Column("secret", sa.String(), nullable=False),
        sa.Column("created_at", _TIME, nullable=False),
        sa.Column("turned_off_at", _TIME),
        sa.Column("claimed_until", _TIME),
        sa.PrimaryKeyConstraint("receiver_id", name=op.f("pk_webhook_receiver")),
    )
    op.create_table(
        "webhook_delivery",
        sa.Column("delivery_id", SERIAL, nullable=False),
        sa.Column("receiver_id", sa.Uuid(), nullable=False),
        *(sa.Column(name, sa.String(), nullable=False) for name in ("message_id", "event", "body")),
        sa.Column("state", sa.String(24), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("last_error", sa.String()),
        sa.Column("created_at", _TIME, nullable=False),
        sa.Column("attempted_at", _TIME),
        sa.Column("due_at", _TIME),
        sa.PrimaryKeyConstraint("delivery_id", name=op.f("pk_webhook_delivery")),
    )
    for columns in ["receiver_id", "delivery_id"], ["created_at"]:
        op.create_index(f"ix_webhook_delivery_{'_'.join(columns)}", "webhook_delivery", columns)
    op.create_index(
        "ix_webhook_delivery_due",
        "webhook_delivery",
        ["receiver_id", "due_at"],
        sqlite_where=_PENDING,
        postgresql_where=_PENDING,
    )
