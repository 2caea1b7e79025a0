"""The command line. Each command imports what it needs, so that `--help` is quick."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from terminal.cli import inbox, keys, pack, player, webhooks
from terminal.console import run
from terminal.options import (
    AsJson,
    Columns,
    DryRun,
    Encoding,
    FileFlags,
    Header,
    Limit,
    ReadAs,
    Reason,
    Sheets,
    Undo,
)

cli = typer.Typer(
    help="ThinkLink: a GraphQL server for word games that are judged by meaning.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
prompt_cli = typer.Typer(help="Find, inspect and mend prompts.", no_args_is_help=True)
cli.add_typer(prompt_cli, name="prompt")
review_cli = typer.Typer(help="Decide which of the players' own words others may see.")
cli.add_typer(review_cli, name="review")
decks_cli = typer.Typer(help="Add to the decks of the category games.", no_args_is_help=True)
cli.add_typer(decks_cli, name="decks")
boards_cli = typer.Typer(help="Prepare daily boards with a chat model.", no_args_is_help=True)
cli.add_typer(boards_cli, name="boards")
bakeoff_cli = typer.Typer(help="Measure the configured models.", no_args_is_help=True)
cli.add_typer(bakeoff_cli, name="bakeoff")
cli.add_typer(pack.cli, name="pack")
cli.add_typer(inbox.cli, name="inbox")
cli.add_typer(player.cli, name="player")
cli.add_typer(keys.cli, name="keys")
cli.add_typer(webhooks.cli, name="webhooks")

Prompt = Annotated[str, typer.Argument(help="Its number, or enough of its text.")]
Switch = Annotated[bool | None, typer.Option("--on/--off", help="With neither, say which.")]


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"ThinkLink {version('thinklink')}")
        raise typer.Exit


@cli.callback()
def options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


@cli.command()
def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8000,
    workers: Annotated[int, typer.Option(min=1, help="Processes. Several need Redis.")] = 1,
) -> None:
    """Run the server. An empty database gets the bundled prompts."""
    from terminal.serve import serve

    serve(host, port, workers)


@cli.command()
def worker(
    metrics_host: Annotated[str, typer.Option(help="The address for metrics.")] = "127.0.0.1",
    metrics_port: Annotated[int | None, typer.Option(help="Serve metrics on this port.")] = None,
) -> None:
    """Run background jobs from Redis, beside the servers."""
    from terminal.worker import run_worker

    run(run_worker(metrics_host, metrics_port))


@cli.command()
def play(
    url: Annotated[str | None, typer.Option(help="A server. By default, this machine.")] = None,
    username: Annotated[str | None, typer.Option(help="Sign in to an account.")] = None,
) -> None:
    """Play in the terminal."""
    from terminal.play import play

    run(play(url, username))


@cli.command()
def seed(
    files: Annotated[
        list[Path] | None,
        typer.Argument(help="CSV, .xlsx or .ods files. By default, the bundled prompts."),
    ] = None,
    pack: Annotated[
        str | None, typer.Option(help="The pack to put them in. A new one is private and frozen.")
    ] = None,
    public: Annotated[bool, typer.Option("--public", help="Deal a new pack to all.")] = False,
    learning: Annotated[
        bool, typer.Option("--learning", help="Let play change a new pack's boards.")
    ] = False,
    dry_run: DryRun = False,
    save_as: Annotated[
        Path | None, typer.Option(help="Write the grouping to a CSV file, to mend and then seed.")
    ] = None,
    read_as: ReadAs = None,
    columns: Columns = None,
    header: Header = None,
    sheets: Sheets = None,
    encoding: Encoding = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Also refuse unknown words and off-topic answers.")
    ] = False,
    as_json: AsJson = False,
    reason: Reason = "",
) -> None:
    """Import or update prompts and answers. Safe to run again."""
    from terminal.seeds import PackFlags, seed

    flags = FileFlags(columns, header, sheets, encoding)
    into = PackFlags(pack, public, learning)
    run(
        seed(
            files or [],
            flags,
            read_as,
            into,
            save_as,
            reason,
            strict=strict,
            dry_run=dry_run,
            as_json=as_json,
        )
    )


@cli.command()
def export(
    file: Path,
    pack: Annotated[str | None, typer.Option(help="Only this pack.")] = None,
    as_json: AsJson = False,
) -> None:
    """Write every prompt and answer to a CSV file that `seed` can read."""
    from terminal.seeds import export

    run(export(file, pack, as_json=as_json))


@cli.command()
def generate(
    prompts: Annotated[Path, typer.Argument(help="A file of prompts, with or without answers.")],
    output: Annotated[Path, typer.Argument(help="The CSV file to write, or to carry on with.")],
    model: Annotated[str, typer.Option(help="A chat model at OPENAI_BASE_URL.")] = "gpt-4o-mini",
    yes: Annotated[bool, typer.Option("--yes", help="Start without asking.")] = False,
    read_as: ReadAs = None,
    columns: Columns = None,
    header: Header = None,
    sheets: Sheets = None,
    encoding: Encoding = None,
) -> None:
    """Have a chat model write answers for you to review. It stores nothing."""
    from terminal.seeds import generate, seed_options

    options = seed_options(FileFlags(columns, header, sheets, encoding), read_as)
    run(generate(prompts, output, model, options, confirmed=yes))


@cli.command()
def calibrate(
    file: Annotated[Path, typer.Argument(help="ProtoQA JSON lines, or a seed file with ideas.")],
    read_as: ReadAs = None,
    columns: Columns = None,
    header: Header = None,
    sheets: Sheets = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Measure how fairly the configured model judges, and propose thresholds."""
    from terminal.calibrate import calibrate

    flags = FileFlags(columns, header, sheets, encoding)
    run(calibrate(file, flags, read_as, as_json=as_json))


