"""`inbox …`."""

from functools import partial
from typing import Annotated

import typer

from terminal.console import run
from terminal.options import AsJson, Limit, Reason

cli = typer.Typer(help="Players' reports, and their text that waits for review.")

Ids = Annotated[list[str], typer.Argument(help="From the list, such as answer_12 or name_3.")]
Report = Annotated[str, typer.Argument(help="Any of the group, such as report_12.")]
Refund = Annotated[bool, typer.Option("--refund", help="Give the reporters' entries back.")]
Text = Annotated[str | None, typer.Option(help="Store this, and not the guess as it was read.")]


@cli.callback(invoke_without_command=True)
def inbox(context: typer.Context, limit: Limit = 50, as_json: AsJson = False) -> None:
    if context.invoked_subcommand is None:
        list_inbox(limit, as_json)


@cli.command("list")
def list_inbox(limit: Limit = 50, as_json: AsJson = False) -> None:
    """List what waits, the most pressing first. `inbox` alone does the same."""
    from terminal.inbox import list_inbox

    run(list_inbox(limit, as_json=as_json))


@cli.command()
def show(report: Report, as_json: AsJson = False) -> None:
    """Show a report's group, and why the verdict was given."""
    from terminal.inbox import show

    run(show(report, as_json=as_json))


@cli.command()
def approve(ids: Ids, reason: Reason = "") -> None:
    """Let other players see these. A new idea can then score."""
    from terminal.inbox import decide

    run(decide(ids, reason, approves=True))


@cli.command()
def reject(ids: Ids, reason: Reason = "") -> None:
    """Keep these from other players. An answer is also banned."""
    from terminal.inbox import decide

    run(decide(ids, reason, approves=False))


@cli.command()
def wording(
    report: Report, idea: str, text: Text = None, refund: Refund = False, reason: Reason = ""
) -> None:
    """Make a reported guess a wording of an idea."""
    from domain.operating.mending import make_wording
    from terminal.inbox import close

    run(close(reason, partial(make_wording, id_=report, idea=idea, text=text, refund=refund)))


@cli.command()
def idea(
    report: Report,
    name: Annotated[str | None, typer.Argument(help="By default, the guess.")] = None,
    text: Text = None,
    refund: Refund = False,
    reason: Reason = "",
) -> None:
    """Make a reported guess an idea of its own."""
    from domain.operating.mending import make_idea
    from terminal.inbox import close

    run(close(reason, partial(make_idea, id_=report, name=name, text=text, refund=refund)))


@cli.command()
def miss(report: Report, refund: Refund = False, reason: Reason = "") -> None:
    """Keep a reported guess from matching any of the prompt's ideas."""
    from domain.operating.mending import make_miss
    from terminal.inbox import close

    run(close(reason, partial(make_miss, id_=report, refund=refund)))


@cli.command()
def overrule(report: Report, reason: Reason = "") -> None:
    """Reverse a reported category ruling, for everyone."""
    from domain.operating.mending import overrule_ruling
    from terminal.inbox import close

    run(close(reason, partial(overrule_ruling, id_=report)))


@cli.command()
def rename(report: Report, reason: Reason = "") -> None:
    """Give the player whose name was reported a made-up one."""
    from domain.operating.mending import replace_name
    from terminal.inbox import close

    run(close(reason, partial(replace_name, id_=report)))


@cli.command()
def dismiss(report: Report, refund: Refund = False, reason: Reason = "") -> None:
    """Close a report's group, and mend nothing."""
    from domain.operating.mending import dismiss
    from terminal.inbox import close

    run(close(reason, partial(dismiss, id_=report, refund=refund)))
