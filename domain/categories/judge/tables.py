from sqlmodel import Field, SQLModel


class FindingRow(SQLModel, table=True):
    __tablename__ = "cg_finding"

    model: str = Field(primary_key=True)
    version: str = Field(primary_key=True)
    category: str = Field(primary_key=True)
    word: str = Field(primary_key=True)
    fits: bool
    unsure: bool
    reason: str
    judge: str


class TightnessRow(SQLModel, table=True):
    __tablename__ = "cg_tightness"

    model: str = Field(primary_key=True)
    version: str = Field(primary_key=True)
    category: str = Field(primary_key=True)
    tightness: int


class OverrulingRow(SQLModel, table=True):
    __tablename__ = "cg_overruling"

    category: str = Field(primary_key=True)  # its name's key
    word: str = Field(primary_key=True)  # its spelling
    fits: bool