@cli.command()
def reports(limit: Limit = 50, as_json: AsJson = False) -> None:
    """List every report, open or closed, newest first."""
    from terminal.inbox import list_reports

    run(list_reports(limit, as_json=as_json))


@cli.command()
def reembed(
    end_rounds: Annotated[
        bool, typer.Option("--end-rounds", help="Pay open rounds as they stand.")
    ] = False,
    reason: Reason = "",
) -> None:
    """Move the corpus to the configured embedding model. Stop the servers first."""
    from terminal.prompts import reembed

    run(reembed(reason, end_rounds=end_rounds))


@review_cli.callback(invoke_without_command=True)
def review(context: typer.Context, limit: Limit = 50, as_json: AsJson = False) -> None:
    if context.invoked_subcommand is None:
        list_texts(limit, as_json)


@review_cli.command("list")
def list_texts(limit: Limit = 50, as_json: AsJson = False) -> None:
    """List what waits, the most pressing first. `review` alone does the same."""
    from terminal.inbox import list_texts

    run(list_texts(limit, as_json=as_json))


review_cli.command()(inbox.approve)
review_cli.command()(inbox.reject)


@prompt_cli.command()
def show(prompt: Prompt, as_json: AsJson = False) -> None:
    """List its ideas and answers, with their statistics."""
    from terminal.prompts import show

    run(show(prompt, as_json=as_json))


@prompt_cli.command()
def explain(
    prompt: Prompt,
    guess: str,
    after: Annotated[list[str] | None, typer.Option(help="An earlier guess in the round.")] = None,
    as_json: AsJson = False,
) -> None:
    """Say what a guess would get, and which rule decides."""
    from terminal.prompts import explain

    run(explain(prompt, guess, after or [], as_json=as_json))


@prompt_cli.command()
def merge(prompt: Prompt, idea: str, others: list[str], reason: Reason = "") -> None:
    """Move the other ideas' answers into the first idea."""
    from terminal.prompts import merge

    run(merge(prompt, idea, others, reason))


