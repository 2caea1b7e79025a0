"""Records the bundled rows that have been dropped or moved since a release.

python -m scripts.withdrawn_answers RELEASED_CHECKOUT seeds/withdrawn/N.csv
"""

import csv
import sys
from collections.abc import Iterable
from pathlib import Path

from domain.thinklink.seeding.files import read_seeds
from domain.thinklink.seeding.report import Report


def rows(checkout: Path) -> Iterable[tuple[str, str | None, str]]:
    prompts = read_seeds(sorted(checkout.glob("seeds/prompts/*.csv")), Report())
    return [
        (prompt.text, answer.idea, spelling)
        for prompt in prompts
        for spelling, answer in prompt.answers.items()
    ]


if __name__ == "__main__":
    released, target = map(Path, sys.argv[1:])
    kept = set(rows(Path()))
    with target.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["prompt", "idea", "answer"])
        writer.writerows(row for row in rows(released) if row not in kept)
