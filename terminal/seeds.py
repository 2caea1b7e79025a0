"""`seed`, `export` and `generate`."""

import os
import sys
from contextlib import aclosing
from dataclasses import asdict
from pathlib import Path

from prompt_toolkit.shortcuts import create_confirm_session

from adapters.chat import OpenAIChat
from adapters.errors import OperatorError
from adapters.settings import Settings, from_environment
from adapters.spreadsheet import check_writable
from domain.operating.prompts import import_logger
from domain.thinklink.seeding.draft_file import Draft
from domain.thinklink.seeding.drafting import TRIES, calls_for, draft_answers
from domain.thinklink.seeding.editions import bundled_files
from domain.thinklink.seeding.exporting import export_corpus
from domain.thinklink.seeding.files import read_seeds
from domain.thinklink.seeding.importing import import_seeds
from domain.thinklink.seeding.report import Report
from terminal.console import counted, out, print_json, print_notes, print_totals, progress_bar
from terminal.operating import operating
from workers.runtime import open_database, open_runtime

_THIN_PROMPTS_LISTED = 10


async def seed(
    paths: list[Path], reason: str, *, strict: bool, dry_run: bool, as_json: bool
) -> None:
    report = Report()
    seeds = read_seeds(dict.fromkeys(paths or bundled_files()), report)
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
            )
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


async def generate(source: Path, target: Path, model: str, *, confirmed: bool) -> None:
    report = Report()
    prompts, draft = read_seeds([source], report), Draft(target)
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


def _print_summary(report: Report, min_ideas: int, *, dry_run: bool) -> None:
    if thin := report.not_dealt:
        out.print(f"Not dealt, for want of {min_ideas} ideas: {counted(len(thin), 'prompt')}")
        for text in thin[:_THIN_PROMPTS_LISTED]:
            out.print(f"  {text}")
    print_totals({"Prompts": report.prompts, "Answers": report.answers}, report, dry_run=dry_run)
