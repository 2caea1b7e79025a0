"""`webhooks …`."""

from typing import Annotated, Literal

import typer

from terminal.console import run
from terminal.options import AsJson, Limit, Reason

cli = typer.Typer(help="Tell your own backend what happens.", no_args_is_help=True)

Receiver = Annotated[str, typer.Argument(help="Its id, from `webhooks list`.")]


@cli.command()
def add(
    url: Annotated[str, typer.Argument(help="Where events are posted.")],
    event: Annotated[
        list[str] | None,
        typer.Option(help="Such as round.paid. Repeat it for more, or leave it out for all."),
    ] = None,
    reason: Reason = "",
) -> None:
    """Add a receiver, and print its secret this once."""
    from terminal import webhooks

    run(webhooks.add(url, event or None, reason))


@cli.command("list")
def list_receivers(as_json: AsJson = False) -> None:
    """List the receivers."""
    from terminal import webhooks

    run(webhooks.list_receivers(as_json=as_json))


@cli.command()
def remove(receiver: Receiver, reason: Reason = "") -> None:
    """Remove a receiver, and drop what it has not yet been sent."""
    from terminal import webhooks

    run(webhooks.remove(receiver, reason))


@cli.command("test")
def send_test(receiver: Receiver, reason: Reason = "") -> None:
    """Queue a test event for a receiver."""
    from terminal import webhooks

    run(webhooks.send_test(receiver, reason))


@cli.command()
def deliveries(
    receiver: Annotated[str | None, typer.Argument(help="Only this receiver's.")] = None,
    state: Annotated[
        Literal["pending", "delivered", "failed"] | None, typer.Option(help="Only these.")
    ] = None,
    limit: Limit = 50,
    as_json: AsJson = False,
) -> None:
    """List deliveries, newest first."""
    from terminal import webhooks

    run(webhooks.list_deliveries(receiver, state, limit, as_json=as_json))


@cli.command()
def retry(
    delivery: Annotated[str, typer.Argument(help="Its id, from `webhooks deliveries`.")],
    reason: Reason = "",
) -> None:
    """Make a delivery due now."""
    from terminal import webhooks

    run(webhooks.retry(delivery, reason))
