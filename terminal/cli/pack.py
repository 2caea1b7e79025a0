"""`pack …`."""

from typing import Annotated

import typer

from terminal.console import run
from terminal.options import AsJson, Reason

cli = typer.Typer(help="Named sets of prompts. `seed --pack` makes one.", no_args_is_help=True)


@cli.command("list")
def list_packs(as_json: AsJson = False) -> None:
    """List the packs, with their codes."""
    from terminal import packs

    run(packs.list_packs(as_json=as_json))


@cli.command("set")
def change_pack(
    name: str,
    public: Annotated[
        bool | None,
        typer.Option("--public/--private", help="Public is listed, and played for coins."),
    ] = None,
    frozen: Annotated[
        bool | None, typer.Option("--frozen/--learning", help="Whether play changes its boards.")
    ] = None,
    rename: Annotated[str | None, typer.Option(help="Its new name.")] = None,
    new_code: Annotated[bool, typer.Option("--new-code", help="Old links stop working.")] = False,
    reason: Reason = "",
) -> None:
    """Change a pack."""
    from domain.operating.packs import PackChange
    from terminal import packs

    run(packs.change_pack(name, PackChange(rename, public, frozen, new_code), reason))
