"""`webhooks …`."""

import typer

cli = typer.Typer(help="Tell your own backend what happens.", no_args_is_help=True)
