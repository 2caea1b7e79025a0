"""Webhook receivers and their deliveries."""

from datetime import datetime
from enum import Enum
from typing import Annotated, Self

import strawberry

from api.common.fields import about, argument, member, resolved
from api.common.paging import BY_NUMBER, After, Connection, First, read_page
from api.operator.context import Info, Reason, mutation
from domain.operating import webhooks
from domain.webhooks.events import Event
from domain.webhooks.tables import State


@strawberry.enum(description="Where a delivery stands.")
class WebhookDeliveryState(Enum):
    PENDING = member("pending", "It has attempts left.")
    DELIVERED = member("delivered", "The receiver answered with a 2xx.")
    FAILED = member("failed", "It was given up.")


ReceiverId = Annotated[strawberry.ID, argument("The receiver's id.")]


@strawberry.type(description="An address that is told of events.")
class WebhookReceiver:
    id: strawberry.ID = about("Its id.")
    url: str = about("Where events are posted.")
    events: list[str] = about("Those that it is told of.")
    created_at: datetime = about("When it was added.")
    turned_off_at: datetime | None = about("When it answered 410. It gets nothing after that.")

    @classmethod
    def of(cls, receiver: webhooks.ShownReceiver) -> Self:
        return cls(**vars(receiver))


@strawberry.type(description="A receiver that has just been added.")
class NewWebhookReceiver:
    receiver: WebhookReceiver = about("The receiver.")
    secret: str = about("What its events are signed with. It cannot be shown again.")


@strawberry.type(description="One event on its way to one receiver.")
class WebhookDelivery:
    id: strawberry.ID = about("Its id.")
    receiver_id: strawberry.ID = about("Whom it is for.")
    message_id: str = about("The `webhook-id` header, which is the same in every attempt.")
    event: str = about('Such as "round.paid".')
    body: str = about("The JSON that is posted.")
    state: WebhookDeliveryState = about("How it stands.")
    attempts: int = about("How many have been made.")
    last_error: str | None = about("Why the latest attempt that failed did so.")
    created_at: datetime = about("When the event happened.")
    attempted_at: datetime | None = about("When the latest attempt ended.")
    due_at: datetime | None = about("When the next attempt is due. Null unless it is pending.")

    @classmethod
    def of(cls, delivery: webhooks.ShownDelivery) -> Self:
        fields = vars(delivery).copy()
        return cls(state=WebhookDeliveryState[fields.pop("state").name], **fields)


@strawberry.type
class Queries:
    @resolved("The events that a receiver can ask for.")
    def webhook_events(self) -> list[str]:
        return [event.value for event in Event]

    @resolved("Every receiver, oldest first.")
    async def webhook_receivers(self, info: Info) -> list[WebhookReceiver]:
        return list(map(WebhookReceiver.of, await webhooks.list_receivers(info.context.operator)))

    @resolved("The deliveries of the last seven days, newest first.")
    async def webhook_deliveries(
        self,
        info: Info,
        receiver_id: Annotated[strawberry.ID | None, argument("Only this receiver's.")] = None,
        state: Annotated[WebhookDeliveryState | None, argument("Only those in this state.")] = None,
        first: First = None,
        after: After = None,
    ) -> Connection[WebhookDelivery]:
        page = read_page(first, after, BY_NUMBER)
        found = await webhooks.list_deliveries(
            info.context.operator,
            receiver_id,
            State[state.name] if state else None,
            page.after,
            page.limit,
        )
        return page.connection(found, lambda delivery: delivery.number, WebhookDelivery.of)


@strawberry.type
class Mutations:
    @mutation("Adds a receiver, and shows its secret this once.")
    async def add_webhook_receiver(
        self,
        info: Info,
        url: Annotated[str, argument("An http or https URL.")],
        reason: Reason,
        events: Annotated[list[str] | None, argument("All `webhookEvents` when absent.")] = None,
    ) -> NewWebhookReceiver:
        operator = info.context.operator.because(reason)
        receiver, secret = await webhooks.add_receiver(operator, url, events)
        return NewWebhookReceiver(receiver=WebhookReceiver.of(receiver), secret=secret)

    @mutation("Removes a receiver. What it has not yet been sent is dropped.")
    async def remove_webhook_receiver(self, info: Info, id: ReceiverId, reason: Reason) -> bool:
        await webhooks.remove_receiver(info.context.operator.because(reason), id)
        return True

    @mutation("Queues a `webhook.test` event for one receiver.")
    async def test_webhook_receiver(
        self, info: Info, id: ReceiverId, reason: Reason
    ) -> WebhookDelivery:
        operator = info.context.operator.because(reason)
        return WebhookDelivery.of(await webhooks.send_test(operator, id))

    @mutation("Makes a delivery due now, whatever its state.")
    async def retry_webhook_delivery(
        self,
        info: Info,
        id: Annotated[strawberry.ID, argument("The delivery's id.")],
        reason: Reason,
    ) -> WebhookDelivery:
        operator = info.context.operator.because(reason)
        return WebhookDelivery.of(await webhooks.retry_delivery(operator, id))
