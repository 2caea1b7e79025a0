"""`judge` and `bakeoff judge`."""

import os
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from rich.progress import Progress
from rich.table import Column, Table

from adapters.errors import OperatorError, ProviderError
from domain.categories.judge.bakeoff import BANK, CREATE, Figures, read_cases, run_trials
from domain.categories.judge.judge import Judge
from domain.categories.judge.model import Model, Readiness
from domain.categories.judge.verdicts import Fit, Question
from domain.categories.wording import read_category, read_word
from domain.common.limits import Caller
from domain.common.refusals import Refusal
from terminal.console import err, out, print_json, progress_bar
from workers.runtime import open_runtime


async def ask(category: str, words: list[str], *, as_json: bool) -> None:
    tiles = tuple(dict.fromkeys(map(read_word, words)))
    question = Question(read_category(category), tiles, "category", rated=True)
    async with open_runtime(os.environ, any_model=True) as runtime:
        shared = runtime.categories.shared
        await _prepare(shared.judge)
        [verdict] = await shared.judge_move(Caller("", None), [question])
    if as_json:
        outcome = {"accepted": verdict.accepted, "unsure": verdict.fit is Fit.UNSURE}
        print_json(outcome | verdict.model_dump(exclude={"key", "excused"}))
        return
    for each in verdict.findings:
        answer = {Fit.YES: "fits", Fit.UNSURE: "unsure", Fit.NO: f"no. {each.reason}"}[each.fit]
        out.print(f"{each.word}: {answer} ({each.judge})")
    accepted = f"Accepted, with tightness {verdict.tightness}."
    out.print({Fit.YES: accepted, Fit.UNSURE: "Unsure.", Fit.NO: "Rejected."}[verdict.fit])


async def bakeoff(path: Path | None, *, as_json: bool) -> None:
    cases = read_cases(path or BANK)
    async with open_runtime(os.environ, any_model=True) as runtime:
        shared = runtime.categories.shared
        await _prepare(shared.judge)
        with progress_bar("Judging", len(cases)) as advance:
            trials = await run_trials(shared.judge, await shared.decks.deck(), cases, advance)
    model, overall = shared.judge.model.name, [t for t in trials if t.case.section != CREATE]
    sections = {
        name: Figures.of([each for each in trials if each.case.section == name])
        for name in dict.fromkeys(each.case.section for each in trials)
    }
    if as_json:
        print_json(
            {"model": model, **asdict(Figures.of(overall))}
            | {"sections": {name: asdict(figures) for name, figures in sections.items()}}
            | {"wrong": [each.case.model_dump() for each in trials if not each.is_right]}
        )
        return
    _print_table(
        model, sections | {"all judged": Figures.of(overall)} if len(sections) > 1 else sections
    )
    if len(trials) < len(cases):
        out.print("The local judge cannot write words, so `create` was left out.")


async def _prepare(judge: Judge) -> None:
    await _load(judge.model)
    if judge.second_opinion:
        await _load(judge.second_opinion.model)


async def _load(model: Model) -> None:
    with Progress(console=err, transient=True) as progress:
        task = progress.add_task(f"Loading {model.name}", total=1)
        while model.readiness is not Readiness.READY:
            try:
                with suppress(Refusal):
                    await model.prepare(0.2)
            except ProviderError as error:
                raise OperatorError(str(error)) from None
            progress.update(task, completed=model.progress)


def _print_table(model: str, rows: dict[str, Figures]) -> None:
    headings = "Cases", "Right", "False accepts", "False rejects", "Firm ones", "Failed", "s a call"
    table = Table(Column(no_wrap=True), *headings, title=model)
    for name, each in rows.items():
        rates = each.accuracy, each.false_accept_rate, each.false_reject_rate, each.firm_reject_rate
        table.add_row(
            name,
            str(each.cases),
            *(f"{rate:.1%}" for rate in rates),
            str(each.failed_calls),
            f"{each.seconds_per_call:.2f}",
        )
    out.print(table)
