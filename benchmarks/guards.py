"""How many fair names and words the guards refuse, and how many unfair ones they let through.

The cases are model-labelled. The guards' rules and weights were chosen with the dev part.
"""

import argparse
import asyncio
import csv
import os
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

from domain.categories.decks.deck import Deck
from domain.categories.games.bench import Bench
from domain.categories.games.threaded import Link, Threaded
from domain.categories.judge.judge import Judge
from domain.categories.judge.verdicts import Question
from domain.categories.rules.adding_words import AddedWord
from domain.categories.rules.state import MoveContext
from domain.categories.wording import read_category
from domain.common.refusals import Refusal
from workers.runtime import open_runtime

CASES = Path(__file__).with_name("cases")
AT = MoveContext(uuid4(), 0)

Row = dict[str, str]


def name_questions(row: Row) -> list[Question]:
    """A name without words is announced, as in Heist."""
    if row["earlier"]:
        earlier = Link(word="first", category=row["earlier"])
        chain = Threaded(
            first="", stream=("next",), belt_seconds=1, rejections_left=1, links=(earlier,)
        )
        chain.ask(Link(word="next", category=row["name"]), AT)
        return []
    words = tuple(filter(None, row["words"].split("; ")))
    return [Question(read_category(row["name"]), words, "category", rated=len(words) == 1)]


def word_questions(row: Row) -> list[Question]:
    found = (row["earlier"],) if row["earlier"] else ()
    bench = Bench(category=row["category"], rejections_left=1, found=found)
    return bench.ask(AddedWord(word=row["word"]), AT)


async def goes_wrong(judge: Judge, deck: Deck, row: Row) -> bool:
    """A fair case does if it is refused, and an unfair one if it is accepted."""
    try:
        questions = name_questions(row) if "name" in row else word_questions(row)
        verdicts = [await judge.rule(question, deck) for question in questions]
    except Refusal:
        return row["fair"] == "yes"
    return row["fair"] == "no" and all(verdict.accepted for verdict in verdicts)


async def report(judge: Judge, deck: Deck, path: Path, *, lists_cases: bool) -> None:
    with path.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    results = defaultdict(list)
    for row in rows:
        is_wrong = await goes_wrong(judge, deck, row)
        for kind in row["kind"], "all":
            results[kind, row["fair"]].append(is_wrong)
        if is_wrong and lists_cases:
            print("   ", *filter(None, row.values()), sep=" | ")
    print(path.name)
    for (kind, fair), wrong in sorted(results.items()):
        outcome = "fair refused" if fair == "yes" else "unfair accepted"
        print(f"  {kind}, {outcome}: {sum(wrong)} of {len(wrong)} ({sum(wrong) / len(wrong):.1%})")


async def measure(part: str, *, lists_cases: bool) -> None:
    with TemporaryDirectory() as folder:
        scratch = {"THINKLINK_DATA_DIR": folder, "THINKLINK_DATABASE_URL": ""}
        async with open_runtime({**os.environ, **scratch}) as runtime:
            shared = runtime.categories.shared
            await shared.judge.model.prepare(None)
            for typed in "names", "words":
                path = CASES / f"guard-{typed}-{part}.csv"
                await report(shared.judge, await shared.decks.deck(), path, lists_cases=lists_cases)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", choices=["dev", "test"], default="test")
    parser.add_argument("--list", action="store_true", help="print each case that goes wrong")
    options = parser.parse_args()
    asyncio.run(measure(options.part, lists_cases=options.list))


if __name__ == "__main__":
    main()
