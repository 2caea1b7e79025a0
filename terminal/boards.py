"""`boards generate` and `bakeoff generation`."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta

from rich.table import Table

from adapters.errors import OperatorError, ProviderError
from domain.categories.generator.bakeoff import Figures, Share, run_bakeoff
from domain.categories.generator.generator import Generator, open_generator
from domain.categories.generator.publishing import Prepared, Status, prepare_days
from terminal.console import counted, out, print_json, progress_bar
from workers.runtime import open_runtime

_HEADLINES = {
    Status.PUBLISHED: "published",
    Status.ACCEPTED: "accepted",
    Status.EXISTS: "has a board already",
    Status.FAILED: "no sound board",
}


async def generate(days: int, *, dry_run: bool, as_json: bool) -> None:
    done: list[Prepared] = []
    async with _open_generator() as generator:
        today = generator.services.db.clock().date()
        wanted = (today + timedelta(days=ahead + 1) for ahead in range(days))
        with progress_bar("Generating", days) as advance:
            async for prepared in prepare_days(generator, wanted, dry_run=dry_run):
                done.append(prepared)
                advance()
                if prepared.outcome.error:
                    break
    if as_json:
        listed = [
            {"day": each.day, "status": each.status} | each.outcome.model_dump() for each in done
        ]
        print_json({"dry_run": dry_run, "days": listed})
    else:
        for prepared in done:
            _print_day(prepared)
        if dry_run:
            out.print("This was a dry run: nothing was stored.", style="bold")
    if done and (error := done[-1].outcome.error):
        raise ProviderError(error)
    if failed := sum(each.status is Status.FAILED for each in done):
        raise OperatorError(
            f"{counted(failed, 'day')} got no board, and will be dealt from the decks. "
            "Run it again, or raise THINKLINK_GENERATOR_TRIES."
        )


async def bakeoff(days: int, *, as_json: bool) -> None:
    async with _open_generator() as generator:
        with progress_bar("Simulating days", days) as advance:
            figures = await run_bakeoff(generator, days, advance)
    if as_json:
        print_json(figures.model_dump(mode="json"))
        return
    for table in _shares_table(figures), _diversity_table(figures), _calls_table(figures):
        out.print(table)
        out.print()
    for error, times in figures.provider_errors.items():
        out.print(f"Left out {counted(times, 'board')}: {error}", style="yellow")


@asynccontextmanager
async def _open_generator() -> AsyncIterator[Generator]:
    async with (
        open_runtime(os.environ, any_model=True) as runtime,
        open_generator(runtime.categories, os.environ) as generator,
    ):
        yield generator


def _print_day(prepared: Prepared) -> None:
    out.print(f"{prepared.day}: {_HEADLINES[prepared.status]}", style="bold")
    for number, draft in enumerate(prepared.outcome.drafts, 1):
        for fault in draft.faults:
            about = f" ({', '.join(fault.about)})" if fault.about else ""
            out.print(
                f"  try {number}, {_label(fault.kind)}{about}: {fault.reason}", style="yellow"
            )
    if prepared.status is not Status.EXISTS:
        for group in prepared.outcome.board:
            out.print(f"  {group.category}: {', '.join(group.words)}")


def _shares_table(figures: Figures) -> Table:
    planted = figures.planted_faults_caught
    rows: dict[str, Share] = {
        "days with a board": figures.days_with_a_board,
        "broken drafts": figures.broken_drafts,
        **{f"  {_label(kind)}": each for kind, each in figures.faults.items()},
        "passed the rules, rejected by the critic": figures.rejected_by_critic,
        **{f"planted {_label(kind)} caught": each for kind, each in planted.items()},
        "false alarms on sound boards": figures.false_alarms,
    }
    table = _table("count", "of", "share")
    for label, each in rows.items():
        table.add_row(label, str(each.count), str(each.of), _figure(each.share, ".0%"))
    return table


def _diversity_table(figures: Figures) -> Table:
    table = _table("used", "distinct", "repeated")
    for name, each in figures.diversity.items():
        table.add_row(_label(name), str(each.used), str(each.distinct), str(each.repeated))
    return table


def _calls_table(figures: Figures) -> Table:
    table = _table("calls", "median s", "longest s")
    for role, each in figures.calls.items():
        seconds = (_figure(taken, ".2f") for taken in (each.median_seconds, each.longest_seconds))
        table.add_row(f"{role}, {each.model}", str(each.answered), *seconds)
    return table


def _table(*headings: str) -> Table:
    table = Table("", box=None)
    for heading in headings:
        table.add_column(heading, justify="right")
    return table


def _figure(value: float | None, form: str) -> str:
    return "-" if value is None else format(value, form)


def _label(name: str) -> str:
    return name.replace("_", " ")
