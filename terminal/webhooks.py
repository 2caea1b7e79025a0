"""What `webhooks …` does and prints."""

from domain.operating import webhooks
from domain.webhooks.tables import State
from terminal.console import counted, err, out, print_json
from terminal.operating import operating

_QUEUED = "is queued for a running server to send. `thinklink webhooks deliveries` shows it."


async def add(url: str, events: list[str] | None, reason: str) -> None:
    async with operating(reason) as operator:
        receiver, secret = await webhooks.add_receiver(operator, url, events)
    out.print(secret)
    err.print(f"Added {receiver.id}. Keep its secret: it cannot be shown again.")


async def list_receivers(*, as_json: bool) -> None:
    async with operating() as operator:
        found = await webhooks.list_receivers(operator)
    if as_json:
        print_json([vars(each) for each in found])
        return
    for each in found:
        off = " (off: it answered 410)" if each.turned_off_at else ""
        out.print(f"{each.id}  {each.url}{off}")
        out.print(f"  {', '.join(each.events)}", style="dim")
    out.print(counted(len(found), "receiver"))


async def remove(receiver_id: str, reason: str) -> None:
    async with operating(reason) as operator:
        await webhooks.remove_receiver(operator, receiver_id)
    out.print(f"Removed {receiver_id}.")


async def send_test(receiver_id: str, reason: str) -> None:
    async with operating(reason) as operator:
        delivery = await webhooks.send_test(operator, receiver_id)
    out.print(f"{delivery.id} {_QUEUED}")


async def list_deliveries(
    receiver_id: str | None, state: str | None, limit: int, *, as_json: bool
) -> None:
    async with operating() as operator:
        only = State(state) if state else None
        found = await webhooks.list_deliveries(operator, receiver_id, only, None, limit)
    if as_json:
        print_json([vars(each) for each in found])
        return
    for each in found:
        out.print(
            f"{each.created_at:%Y-%m-%d %H:%M}  {each.id}  {each.event} to {each.receiver_id}: "
            f"{each.state}, {counted(each.attempts, 'attempt')}"
        )
        if each.last_error:
            out.print(f"  Last error: {each.last_error}", style="dim")
    out.print(counted(len(found), "delivery", "deliveries"))


async def retry(delivery_id: str, reason: str) -> None:
    async with operating(reason) as operator:
        await webhooks.retry_delivery(operator, delivery_id)
    out.print(f"{delivery_id} {_QUEUED}")
