from enum import StrEnum

from sqlmodel import Field, SQLModel

from adapters.columns import SERIAL, text_enum


class Kind(StrEnum):
    """Later members have the last word about a category."""

    GENERATED = "generated"
    CATEGORY = "category"
    PAIR = "pair"


class CardRow(SQLModel, table=True):
    """What was added to the bundled decks, which stay in their files."""

    __tablename__ = "cg_card"

    kind: Kind = Field(primary_key=True, sa_type=text_enum(Kind))
    key: str = Field(primary_key=True)
    document: str


class EditionRow(SQLModel, table=True):
    """One row, raised by every change to the cards, so that servers know to read them again."""

    __tablename__ = "cg_edition"

    edition_id: int = Field(primary_key=True)
    number: int = Field(sa_type=SERIAL)
    is_bundle_off: bool = False
