"""`seed` and `export`."""

import os
from dataclasses import asdict
from pathlib import Path

from adapters.errors import OperatorError
from adapters.settings import Settings, from_environment
from domain.runtime import open_database, open_runtime
from domain.thinklink.seeding.bundled import bundled_files
from domain.thinklink.seeding.exporting import export_corpus
from domain.thinklink.seeding.files import read_seeds
from domain.thinklink.seeding.importing import import_seeds
from domain.thinklink.seeding.report import Note, Report, Tally
from terminal.console import counted, out, print_json, progress_bar

_THIN_PROMPTS_LISTED = 10


async def seed(paths: list[Path], *, strict: bool, dry_run: bool, as_json: bool) -> None:
    report = Report()
    seeds = read_seeds(dict.fromkeys(paths or bundled_files()), report)
    async with open_runtime(os.environ) as runtime:
        game = runtime.thinklink
        with progress_bar("Checking" if dry_run else "Importing", len(seeds)) as advance:
            await import_seeds(game, seeds, report, strict=strict, dry_run=dry_run, advance=advance)
    if as_json:
        print_json({"dry_run": dry_run} | asdict(report))
    else:
        print_notes(report)
        _print_summary(report, game.rules.min_ideas, dry_run=dry_run)
    if not report.prompts.total:
        raise OperatorError("Every row was refused.")


async def export(path: Path, *, as_json: bool) -> None:
    async with open_database(from_environment(Settings, os.environ)) as db:
        prompts = await db.read(export_corpus, path)
    if as_json:
        print_json({"file": path, "prompts": prompts})
    else:
        out.print(f"Wrote {counted(prompts, 'prompt')} to {path}.")


def print_notes(report: Report) -> None:
    for note in report.warnings:
        out.print(_line(note, "warning"), style="yellow")
    for note in report.refused:
        out.print(_line(note, "refused"), style="red")


def _line(note: Note, kind: str) -> str:
    return f"{note.file}, line {note.line}: {kind} {note.text!r}: {note.reason}"


def _print_summary(report: Report, min_ideas: int, *, dry_run: bool) -> None:
    if thin := report.not_dealt:
        out.print(f"Not dealt, for want of {min_ideas} ideas: {counted(len(thin), 'prompt')}")
        for text in thin[:_THIN_PROMPTS_LISTED]:
            out.print(f"  {text}")
    out.print(f"Prompts: {_tally(report.prompts)}")
    out.print(f"Answers: {_tally(report.answers)}")
    out.print(f"{len(report.refused):,} refused, {counted(len(report.warnings), 'warning')}")
    if dry_run:
        out.print("This was a dry run: nothing was stored.", style="bold")


def _tally(tally: Tally) -> str:
    return f"{tally.added:,} added, {tally.updated:,} updated, {tally.unchanged:,} unchanged"
