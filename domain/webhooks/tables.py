from datetime import datetime
from enum import StrEnum
from uuid import UUID, uuid4

from sqlalchemy import Index
from sqlmodel import Field, SQLModel

from adapters.columns import JSON, SERIAL, partial_index, table_of, text_enum


class State(StrEnum):
    PENDING = "pending"
    DELIVERED = "delivered"
    FAILED = "failed"


class Receiver(SQLModel, table=True):
    __tablename__ = "webhook_receiver"

    receiver_id: UUID = Field(default_factory=uuid4, primary_key=True)
    url: str
    events: list[str] = Field(sa_type=JSON)
    secret: str = Field(repr=False)  # whole, since it signs
    created_at: datetime
    turned_off_at: datetime | None = None
    claimed_until: datetime | None = None  # while a process is sending to it


class Delivery(SQLModel, table=True):
    __tablename__ = "webhook_delivery"
    __table_args__ = (
        Index(None, "receiver_id", "delivery_id"),
        Index(None, "created_at"),
        partial_index(
            "ix_webhook_delivery_due", "receiver_id", "due_at", where="due_at IS NOT NULL"
        ),
    )

    delivery_id: int = Field(default=None, primary_key=True, sa_type=SERIAL)
    # No foreign key: play would then lock the receiver, and fail if it had just been removed.
    receiver_id: UUID
    message_id: str
    event: str
    body: str
    state: State = Field(sa_type=text_enum(State))
    attempts: int
    last_error: str | None = None
    created_at: datetime
    attempted_at: datetime | None = None
    due_at: datetime | None  # only while it is pending


receivers = table_of(Receiver)
deliveries = table_of(Delivery)
