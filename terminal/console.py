"""Results go to standard output; progress and errors go to standard error."""

import asyncio
import io
import json
import sys
from collections.abc import Callable, Coroutine, Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from typing import Any, TypeVar

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from adapters.errors import OperatorError, ProviderError, UnavailableError
from adapters.logs import configure_logs
from domain.common.import_notes import ImportNotes, Note, Tally
from domain.common.refusals import Refusal

T = TypeVar("T")

# Markup is off so that brackets in a prompt or a name stay text.
out = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
err = Console(markup=False, emoji=False, highlight=False, soft_wrap=True, stderr=True)

FAILURES = (OperatorError, Refusal, ProviderError, UnavailableError)


def explain(error: Exception) -> str:
    if isinstance(error, UnavailableError):
        return f"Cannot use the database: {error}\nCheck THINKLINK_DATABASE_URL or _DATA_DIR."
    if isinstance(error, ProviderError):
        return f"{error}."
    return str(error)


def run(command: Coroutine[Any, Any, T]) -> T:
    """A failure that is nobody's bug ends the program with its reason, and no traceback."""
    configure_logs()
    if isinstance(sys.stdout, io.TextIOWrapper):  # a report quotes text that it may not encode
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return asyncio.run(command)
    except FAILURES as error:
        err.print(f"Error: {explain(error)}", style="red")
        raise typer.Exit(1) from None


@contextmanager
def progress_so_far(label: str, total: int | None = None) -> Iterator[Callable[[int, int], None]]:
    """Yields a function that takes how many are done, and of how many."""
    with Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=err) as progress:
        task = progress.add_task(label, total=total)
        yield lambda done, total: progress.update(task, completed=done, total=total)


@contextmanager
def progress_bar(label: str, total: int) -> Iterator[Callable[[], None]]:
    done = count(1)
    with progress_so_far(label, total) as show:
        yield lambda: show(next(done), total)


def print_json(value: object) -> None:
    typer.echo(json.dumps(value, indent=2, default=str))


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def print_notes(notes: ImportNotes, console: Console = out) -> None:
    for note in notes.notes:
        console.print(_line(note, "note"))
    for note in notes.warnings:
        console.print(_line(note, "warning"), style="yellow")
    for note in notes.refused:
        console.print(_line(note, "refused"), style="red")


def print_totals(tallies: Mapping[str, Tally], notes: ImportNotes, *, dry_run: bool) -> None:
    for label, each in tallies.items():
        counts = f"{each.added:,} added, {each.updated:,} updated, {each.unchanged:,} unchanged"
        out.print(f"{label}: {counts}")
    out.print(f"{len(notes.refused):,} refused, {counted(len(notes.warnings), 'warning')}")
    if dry_run:
        out.print("This was a dry run: nothing was stored.", style="bold")


def _line(note: Note, kind: str) -> str:
    about = f"{kind} {note.text!r}" if note.text else kind
    return f"{note.file}, line {note.line}: {about}: {note.reason}"
