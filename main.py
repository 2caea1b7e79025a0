"""The command line. Each command imports what it needs, so that `--help` is quick."""

from pathlib import Path
from typing import Annotated

import typer

from terminal.console import run

cli = typer.Typer(
    help="ThinkLink: a GraphQL server for word games that are judged by meaning.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON alone on standard output.")]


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
    from terminal.serve import run_worker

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
        list[Path] | None, typer.Argument(help="CSV files. By default, the bundled prompts.")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Report, and store nothing.")] = False,
    strict: Annotated[
        bool, typer.Option("--strict", help="Also refuse unknown words and off-topic answers.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Import or update prompts and answers. Safe to run again."""
    from terminal.seeds import seed

    run(seed(files or [], strict=strict, dry_run=dry_run, as_json=as_json))


@cli.command()
def export(file: Path, as_json: AsJson = False) -> None:
    """Write every prompt and answer to a CSV file that `seed` can read."""
    from terminal.seeds import export

    run(export(file, as_json=as_json))


@cli.command()
def migrate() -> None:
    """Bring the database up to date. Every other command does this first."""
    from terminal.serve import migrate

    run(migrate())


@cli.command()
def doctor(as_json: AsJson = False) -> None:
    """Check the settings, the database and the models."""
    from terminal.doctor import doctor

    if not run(doctor(as_json=as_json)):
        raise typer.Exit(1)


if __name__ == "__main__":
    cli()
