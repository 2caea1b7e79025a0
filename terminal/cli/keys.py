"""`keys …`."""

from typing import Annotated

import typer

from terminal.console import run
from terminal.options import AsJson, Reason

cli = typer.Typer(help="Keys to the console and the operator schema.", no_args_is_help=True)


@cli.command()
def create(
    name: Annotated[str, typer.Argument(help="Whose it is. The log shows it.")] = "operator",
    read_only: Annotated[bool, typer.Option("--read-only", help="It changes nothing.")] = False,
    reason: Reason = "",
) -> None:
    """Make a key, and print it this once."""
    from terminal.operating import create_key

    run(create_key(name, reason, is_read_only=read_only))


@cli.command("list")
def list_keys(as_json: AsJson = False) -> None:
    """List the keys by name."""
    from terminal.operating import list_keys

    run(list_keys(as_json=as_json))


@cli.command()
def revoke(name: str, reason: Reason = "") -> None:
    """Stop a key from working, at once and for good."""
    from terminal.operating import revoke_key

    run(revoke_key(name, reason))
