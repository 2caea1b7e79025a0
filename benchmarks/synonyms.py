"""How well the configured chat model groups Sync Think's leftover words.

    THINKLINK_JUDGE=ollama python -m benchmarks.synonyms [CASES]

Each line of the model-written cases is one level, with its words grouped by meaning.
"""

import asyncio
import json
import os
import sys
import time
from collections.abc import Iterable
from contextlib import aclosing
from itertools import combinations
from pathlib import Path
from statistics import median
from typing import Any

from adapters.chat import open_chat
from adapters.errors import ProviderError
from adapters.settings import Settings, from_environment
from domain.sync_think.judge import SynonymJudge

CASES = Path(__file__).parent / "cases" / "synonyms-test.jsonl"
SECONDS = 600  # far more than a level has, so that a slow model is measured too


def pairs(groups: Iterable[Iterable[str]]) -> set[tuple[str, str]]:
    return {pair for group in groups for pair in combinations(sorted(group), 2)}


async def measure(levels: list[dict[str, Any]]) -> None:
    chat = open_chat(from_environment(Settings, os.environ), os.environ)
    if chat is None:
        sys.exit("Set THINKLINK_JUDGE to ollama or openai.")
    right = failed = found = alike = joined = apart = 0
    seconds = []
    async with aclosing(chat):
        judge = SynonymJudge(chat)
        for level in levels:
            words = [word for group in level["meanings"] for word in group]
            wanted, told, began = pairs(level["meanings"]), pairs([]), time.perf_counter()
            try:
                told = pairs(await judge.group(level["language"], words, SECONDS))
                right += told == wanted
            except ProviderError as error:
                failed += 1
                print(f"{words}: {error}")
            seconds.append(time.perf_counter() - began)
            found, alike = found + len(told & wanted), alike + len(wanted)
            joined, apart = joined + len(told - wanted), apart + len(pairs([words]) - wanted)
            if told != wanted:
                print(f"Missed {sorted(wanted - told)}, wrongly joined {sorted(told - wanted)}")
    print(f"{chat.model}: {right} of {len(levels)} levels right, and {failed} failed")
    print(f"{found} of {alike} synonym pairs found, and {joined} of {apart} other pairs joined")
    print(f"A level takes {median(seconds):.1f} s at the median")


if __name__ == "__main__":
    lines = (Path(sys.argv[1]) if sys.argv[1:] else CASES).read_text(encoding="utf-8").splitlines()
    asyncio.run(measure(list(map(json.loads, lines))))
