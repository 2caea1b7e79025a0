"""What importing a survey costs, beside the model's own time for its texts."""

import csv
import time
from collections.abc import AsyncIterator
from pathlib import Path
from random import Random

from adapters.embeddings.local import SentenceModel
from benchmarks.deployment import open_deployment
from benchmarks.figures import Figure
from domain.operating.operator import COMMAND_LINE, Author
from domain.operating.prompts import import_logger
from domain.thinklink.seeding.editions import bundled_files
from domain.thinklink.seeding.files import read_seeds
from domain.thinklink.seeding.importing import import_seeds
from domain.thinklink.seeding.report import Report

PROMPTS = 1000
_SETTINGS = ("", " these days", " in a big city", " on a weekend")


def write_survey(path: Path, *, is_raw: bool) -> None:
    """The bundled prompts, reworded: as boards of 4 to 8 answers, or as 30 people's responses."""
    bundled, random = read_seeds(bundled_files(), Report()), Random(0)
    rows: list[tuple[object, ...]] = [("Question", "Answer", *(() if is_raw else ("Points",)))]
    for number in range(PROMPTS):
        turn, at = divmod(number, len(bundled))
        text, answers = bundled[at].text + _SETTINGS[turn], list(bundled[at].answers.values())
        if is_raw:
            weights = [1 / place for place in range(1, len(answers) + 1)]
            rows += [(text, each.phrase.text) for each in random.choices(answers, weights, k=30)]
            continue
        ideas = {each.idea: each for each in random.sample(answers, len(answers))}
        board = list(ideas.values())[: random.randint(4, 8)]
        rows += [(text, each.phrase.text, 40 // place) for place, each in enumerate(board, start=1)]
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)


async def a_thousand_prompts(stack: str) -> AsyncIterator[Figure]:
    for kind in "boards", "responses":
        async with open_deployment(stack, embeddings="local") as deployment:
            path, report = deployment.folder / "survey.csv", Report()
            write_survey(path, is_raw=kind == "responses")
            began, began_cpu = time.perf_counter(), time.process_time()
            seeds = read_seeds([path], report)
            log = import_logger(Author(COMMAND_LINE, ""), [path])
            await import_seeds(deployment.game, seeds, report, changed=log)
            took, cpu = time.perf_counter() - began, time.process_time() - began_cpu
        assert report.prompts.added == PROMPTS
        texts = {seed.text for seed in seeds}
        texts |= {each.phrase.key for seed in seeds for each in seed.answers.values()}
        model = SentenceModel(None)
        began, began_cpu = time.perf_counter(), time.process_time()
        model.embed(sorted(texts))  # each once and all in one call, which is its fastest
        alone, alone_cpu = time.perf_counter() - began, time.process_time() - began_cpu
        yield Figure(f"importing {PROMPTS:,} prompts of {kind}", took, "the model", alone, 2, "s")
        yield Figure("  in processor time", cpu, "the model", alone_cpu, None, "s")
