from datetime import date, datetime

from sqlmodel import Field, SQLModel


class PreparationRow(SQLModel, table=True):
    """The daily job's runs at one day's board."""

    __tablename__ = "cg_preparation"

    day: date = Field(primary_key=True)
    runs: int
    held_until: datetime
