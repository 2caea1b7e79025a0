"""Versions that follow the local judge's files, so that no stored answer outlives a refit."""

from collections.abc import Iterable
from functools import cache
from hashlib import sha256
from importlib.resources import files

VERDICT_SOURCES = "blanks.py", "classifier.py", "evidence.py", "examples.py", "guards.py"
VERDICT_SEEDS = "judge_weights.npy", "guard_weights.npy", "judge_examples.csv", "compounds.txt"


@cache
def verdicts_version() -> str:
    return version_of(VERDICT_SOURCES, VERDICT_SEEDS)


def version_of(sources: Iterable[str], seeds: Iterable[str]) -> str:
    paths = (*map(files(__package__).joinpath, sources), *map(files("seeds").joinpath, seeds))
    return sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:12]
