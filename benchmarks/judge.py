"""Measures the local judge, alone and with the decks' help.

python -m benchmarks.judge [CASES.jsonl ...] [--names dev|test]

A case is a line with a `category`, its `words`, and whether they all fit (`fits`). The files in
benchmarks/cases/ are model-labelled, and the judge's weights were fitted on those named -dev.
"""

import argparse
import csv
import json
import time
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from random import Random
from statistics import fmean, median

from domain.categories.decks.deck import Deck
from domain.categories.decks.files import bundled_deck
from domain.categories.judging.local import LocalJudge

CASES = Path(__file__).with_name("cases")


def measure_alone(judge: LocalJudge, path: Path) -> None:
    accepted: dict[bool, list[bool]] = {True: [], False: []}
    seconds = []
    for case in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        started = time.process_time()
        accepted[case["fits"]].append(all(judge.fits(case["category"], case["words"])))
        seconds.append(time.process_time() - started)
    right = fmean([*accepted[True], *(not each for each in accepted[False])])
    print(
        f"{path.name}: {right:.1%} of {len(seconds)} right, "
        f"{fmean(accepted[False]):.1%} of the wrong cases accepted, "
        f"{fmean(accepted[True]):.1%} of the right ones, "
        f"{median(seconds) * 1000:.0f} ms of CPU a case"
    )


def accepts(judge: LocalJudge, deck: Deck, category: str, words: Sequence[str]) -> list[bool]:
    return [
        fits or judge.vouches(deck, category, [word])[0]
        for word, fits in zip(words, judge.fits(category, words), strict=True)
    ]


def measure_helped(judge: LocalJudge, deck: Deck, names: str) -> None:
    """Deals a group from each deck category, and names it in words that the deck does not have."""
    accepted = defaultdict(list)
    with (CASES / "paraphrases.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    for row in rows:
        category, name = deck.named(row["category"]), row[f"{names} name"]
        if category is None or deck.named(name):
            continue
        random = Random(f"{names} {category.name}")
        group = random.sample(category.words, 4)
        stranger = random.choice([word for word in deck.words if word not in category.words])
        *members, with_stranger = accepts(judge, deck, name, [*group, stranger])
        accepted["right groups"].append(all(members))
        accepted["groups with another deck word"].append(all(members[:3]) and with_stranger)
        if category.near_misses:
            (with_miss,) = accepts(judge, deck, name, [random.choice(category.near_misses)])
            accepted["groups with a near miss"].append(all(members[:3]) and with_miss)
        narrower, outsider = row["narrower name"], [row["outsider"]]
        if narrower:
            accepted["outsiders of a narrower name"] += accepts(judge, deck, narrower, outsider)
            accepted["the same by the model alone"] += judge.fits(narrower, outsider)
        negated = f"things that are not {category.name}"
        accepted["members under a negated name"] += accepts(judge, deck, negated, group[:1])
    print(f"Accepted with the decks' help, under the {names} names:")
    for kind, verdicts in accepted.items():
        print(f"  {kind}: {fmean(verdicts):.1%} of {len(verdicts)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", type=Path)
    parser.add_argument("--names", choices=["dev", "test"])
    options = parser.parse_args()
    everything = not options.cases and not options.names
    judge = LocalJudge()
    judge.load(lambda _: None)
    for path in [CASES / "creative-test.jsonl"] if everything else options.cases:
        measure_alone(judge, path)
    if everything or options.names:
        measure_helped(judge, bundled_deck(), options.names or "test")


if __name__ == "__main__":
    main()
