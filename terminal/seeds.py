"""`seed`, `export` and `generate`."""

import os
import sys
from contextlib import aclosing
from dataclasses import asdict, replace
from pathlib import Path
from typing import NamedTuple

from prompt_toolkit.shortcuts import create_confirm_session

from adapters.chat import OpenAIChat
from adapters.errors import OperatorError
from adapters.settings import Settings, from_environment
from adapters.spreadsheet import writing_sheet
from adapters.whole_files import check_writable
from domain.operating.prompts import import_logger
from domain.thinklink.packs.store import read_pack_name
from domain.thinklink.seeding.draft_file import Draft
from domain.thinklink.seeding.drafting import TRIES, calls_for, draft_answers
from domain.thinklink.seeding.editions import bundled_files
from domain.thinklink.seeding.exporting import GROUPING_COLUMNS, export_corpus, grouping_rows
from domain.thinklink.seeding.files import ROLES, SeedOptions, read_seeds
from domain.thinklink.seeding.importing import import_seeds
from domain.thinklink.seeding.report import Report
from domain.thinklink.seeding.seeds import MAIN, Reading
from terminal.console import counted, err, out, print_json, print_notes, progress_bar
from terminal.files import file_options
from terminal.operating import operating
from terminal.options import FileFlags
from terminal.seed_report import print_report
from workers.runtime import open_database, open_runtime


class PackFlags(NamedTuple):
    name: str | None
    is_public: bool
    is_learning: bool


def seed_options(flags: FileFlags, read_as: str | None) -> SeedOptions:
    return SeedOptions(file_options(flags, ROLES), Reading(read_as) if read_as else None)


async def seed(
    paths: list[Path],
    flags: FileFlags,
    read_as: str | None,
    pack: PackFlags,
    save_as: Path | None,
    reason: str,
    *,
    strict: bool,
    dry_run: bool,
    as_json: bool,
) -> None:
    if not paths and (any(flags) or read_as or any(pack)):
        raise OperatorError("Name the file to import. The bundled prompts go in the pack main.")
    if save_as:
        _check_new(save_as)
    report = Report()
    name = None if pack.name is None else read_pack_name(pack.name)
    options = replace(
        seed_options(flags, read_as),
        pack=name if paths else MAIN.name,
        is_public=pack.is_public,
        is_learning=pack.is_learning,
    )
    seeds = read_seeds(dict.fromkeys(paths or bundled_files()), report, options)
    rows: list[list[object]] = []
    async with operating(reason) as operator:
        game = operator.thinklink
        with progress_bar("Checking" if dry_run else "Importing", len(seeds)) as advance:
            await import_seeds(
                game,
                seeds,
                report,
                strict=strict,
                dry_run=dry_run,
                advance=advance,
                is_bundled=not paths,
                changed=import_logger(operator.author, paths),
                grouped=lambda seed, ideas: rows.extend(grouping_rows(seed, ideas)),
            )
    if as_json:
        print_json({"dry_run": dry_run} | asdict(report))
    else:
        print_report(report, options, game.rules.min_ideas, dry_run=dry_run, is_bundled=not paths)
    if not report.prompts.total:
        raise OperatorError("Every row was refused.")
    if save_as:
        with writing_sheet(save_as, GROUPING_COLUMNS) as write:
            write(rows)
        err.print(f"Mend the idea column of {save_as}, then run: thinklink seed {save_as}")


def _check_new(path: Path) -> None:
    if path.exists():  # it may be the survey itself, or hold somebody's mends
        raise OperatorError(f"{path} exists. Give --save-as a new name.")
    if path.suffix.lower() in {".xlsx", ".xls", ".ods"}:
        raise OperatorError("--save-as writes a CSV file, so end its name in .csv.")
    check_writable(path)


async def export(path: Path, pack: str | None, *, as_json: bool) -> None:
    async with open_database(from_environment(Settings, os.environ)) as db:
        prompts = await db.read(export_corpus, path, pack)
    if as_json:
        print_json({"file": path, "prompts": prompts})
    else:
        out.print(f"Wrote {counted(prompts, 'prompt')} to {path}.")


async def generate(
    source: Path, target: Path, model: str, options: SeedOptions, *, confirmed: bool
) -> None:
    report = Report()
    prompts, draft = read_seeds([source], report, options), Draft(target)
    wanted = draft.lacking(prompts)
    calls = sum(map(calls_for, wanted))
    out.print(
        f"{counted(len(wanted), 'prompt')} to write, and {len(prompts) - len(wanted):,} done. "
        f"That is {counted(calls, 'call')} to {model}, or up to "
        f"{calls * TRIES:,} if replies fall short."
    )
    if wanted and not confirmed and sys.stdin.isatty() and not await _go_ahead():
        return
    async with (
        aclosing(OpenAIChat(os.environ, model)) as chat,
        open_runtime(os.environ, any_model=True) as runtime,
    ):
        check_writable(target)
        with progress_bar("Writing", len(wanted)) as advance:
            for prompt in wanted:
                if answers := await draft_answers(runtime.thinklink, chat, prompt, report):
                    draft.add(prompt, answers)
                advance()
    print_notes(report)
    if missing := draft.lacking(prompts):
        raise OperatorError(f"{counted(len(missing), 'prompt')} got no answers. Run it again.")
    out.print(f"Review {target}, then run: thinklink seed {target}")


async def _go_ahead() -> bool:
    return await create_confirm_session("Go ahead?").prompt_async()
