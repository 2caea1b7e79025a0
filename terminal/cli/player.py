"""`player …`."""

from typing import Annotated

import typer

from terminal.console import run
from terminal.options import AsJson, Limit, Reason

cli = typer.Typer(help="Find a player, and act on their account.", no_args_is_help=True)

Who = Annotated[str, typer.Argument(metavar="PLAYER", help="A whole name, or an id.")]
Coins = Annotated[int, typer.Argument(help="How many.")]
IdempotencyKey = Annotated[
    str | None, typer.Option(help="Such as an order's id. Sending it again changes nothing.")
]


@cli.command()
def find(
    search: Annotated[str, typer.Argument(help="The start of a name, or an id.")] = "",
    banned: Annotated[bool, typer.Option("--banned", help="Only banned players.")] = False,
    limit: Limit = 50,
    as_json: AsJson = False,
) -> None:
    """List players by name."""
    from terminal import players

    run(players.find(search, limit, only_banned=banned, as_json=as_json))


@cli.command()
def show(who: Who, limit: Limit = 10, as_json: AsJson = False) -> None:
    """Show a player's coins, and their latest rounds, ledger entries and plays."""
    from terminal import players

    run(players.show(who, limit, as_json=as_json))


@cli.command()
def grant(
    who: Who, coins: Coins, reason: Reason = "", idempotency_key: IdempotencyKey = None
) -> None:
    """Add coins to a wallet."""
    from terminal import players

    run(players.move_coins(who, coins, reason, idempotency_key, is_grant=True))


@cli.command()
def take(
    who: Who, coins: Coins, reason: Reason = "", idempotency_key: IdempotencyKey = None
) -> None:
    """Take coins from a wallet, if it has that many."""
    from terminal import players

    run(players.move_coins(who, coins, reason, idempotency_key, is_grant=False))


@cli.command()
def rename(
    who: Who,
    name: Annotated[str | None, typer.Argument(help="One is made up if none is given.")] = None,
    reason: Reason = "",
) -> None:
    """Give a player another name."""
    from terminal import players

    run(players.rename(who, name, reason))


@cli.command()
def ban(who: Who, reason: Reason = "") -> None:
    """End a player's tokens, connections and games, and take them off the leaderboards."""
    from terminal import players

    run(players.ban(who, reason))


@cli.command()
def unban(who: Who, reason: Reason = "") -> None:
    """Let a player back in, and put their scores back."""
    from terminal import players

    run(players.unban(who, reason))


@cli.command()
def reset_password(who: Who, reason: Reason = "") -> None:
    """Sign a player out everywhere, and print a new password this once."""
    from terminal import players

    run(players.reset_password(who, reason))


@cli.command()
def export(who: Who) -> None:
    """Print all that is kept about a player, as JSON."""
    from terminal import players

    run(players.export(who))


@cli.command()
def delete(
    who: Who,
    reason: Reason = "",
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Erase a player for good. Their rounds stay, under no name."""
    from terminal import players

    if not yes:
        typer.confirm(f"Delete {who!r} for good?", abort=True, err=True)
    run(players.delete(who, reason))
