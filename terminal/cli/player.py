"""`player …`."""

import typer

cli = typer.Typer(help="Find a player, and act on their account.", no_args_is_help=True)
