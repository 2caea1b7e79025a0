"""Writing an event down for its receivers, in the transaction that causes it."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any
from uuid import UUID, uuid4

import orjson
import sqlalchemy as sa

from adapters.transaction import Transaction
from domain.webhooks.tables import State, deliveries, receivers

TEST_EVENT = "webhook.test"


class Event(StrEnum):
    CHALLENGE_RECEIVED = "challenge.received"
    CHALLENGE_ACCEPTED = "challenge.accepted"
    CHALLENGE_COMPLETED = "challenge.completed"
    ROUND_PAID = "round.paid"
    REPORT_FILED = "report.filed"


_GIVEN = ("message_id", "event", "body", "state", "attempts", "created_at", "due_at")
_FOR_EACH_RECEIVER = deliveries.insert().from_select(
    ["receiver_id", *_GIVEN],
    sa.select(
        receivers.c.receiver_id,
        *(sa.bindparam(name, type_=deliveries.c[name].type) for name in _GIVEN),
    ).where(
        receivers.c.turned_off_at.is_(None),
        sa.cast(receivers.c.events, sa.String).contains(sa.bindparam("quoted_event")),
    ),
)


def api_id(kind: str, key: UUID | int | None) -> str | None:
    """As the API writes it."""
    return None if key is None else f"{kind}_{key.hex if isinstance(key, UUID) else key}"


def emit(tx: Transaction, event: Event, data: Mapping[str, object]) -> None:
    """All of a transaction's events share one statement. `data` holds no player's text."""
    tx.at_commit(_store, new_message(tx, event, data) | {"quoted_event": f'"{event}"'})


def new_message(tx: Transaction, event: str, data: Mapping[str, object]) -> dict[str, Any]:
    """A delivery's values, but for its receiver."""
    now = tx.now()
    return {
        "message_id": f"msg_{uuid4().hex}",
        "event": str(event),
        "body": orjson.dumps({"type": event, "timestamp": now, "data": data}).decode(),
        "state": State.PENDING,
        "attempts": 0,
        "created_at": now,
        "due_at": now,
    }


def _store(tx: Transaction, messages: Sequence[dict[str, object]]) -> None:
    tx.run(_FOR_EACH_RECEIVER, messages)
