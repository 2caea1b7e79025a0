"""Plays negations, opposites, other numbers and true synonyms against small boards.

python -m benchmarks.contrasts benchmarks/cases/contrasts-test.csv [--list]
"""

import argparse
import asyncio
import csv
import os
from collections import defaultdict
from collections.abc import AsyncIterator
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import NamedTuple

from domain.thinklink.fairness.in_memory import load_prompt, look_up_all
from domain.thinklink.rounds.round import Guess
from domain.thinklink.services import ThinkLink
from workers.runtime import open_runtime


class Case(NamedTuple):
    prompt: str
    kind: str  # "stored" for an answer on the board
    idea: str
    text: str


def read_boards(path: Path) -> dict[str, list[Case]]:
    boards = defaultdict(list)
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            boards[row["prompt"]].append(Case(**row))
    return boards


async def play(game: ThinkLink, prompt: str, rows: list[Case]) -> AsyncIterator[tuple[Case, str]]:
    """Each case, with the label of the idea that it finds, or "" for none."""
    texts = [row.text for row in rows]
    stored = [(row.text, row.idea) for row in rows if row.kind == "stored"]
    vector = (await game.embeddings.of([prompt]))[prompt]
    if loaded := load_prompt(prompt, vector, stored, await look_up_all(game, texts), counted=False):
        await loaded.look_up_corrections(game, texts)
        for case in (row for row in rows if row.kind != "stored"):
            verdict = loaded.judge(loaded.deal(game.rules), case.text)
            found = verdict.found if isinstance(verdict, Guess) else ()
            yield case, found[0].label if found else ""


async def main(boards: dict[str, list[Case]], *, lists_mistakes: bool) -> None:
    right = defaultdict(list)
    with TemporaryDirectory() as folder:
        environment = dict(os.environ, THINKLINK_DATABASE_URL=f"sqlite:///{folder}/unused.sqlite3")
        async with open_runtime(environment) as runtime:
            for prompt, rows in boards.items():
                async for case, found in play(runtime.thinklink, prompt, rows):
                    is_right = found == (case.idea if case.kind == "synonym" else "")
                    right[case.kind].append(is_right)
                    if lists_mistakes and not is_right:
                        print(f"{case.kind} of {case.idea}: {case.text} -> {found or 'miss'}")
    for kind, verdicts in sorted(right.items()):
        print(f"{kind:10} {fmean(verdicts):6.1%} right of {len(verdicts)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path)
    parser.add_argument("--list", action="store_true", help="list the mistakes")
    options = parser.parse_args()
    asyncio.run(main(read_boards(options.cases), lists_mistakes=options.list))
