"""The tables of all the features, whether or not this process uses them."""

from importlib import import_module
from pathlib import Path

import sqlalchemy as sa
from sqlmodel import SQLModel


def every_table() -> list[sa.Table]:
    """Each comes after those that it refers to."""
    folder = Path(__file__).parent
    for path in folder.rglob("tables.py"):
        import_module(".".join(path.relative_to(folder.parent).with_suffix("").parts))
    return SQLModel.metadata.sorted_tables
