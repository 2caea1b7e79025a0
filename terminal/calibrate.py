"""`calibrate`."""

import os
from dataclasses import asdict
from pathlib import Path

from rich.table import Table

from adapters.settings import variable_name
from domain.thinklink.fairness.calibration import Point, propose, threshold_curve
from domain.thinklink.fairness.replay import Figures, prepare, replay
from domain.thinklink.fairness.surveys import read_surveys
from domain.thinklink.rules import choose_rules
from domain.thinklink.seeding.report import Report
from terminal.console import counted, err, out, print_json, print_notes
from terminal.options import FileFlags
from terminal.seeds import seed_options
from workers.runtime import open_runtime

_BAR_WIDTH = 22
_UNAIDED = {"borrow_wordings": False, "thin_board_margin": 0}


async def calibrate(path: Path, flags: FileFlags, read_as: str | None, *, as_json: bool) -> None:
    report = Report()
    surveys = read_surveys(path, report, seed_options(flags, read_as))
    print_notes(report, err)
    async with open_runtime(os.environ, any_model=True) as runtime:
        model = runtime.services.embeddings.model
        with err.status("Embedding the answers"):
            questions = await prepare(runtime.thinklink, surveys)
            thin = await prepare(runtime.thinklink, [each.with_one_wording() for each in surveys])
    sets = {name: choose_rules(name, model, os.environ) for name in ("standard", "spec")}
    with err.status("Playing them"):
        curve = threshold_curve(questions, sets["standard"])
        proposed = propose(questions, curve)
        sets["proposed"] = sets["standard"].model_copy(update=proposed)
        figures = {name: replay(questions, rules) for name, rules in sets.items()}
        unaided = sets["standard"].model_copy(update=_UNAIDED)
        one_wording = {"standard": replay(thin, sets["standard"]), "unaided": replay(thin, unaided)}
    if as_json:
        print_json(
            {
                "model": model,
                "figures": {name: asdict(each) for name, each in figures.items()},
                "one_wording": {name: asdict(each) for name, each in one_wording.items()},
                "curve": [asdict(point) for point in curve],
                "proposed": proposed,
            }
        )
        return
    guesses = sum(len(question.survey.guessers) for question in questions)
    out.print(f"{model} on {counted(len(questions), 'question')}, {guesses:,} guesses\n")
    out.print(_figures_table(figures))
    out.print("\nWith only the commonest answer of each idea stored, as on a published board:")
    out.print(_figures_table(one_wording))
    out.print()
    out.print(_curve_chart(curve, sets["standard"].match_threshold))
    out.print("\nThe proposed thresholds, fitted to this file:")
    for rule, value in proposed.items():
        out.print(f"  export {variable_name(rule)}={value:.2f}")


def _figures_table(figures: dict[str, Figures]) -> Table:
    table = Table("", *figures, box=None)
    for column in table.columns[1:]:
        column.justify = "right"
    for name in asdict(figures["standard"]):
        form = ".3f" if name == "clustering_f1" else ".1%"
        values = (format(getattr(each, name), form) for each in figures.values())
        table.add_row(name.replace("_", " ").replace("f1", "F1"), *values)
    return table


def _curve_chart(curve: list[Point], current: float) -> Table:
    chart = Table("match above", "fair hits", "false accepts", box=None)
    for point in curve[25:90:5]:
        mark = " now" if abs(point.threshold - current) < 0.025 else ""
        chart.add_row(
            f"{point.threshold:.2f}{mark}", _bar(point.fair_hits), _bar(point.false_accepts)
        )
    return chart


def _bar(share: float) -> str:
    return f"{share:6.1%} {'█' * round(share * _BAR_WIDTH)}"
