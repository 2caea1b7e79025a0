"""Arguments that many commands take."""

from typing import Annotated

import typer

Limit = Annotated[int, typer.Option(min=1, max=10**6, help="The most to list.")]
Undo = Annotated[bool, typer.Option("--undo", help="Take it back.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Report, and store nothing.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON alone on standard output.")]
Reason = Annotated[str, typer.Option(help="Why, for the log.")]
