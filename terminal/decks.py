"""`decks …`."""

import os
from contextlib import aclosing
from dataclasses import asdict
from pathlib import Path

from adapters.errors import OperatorError
from adapters.moderation import open_moderator
from adapters.settings import Settings, from_environment
from domain.categories.decks.columns import ROLES
from domain.categories.decks.exporting import export_categories, export_pairs
from domain.operating import decks
from domain.operating.operator import COMMAND_LINE, Author
from domain.words.providers import Moderation
from terminal.console import counted, out, print_json, print_notes, print_totals
from terminal.files import file_options
from terminal.options import FileFlags
from workers.runtime import open_database


async def import_files(
    paths: list[Path], flags: FileFlags, reason: str, *, dry_run: bool, as_json: bool
) -> None:
    author = Author(COMMAND_LINE, reason)
    options = file_options(flags, ROLES)
    settings = from_environment(Settings, os.environ)
    async with (
        open_database(settings) as db,
        aclosing(open_moderator(settings, os.environ)) as moderator,
    ):
        report = await decks.import_files(
            db, author, Moderation(moderator), paths, options, dry_run=dry_run
        )
    if as_json:
        print_json({"dry_run": dry_run} | asdict(report))
    else:
        print_notes(report)
        tallies = {"Categories": report.categories, "Pairs": report.pairs}
        print_totals(tallies, report, dry_run=dry_run)
    if not (report.categories.total or report.pairs.total):
        raise OperatorError("Every row was refused.")


async def export(path: Path, *, pairs: bool, bundled: bool, as_json: bool) -> None:
    async with open_database(from_environment(Settings, os.environ)) as db:
        count = await db.read(export_pairs if pairs else export_categories, path, bundled=bundled)
    if as_json:
        print_json({"file": path, "pairs" if pairs else "categories": count})
    else:
        written = counted(count, "pair") if pairs else counted(count, "category", "categories")
        out.print(f"Wrote {written} to {path}.")


async def remove(name: str, second: str | None, reason: str) -> None:
    async with open_database(from_environment(Settings, os.environ)) as db:
        is_bundled = await db.write(decks.remove, Author(COMMAND_LINE, reason), name, second)
    shown = name if second is None else f"{name} + {second}"
    out.print(f'"{shown}" is as it was bundled again.' if is_bundled else f'Removed "{shown}".')


async def bundled(reason: str, *, on: bool | None, as_json: bool) -> None:
    async with open_database(from_environment(Settings, os.environ)) as db:
        if on is not None:
            await db.write(decks.switch_bundled, Author(COMMAND_LINE, reason), on=on)
        state = await db.read(decks.bundle_state)
    if as_json:
        print_json(asdict(state))
        return
    out.print(
        f"The bundled decks are {'on' if state.on else 'off'}. Of your own, "
        f"{counted(state.own_categories, 'category', 'categories')} and "
        f"{counted(state.own_pairs, 'pair')} can be dealt."
    )
