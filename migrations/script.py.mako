"""${message}."""

import sqlalchemy as sa
from alembic import op

from adapters.columns import EMBEDDING, SERIAL, SORTED_TEXT

revision = ${repr(up_revision)}
down_revision = ${repr(down_revision)}


def upgrade() -> None:
    ${upgrades if upgrades else "pass"}