@prompt_cli.command()
def rename(prompt: Prompt, idea: str, name: str, reason: Reason = "") -> None:
    """Give an idea the name that players will see."""
    from terminal.prompts import rename

    run(rename(prompt, idea, name, reason))


@prompt_cli.command()
def ban(prompt: Prompt, answer: str, undo: Undo = False, reason: Reason = "") -> None:
    """Take an answer out of play, whatever players or imports say later."""
    from terminal.prompts import ban

    run(ban(prompt, answer, reason, undo=undo))


@prompt_cli.command()
def ban_idea(prompt: Prompt, idea: str, reason: Reason = "") -> None:
    """Ban every answer in an idea."""
    from terminal.prompts import ban_idea

    run(ban_idea(prompt, idea, reason))


@prompt_cli.command()
def retire(prompt: Prompt, undo: Undo = False, reason: Reason = "") -> None:
    """Stop dealing it. Open rounds and history stay."""
    from terminal.prompts import retire

    run(retire(prompt, reason, undo=undo))


@prompt_cli.command("list")
def list_prompts(
    search: Annotated[str, typer.Argument(help="Part of the text.")] = "",
    sort: Annotated[
        Literal["plays", "coverage", "strikes", "reports"], typer.Option(help="The most first.")
    ] = "plays",
    pack: Annotated[str | None, typer.Option(help="Only those of this pack.")] = None,
    ascending: Annotated[bool, typer.Option("--ascending", help="The least first.")] = False,
    limit: Limit = 50,
    as_json: AsJson = False,
) -> None:
    """List prompts, with how they have played."""
    from terminal.prompts import list_prompts

    run(list_prompts(search, sort, limit, pack, ascending=ascending, as_json=as_json))


@prompt_cli.command()
def edit(prompt: Prompt, text: str, reason: Reason = "") -> None:
    """Reword it. Its answers stay, and open rounds keep the old text."""
    from terminal.prompts import edit

    run(edit(prompt, text, reason))


@prompt_cli.command()
def move(prompt: Prompt, idea: str, answers: list[str], reason: Reason = "") -> None:
    """Move the answers into the idea."""
    from terminal.prompts import move

    run(move(prompt, idea, answers, reason))


@prompt_cli.command()
def split(prompt: Prompt, name: str, answers: list[str], reason: Reason = "") -> None:
    """Make a new idea of the answers."""
    from terminal.prompts import split

    run(split(prompt, name, answers, reason))


@prompt_cli.command("bundled")
def bundled_prompts(on: Switch = None, as_json: AsJson = False, reason: Reason = "") -> None:
    """Stop dealing the prompts that came with the server, or deal them again."""
    from terminal.prompts import bundled

    run(bundled(reason, on=on, as_json=as_json))


@cli.command()
def judge(category: str, words: list[str], as_json: AsJson = False) -> None:
    """Ask whether words fit a category, as a player would. It fetches the local judge."""
    from terminal.judge import ask

    run(ask(category, words, as_json=as_json))


@decks_cli.command("import")
def import_decks(
    files: Annotated[
        list[Path], typer.Argument(help="CSV, .xlsx or .ods files of categories or pairs.")
    ],
    columns: Columns = None,
    header: Header = None,
    sheets: Sheets = None,
    encoding: Encoding = None,
    dry_run: DryRun = False,
    as_json: AsJson = False,
    reason: Reason = "",
) -> None:
    """Add or update categories and Bridge pairs. Safe to run again."""
    from terminal.decks import import_files

    flags = FileFlags(columns, header, sheets, encoding)
    run(import_files(files, flags, reason, dry_run=dry_run, as_json=as_json))


@decks_cli.command("export")
def export_decks(
    file: Path,
    pairs: Annotated[bool, typer.Option("--pairs", help="Bridge pairs, not categories.")] = False,
    bundled: Annotated[bool, typer.Option("--all", help="The bundled ones too.")] = False,
    as_json: AsJson = False,
) -> None:
    """Write what was imported to a CSV file that `decks import` can read."""
    from terminal.decks import export

    run(export(file, pairs=pairs, bundled=bundled, as_json=as_json))


