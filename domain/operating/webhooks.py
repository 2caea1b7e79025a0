"""Webhook receivers and their deliveries."""

import re
import secrets
from base64 import b64encode
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Self
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select

from adapters.errors import OperatorError
from adapters.posting import check_url
from adapters.transaction import Transaction
from domain.operating.operator import Operator
from domain.webhooks.events import TEST_EVENT, Event, new_message
from domain.webhooks.tables import Delivery, Receiver, State, deliveries, receivers

MOST_RECEIVERS = 20  # each costs a row in every transaction that it hears of

# A removed receiver's deliveries are hidden, and left for the job that clears old ones.
_DELIVERIES = select(Delivery).join(receivers, receivers.c.receiver_id == deliveries.c.receiver_id)


@dataclass(frozen=True)
class ShownReceiver:
    """Without its secret."""

    id: str
    url: str
    events: list[str]
    created_at: datetime
    turned_off_at: datetime | None

    @classmethod
    def of(cls, row: Receiver) -> Self:
        id_ = _receiver_id(row.receiver_id)
        return cls(id_, row.url, row.events, row.created_at, row.turned_off_at)


@dataclass(frozen=True)
class ShownDelivery:
    id: str
    receiver_id: str
    message_id: str
    event: str
    body: str
    state: State
    attempts: int
    last_error: str | None
    created_at: datetime
    attempted_at: datetime | None
    due_at: datetime | None

    @classmethod
    def of(cls, row: Delivery) -> Self:
        return cls(
            id=f"delivery_{row.delivery_id}",
            receiver_id=_receiver_id(row.receiver_id),
            **{name: getattr(row, name) for name in cls.__match_args__[2:]},
        )

    @property
    def number(self) -> int:
        return int(self.id.removeprefix("delivery_"))


async def add_receiver(
    operator: Operator, url: str, events: Collection[str] | None
) -> tuple[ShownReceiver, str]:
    """With its secret, which is not shown again. None stands for every event."""
    host = check_url(url).host  # the rest may hold a token, so it stays out of the log
    chosen = _chosen(events)
    secret = f"whsec_{b64encode(secrets.token_bytes(32)).decode()}"

    def add(tx: Transaction) -> ShownReceiver:
        tx.lock_name("webhook receivers")
        if len(tx.exec(select(Receiver.receiver_id)).all()) >= MOST_RECEIVERS:
            raise OperatorError(f"There are {MOST_RECEIVERS} receivers already. Remove one.")
        tx.add(row := Receiver(url=url, events=chosen, secret=secret, created_at=tx.now()))
        shown = ShownReceiver.of(row)
        operator.author.log(tx, "add receiver", shown.id, host=host, events=chosen)
        return shown

    return await operator.db.write(add), secret


async def remove_receiver(operator: Operator, id_: str) -> None:
    await operator.change("remove receiver", id_, lambda tx: tx.delete(_find_receiver(tx, id_)))


async def list_receivers(operator: Operator) -> list[ShownReceiver]:
    oldest = select(Receiver).order_by(col(Receiver.created_at), col(Receiver.receiver_id))
    return await operator.db.read(lambda tx: [ShownReceiver.of(row) for row in tx.exec(oldest)])


async def list_deliveries(
    operator: Operator, receiver_id: str | None, state: State | None, before: int | None, limit: int
) -> list[ShownDelivery]:
    """Newest first."""

    def read(tx: Transaction) -> list[ShownDelivery]:
        page = _DELIVERIES.where(
            sa.true() if state is None else deliveries.c.state == state,
            sa.true() if before is None else deliveries.c.delivery_id < before,
        )
        if receiver_id is not None:
            page = page.where(Delivery.receiver_id == _find_receiver(tx, receiver_id).receiver_id)
        page = page.order_by(deliveries.c.delivery_id.desc()).limit(limit)
        return [ShownDelivery.of(row) for row in tx.exec(page)]

    return await operator.db.read(read)


async def send_test(operator: Operator, receiver_id: str) -> ShownDelivery:
    """It goes the way of any other event."""

    def queue(tx: Transaction) -> ShownDelivery:
        receiver = _find_working_receiver(tx, receiver_id)
        message = new_message(tx, TEST_EVENT, {"receiverId": receiver_id})
        tx.add(row := Delivery(receiver_id=receiver.receiver_id, **message))
        tx.flush()
        return ShownDelivery.of(row)

    return await operator.change("test receiver", receiver_id, queue)


async def retry_delivery(operator: Operator, id_: str) -> ShownDelivery:
    """Makes it due now, whatever its state. One that was given up gets one more attempt."""

    def retry(tx: Transaction) -> ShownDelivery:
        found = re.fullmatch("delivery_([1-9][0-9]{0,17})", id_)
        row = found and tx.exec(_DELIVERIES.where(Delivery.delivery_id == int(found[1]))).first()
        if not row:
            raise OperatorError(f"No delivery has the id {id_!r}.")
        _find_working_receiver(tx, _receiver_id(row.receiver_id))
        row.state, row.due_at = State.PENDING, tx.now()
        return ShownDelivery.of(row)

    return await operator.change("retry delivery", id_, retry)


def _chosen(events: Collection[str] | None) -> list[str]:
    known = [event.value for event in Event]
    if events is None:
        return known
    if unknown := sorted(set(events) - set(known)):
        raise OperatorError(f"No event is called {unknown[0]!r}. Choose from {', '.join(known)}.")
    if not events:
        raise OperatorError("Choose at least one event.")
    return [event for event in known if event in events]


def _receiver_id(key: UUID) -> str:
    return f"receiver_{key.hex}"


def _find_receiver(tx: Transaction, id_: str) -> Receiver:
    found = re.fullmatch("receiver_([0-9a-f]{32})", id_)
    if not (found and (receiver := tx.get(Receiver, UUID(found[1])))):
        raise OperatorError(f"No receiver has the id {id_!r}.")
    return receiver


def _find_working_receiver(tx: Transaction, id_: str) -> Receiver:
    receiver = _find_receiver(tx, id_)
    if receiver.turned_off_at:
        raise OperatorError("That receiver answered 410, and is off. Remove it and add it again.")
    return receiver
