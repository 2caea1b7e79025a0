"""Store that the judge was unsure of a word."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.add_column(
        "cg_finding", sa.Column("unsure", sa.Boolean(), nullable=False, server_default=sa.false())
    )
