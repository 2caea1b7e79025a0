"""Drafts a migration from the difference between the tables and the migrations so far."""

import sys
from pathlib import Path
from typing import Literal

import sqlalchemy as sa
from alembic import command

from adapters.clock import system_clock
from adapters.columns import PackedVector
from adapters.migrate import alembic_config
from domain.every_table import every_table


def render_type(kind: str, item: object, _context: object) -> str | Literal[False]:
    """Names each type by what the database stores, not by the class that reads it."""
    if kind != "type":
        return False
    if isinstance(item, sa.Enum):
        return f"sa.String({item.length})"
    if isinstance(item, PackedVector):
        is_pgvector = "VECTOR" in item.compile(sa.create_engine("postgresql+psycopg://").dialect)
        return "EMBEDDING" if is_pgvector else "sa.LargeBinary()"
    plain = {
        "AutoString": "sa.String()",
        "BigInteger": "SERIAL",
        "String": "SORTED_TEXT",
        "UTCDateTime": "sa.DateTime(timezone=True)",
    }
    return plain.get(type(item).__name__, False)


def main(message: str) -> None:
    every_table()  # Alembic compares those that are loaded
    number = len(list(Path("migrations/versions").glob("[0-9]*.py"))) + 1
    with sa.create_engine("sqlite://").begin() as connection:
        config = alembic_config(connection, system_clock())
        config.attributes["render_item"] = render_type
        command.upgrade(config, "head")
        command.revision(config, message, autogenerate=True, rev_id=f"{number:04}")


if __name__ == "__main__":
    main(sys.argv[1])
