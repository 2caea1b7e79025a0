"""Sending what is due. One process at a time claims a receiver, and sends it a batch."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from http import HTTPStatus
from uuid import UUID

import sqlalchemy as sa
import structlog
from standardwebhooks import Webhook

from adapters.database import Database
from adapters.posting import Outcome, Post, post_all
from adapters.transaction import Row, Transaction
from domain.webhooks.tables import State, deliveries, receivers

log = structlog.get_logger()

WAITS = (
    timedelta(seconds=5),
    *(timedelta(minutes=each) for each in (1, 5, 30)),
    *(timedelta(hours=each) for each in (2, 5, 8, 8)),
)
KEPT_FOR = timedelta(days=7)
AT_ONCE = 20
CLAIM = timedelta(minutes=1)  # well over what a batch can take

_CLEARED_AT_ONCE = 500

IS_ON = receivers.c.turned_off_at.is_(None)
_EARLIEST = (
    sa.select(sa.func.min(deliveries.c.due_at))
    .where(deliveries.c.receiver_id == receivers.c.receiver_id, deliveries.c.due_at.is_not(None))
    .scalar_subquery()
)
# Of a receiver and not of a delivery, so that one's backlog cannot crowd another out of a sweep.
DUE_AT = sa.case(
    (receivers.c.claimed_until > _EARLIEST, receivers.c.claimed_until), else_=_EARLIEST
)


@dataclass(frozen=True)
class _Batch:
    receiver: Row
    deliveries: Sequence[Row]


async def send_due(db: Database, receiver_id: UUID) -> None:
    """If the process dies on the way, its claim runs out and the batch is sent again."""
    while batch := await db.write(_claim, receiver_id):
        signer, now = Webhook(batch.receiver.secret), db.clock()
        posts = [_signed(signer, each, now) for each in batch.deliveries]
        await db.write(_record, batch, await post_all(batch.receiver.url, posts))
        if len(posts) < AT_ONCE:
            return


def clear_old(tx: Transaction) -> bool:
    """Whether there may be more."""
    tx.lock_name("clear deliveries")
    old = sa.select(deliveries.c.delivery_id).where(deliveries.c.created_at <= tx.now() - KEPT_FOR)
    batch = deliveries.c.delivery_id.in_(old.limit(_CLEARED_AT_ONCE))
    return tx.run(deliveries.delete().where(batch)).rowcount == _CLEARED_AT_ONCE


def _claim(tx: Transaction, receiver_id: UUID) -> _Batch | None:
    now = tx.now()
    this = receivers.update().filter_by(receiver_id=receiver_id)
    is_free = receivers.c.claimed_until.is_(None) | (receivers.c.claimed_until <= now)
    claiming = this.where(IS_ON, is_free).values(claimed_until=now + CLAIM)
    if (receiver := tx.run(claiming.returning(receivers)).first()) is None:
        return None
    due = deliveries.select().filter_by(receiver_id=receiver_id).where(deliveries.c.due_at <= now)
    if found := tx.run(due.order_by(deliveries.c.due_at).limit(AT_ONCE)).all():
        return _Batch(receiver, found)
    tx.run(this.values(claimed_until=None))
    return None


def _signed(signer: Webhook, delivery: Row, now: datetime) -> Post:
    headers = {
        "content-type": "application/json",
        "user-agent": "ThinkLink",
        "webhook-id": delivery.message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": signer.sign(delivery.message_id, now, delivery.body),
    }
    return Post(headers, delivery.body.encode())


def _record(tx: Transaction, batch: _Batch, outcomes: Sequence[Outcome]) -> None:
    receiver_id = batch.receiver.receiver_id
    ours = receivers.update().filter_by(
        receiver_id=receiver_id, claimed_until=batch.receiver.claimed_until
    )
    if not tx.run(ours.values(claimed_until=None)).rowcount:  # removed, or another has taken over
        return
    now = tx.now()
    tx.run(
        deliveries.update().where(deliveries.c.delivery_id == sa.bindparam("id")),
        [_after(*each, now) for each in zip(batch.deliveries, outcomes, strict=True)],
    )
    if any(each.status == HTTPStatus.GONE for each in outcomes):
        _turn_off(tx, receiver_id)


def _after(delivery: Row, outcome: Outcome, now: datetime) -> dict[str, object]:
    state, due_at = State.FAILED if outcome.error else State.DELIVERED, None
    if outcome.error and delivery.attempts < len(WAITS):
        spread = random.uniform(0.9, 1.1)  # noqa: S311 (what failed together comes back apart)
        state, due_at = State.PENDING, now + spread * WAITS[delivery.attempts]
    return {
        "id": delivery.delivery_id,
        "state": state,
        "attempts": delivery.attempts + 1,
        "last_error": outcome.error or delivery.last_error,
        "attempted_at": now,
        "due_at": due_at,
    }


def _turn_off(tx: Transaction, receiver_id: UUID) -> None:
    tx.run(receivers.update().filter_by(receiver_id=receiver_id).values(turned_off_at=tx.now()))
    tx.run(
        deliveries.update()
        .where(deliveries.c.receiver_id == receiver_id, deliveries.c.due_at.is_not(None))
        .values(state=State.FAILED, due_at=None, last_error="It answered 410, and is turned off.")
    )
    log.warning("A webhook receiver answered 410, and is turned off", receiver=receiver_id.hex)
