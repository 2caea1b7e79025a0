"""What players meet: the configured judge on dealt boards, with its guards and the decks' help.

Each group is named in words that the decks do not have, from a model-labelled list. The local
judge's thresholds were chosen with the dev names, and it was fitted to none of the test categories.
"""

import argparse
import asyncio
import os
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from domain.categories.decks.dealer import Dealer
from domain.categories.decks.deck import Deck
from domain.categories.games.inverse import Inverse
from domain.categories.judge.judge import Judge
from domain.categories.judge.verdicts import Fit, Question
from domain.common.refusals import Refusal
from scripts.judge_examples import paraphrases
from workers.runtime import open_runtime

RIGHT = "right groups"
OUTCOMES = {Fit.YES: "accepted", Fit.UNSURE: "in doubt", Fit.NO: "rejected", None: "refused"}


def moves(deck: Deck, names: str, boards: int) -> Iterator[tuple[str, str, tuple[str, ...]]]:
    rows = {row["category"]: row for row in paraphrases(held_out=names == "test")}
    random = Random(names)
    for _ in range(boards):
        dealt = Inverse.deal(Dealer(deck, random), attempts=1)
        for group in dealt.solution:
            row, category = rows.get(group.category), deck.named(group.category)
            if row is None or category is None or deck.named(name := row[f"{names} name"]):
                continue
            three = group.words[:3]
            strays = [word for word in dealt.board if word not in category.words]
            yield RIGHT, name, group.words
            yield "with one wrong word from the board", name, (*three, random.choice(strays))
            if category.near_misses:
                yield "with one near miss", name, (*three, random.choice(category.near_misses))
            if row["narrower name"]:
                yield "one word, under too narrow a name", row["narrower name"], (row["outsider"],)


async def judged(judge: Judge, deck: Deck, category: str, words: tuple[str, ...]) -> Fit | None:
    try:
        return (await judge.rule(Question(category, words, "category"), deck)).fit
    except Refusal:
        return None


async def measure(names: str, boards: int) -> None:
    outcomes, seconds = defaultdict[str, Counter[Fit | None]](Counter), []
    with TemporaryDirectory() as folder:
        scratch = {"THINKLINK_DATA_DIR": folder, "THINKLINK_DATABASE_URL": ""}
        async with open_runtime({**os.environ, **scratch}) as runtime:
            shared = runtime.categories.shared
            await shared.judge.model.prepare(None)
            deck = await shared.decks.deck()
            for kind, category, words in moves(deck, names, boards):
                began = time.perf_counter()
                outcomes[kind][await judged(shared.judge, deck, category, words)] += 1
                seconds += [time.perf_counter() - began] if kind == RIGHT else []
    for kind, counts in outcomes.items():
        shares = (f"{counts[fit] / counts.total():.1%} {name}" for fit, name in OUTCOMES.items())
        print(f"{kind}, of {counts.total()}: {', '.join(shares)}")
    print(f"A right group takes {median(seconds):.2f} s at the median, decoys included.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--names", choices=["dev", "test"], default="test")
    parser.add_argument("--boards", type=int, default=125)
    options = parser.parse_args()
    asyncio.run(measure(options.names, options.boards))


if __name__ == "__main__":
    main()
