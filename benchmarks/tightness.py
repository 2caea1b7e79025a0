"""The configured judge's tightness on model-labelled names, who wins Hidden, and a sort's time.

The local judge's weights and thresholds were chosen with the dev part. No name in the test part is
among those that its tightness was fitted to.
"""

import argparse
import asyncio
import csv
import os
import time
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import fmean, median
from tempfile import TemporaryDirectory

from domain.categories.decks.dealer import Dealer
from domain.categories.decks.overlaps import SIDE
from domain.categories.judge.model import ModelRequest
from domain.categories.judge.verdicts import Question
from domain.categories.runner.services import CategoryServices
from domain.common.limits import Caller
from domain.common.refusals import Refusal
from workers.runtime import open_runtime

CASES = Path(__file__).with_name("cases")
PARAPHRASE = "paraphrase"
SORTS = 12


def rows_of(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


async def pairs(shared: CategoryServices, part: str) -> None:
    """Each pair is a precise name and a lazier one, or a paraphrase. No guard is in the way."""
    rows, deck = rows_of(CASES / f"tightness-{part}.csv"), await shared.decks.deck()
    rating = {}
    for name in {row[column] for row in rows for column in ("name", "other")}:
        reply = await shared.judge.model.assess(ModelRequest(name, (), rated=True, deck=deck))
        rating[name] = reply.tightness or 0
    leads = defaultdict(list)
    for row in rows:
        leads[row["kind"]].append(rating[row["name"]] - rating[row["other"]])
    gaps = leads.pop(PARAPHRASE)
    every = [lead for each in leads.values() for lead in each]
    for kind, each in {**leads, "any lazier": every}.items():
        ahead, behind = fmean(lead > 0 for lead in each), fmean(lead < 0 for lead in each)
        print(f"Against {kind}: ahead in {ahead:.1%} of {len(each)}, behind in {behind:.1%}")
    near, equal = fmean(abs(gap) <= 1 for gap in gaps), fmean(gap == 0 for gap in gaps)
    print(f"Paraphrases: within a point in {near:.1%} of {len(gaps)}, equal in {equal:.1%}")


async def hidden(shared: CategoryServices, part: str) -> None:
    deck, wins = await shared.decks.deck(), defaultdict(list)
    for row in rows_of(CASES / f"hidden-{part}.csv"):
        if category := deck.named(row["category"]):
            board = Dealer(deck, Random(category.name)).group(category, 12)
            for kind, name in row.items():
                question = Question(
                    name, board.words, "category", True, may_be_broad=True, sought=board.category
                )
                try:
                    [verdict] = await shared.judge_move(Caller("", None), [question])
                    wins[kind].append(verdict.is_sought)
                except Refusal:
                    wins[kind].append(False)
    for kind, each in wins.items():
        print(f"Hidden, the board's {kind}: wins {fmean(each):.1%} of {len(each)}")


async def sorts(shared: CategoryServices, part: str) -> None:
    """Right sorts, under four names that neither the decks nor the stored verdicts have."""
    deck, random, seconds = await shared.decks.deck(), Random(part), list[float]()
    unmet = [
        Question(name, Dealer(deck, random).group(category, SIDE).words, "category", rated=True)
        for row in rows_of(CASES / "paraphrases.csv")
        if (category := deck.named(row["category"])) and not deck.named(name := row[f"{part} name"])
    ]
    random.shuffle(unmet)
    while len(seconds) < SORTS and len(unmet) >= SIDE:
        questions = [unmet.pop() for _ in range(SIDE)]
        began = time.process_time()
        try:
            verdicts = await shared.judge_move(Caller("", None), questions)
        except Refusal:
            continue
        if all(verdict.accepted for verdict in verdicts):
            seconds.append(time.process_time() - began)
    print(
        f"An accepted sort: {median(seconds):.2f} s of this process's CPU at the median "
        f"of {len(seconds)}, and {max(seconds):.2f} s at most"
    )


MEASURES = {"sorts": sorts, "pairs": pairs, "hidden": hidden}


async def measure(part: str, only: list[str]) -> None:
    for name in only:
        with TemporaryDirectory() as folder:  # so that each starts with no stored verdicts
            scratch = {"THINKLINK_DATA_DIR": folder, "THINKLINK_DATABASE_URL": ""}
            patient = {"THINKLINK_JUDGE_SECONDS": "600"}
            async with open_runtime({**patient, **os.environ, **scratch}) as runtime:
                await runtime.categories.shared.judge.model.prepare(None)
                await MEASURES[name](runtime.categories.shared, part)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", choices=["dev", "test"], default="test")
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=list(MEASURES))
    options = parser.parse_args()
    asyncio.run(measure(options.part, options.only))


if __name__ == "__main__":
    main()