@decks_cli.command()
def remove(
    name: str,
    second: Annotated[str | None, typer.Argument(help="With it, a pair.")] = None,
    reason: Reason = "",
) -> None:
    """Take out a category or a pair that was imported or generated."""
    from terminal.decks import remove

    run(remove(name, second, reason))


@decks_cli.command("bundled")
def bundled_decks(on: Switch = None, as_json: AsJson = False, reason: Reason = "") -> None:
    """Stop dealing from the decks that came with the server, or deal from them again."""
    from terminal.decks import bundled

    run(bundled(reason, on=on, as_json=as_json))


@boards_cli.command("generate")
def generate_boards(
    days: Annotated[int, typer.Option(min=1, max=365, help="How many, from tomorrow.")] = 1,
    dry_run: DryRun = False,
    as_json: AsJson = False,
) -> None:
    """Have one model write Coalition boards, and another check them."""
    from terminal.boards import generate

    run(generate(days, dry_run=dry_run, as_json=as_json))


@bakeoff_cli.command("judge")
def bake_judge(
    cases: Annotated[
        Path | None, typer.Option(help="JSON lines. By default, the bundled bank.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Measure the judge's accuracy and speed, with no help from the decks."""
    from terminal.judge import bakeoff

    run(bakeoff(cases, as_json=as_json))


@bakeoff_cli.command("generation")
def bake_generation(
    days: Annotated[int, typer.Option(min=1, max=365, help="How many to simulate.")] = 30,
    as_json: AsJson = False,
) -> None:
    """Measure broken boards, what the critique catches, and diversity."""
    from terminal.boards import bakeoff

    run(bakeoff(days, as_json=as_json))


@cli.command()
def log(
    subject: Annotated[str | None, typer.Argument(help="Only this id, such as prompt_12.")] = None,
    limit: Limit = 50,
    as_json: AsJson = False,
) -> None:
    """List what operators have changed, newest first."""
    from terminal.operating import show_log

    run(show_log(subject, limit, as_json=as_json))


@cli.command()
def migrate() -> None:
    """Bring the database up to date. Every command but `backup` does this first."""
    from terminal.serve import migrate

    run(migrate())


@cli.command()
def backup(
    file: Path,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the file.")] = False,
) -> None:
    """Copy the SQLite database to a file. Safe beside a running server."""
    from terminal.storage import backup

    run(backup(file, overwrite=overwrite))


@cli.command("move-to-postgresql")
def move_to_postgresql(
    file: Annotated[
        Path | None, typer.Argument(help="A SQLite database. By default, the data folder's.")
    ] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Erase what PostgreSQL already holds.")
    ] = False,
) -> None:
    """Copy everything from SQLite to THINKLINK_DATABASE_URL, and check it. Safe to run again."""
    from terminal.storage import move_to_postgresql

    if not run(move_to_postgresql(file, replace=replace)):
        raise typer.Exit(1)


@cli.command()
def stats(
    days: Annotated[int, typer.Option(help="How many days, ending with today.")] = 30,
    limit: Annotated[int, typer.Option(help="The most misses, and flagged players, to list.")] = 20,
    as_json: AsJson = False,
) -> None:
    """Show players, return, plays, coins, misses, and play that looks looked up."""
    from terminal.stats import show_stats

    run(show_stats(days, limit, as_json=as_json))


@cli.command()
def audit(as_json: AsJson = False) -> None:
    """Check every balance against the ledger, and every payout against its round."""
    from terminal.audit import run_audit

    if not run(run_audit(as_json=as_json)):
        raise typer.Exit(1)


@cli.command()
def doctor(as_json: AsJson = False) -> None:
    """Check the settings, the database and the models."""
    from terminal.doctor import doctor

    if not run(doctor(as_json=as_json)):
        raise typer.Exit(1)


if __name__ == "__main__":
    cli()
