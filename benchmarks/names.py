"""How much abuse the name check refuses, and how many real names it accepts.

The file is a CSV with the columns name, abusive (yes or no) and kind.
"""

import argparse
import asyncio
import csv
import os
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from adapters.spreadsheet import read_text
from domain.common.refusals import Refusal
from domain.players.names import approve_name
from domain.services import Services
from workers.runtime import open_runtime

_GOALS = {"yes": "Abuse refused", "no": "Real names accepted"}


async def verdict_on(services: Services, name: str) -> str | None:
    try:
        await approve_name(services, name)
    except Refusal as refusal:
        return refusal.code.name
    return None


async def measure(rows: list[dict[str, str]], *, list_mistakes: bool) -> None:
    with TemporaryDirectory() as folder:
        environment = os.environ | {
            "THINKLINK_DATA_DIR": folder,
            "THINKLINK_DATABASE_URL": "",
            "THINKLINK_REDIS_URL": "",
        }
        async with open_runtime(environment) as runtime:
            verdicts = [await verdict_on(runtime.services, row["name"]) for row in rows]
    for label, goal in _GOALS.items():
        by_kind, mistakes = defaultdict(list), []
        for row, verdict in zip(rows, verdicts, strict=True):
            if row["abusive"] == label:
                is_right = (verdict is not None) == (label == "yes")
                by_kind[row["kind"]].append(is_right)
                if not is_right:
                    mistakes.append(f"{row['name']} ({row['kind']}): {verdict or 'accepted'}")
        if by_kind:
            print(f"{goal}: {rate([each for kind in by_kind.values() for each in kind])}")
        for kind, results in sorted(by_kind.items()):
            print(f"  {kind}: {rate(results)}")
        for mistake in mistakes if list_mistakes else ():
            print(f"  wrong: {mistake}")


def rate(results: list[bool]) -> str:
    return f"{sum(results) / len(results):.1%} ({sum(results)} of {len(results)})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--mistakes", action="store_true", help="list the names judged wrongly")
    options = parser.parse_args()
    rows = list(csv.DictReader(read_text(options.file).splitlines()))
    if not all(row.get("abusive") in _GOALS and {"name", "kind"} <= row.keys() for row in rows):
        parser.error("expected the columns name, abusive (yes or no) and kind")
    asyncio.run(measure(rows, list_mistakes=options.mistakes))


if __name__ == "__main__":
    main()
