from datetime import datetime
from typing import Any

from sqlmodel import Field, SQLModel

from adapters.columns import JSON, SERIAL


class Key(SQLModel, table=True):
    """A revoked one stays, so that no later key can take its name in the log."""

    __tablename__ = "operator_key"

    name: str = Field(primary_key=True)
    digest: str = Field(unique=True)
    is_read_only: bool
    created_at: datetime
    revoked_at: datetime | None = None


class Change(SQLModel, table=True):
    __tablename__ = "operator_change"

    change_id: int = Field(default=None, primary_key=True, sa_type=SERIAL)
    key_name: str
    action: str
    subject: str = Field(index=True)  # an id, as the API writes it
    details: dict[str, Any] = Field(sa_type=JSON)
    reason: str
    created_at: datetime
