"""The guards' questions about a text itself. The two fixed ones each have a regression."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import numpy as np

from adapters.columns import Vector
from adapters.local_judge.entailment import Claim, Entailment
from domain.categories.judge.model import BROAD_NAMES, OTHER_NAMES, TERMS_IN_USE

GUARD_WEIGHTS_FILE = "guard_weights.npy"  # in seeds/, written by scripts/guard_weights.py
GUARD_QUESTIONS = (BROAD_NAMES, TERMS_IN_USE)  # in the order of that file's rows
_IMPLIES, _SYNONYM = -0.7, 1.15  # log-odds, chosen on benchmarks/cases/hidden-dev.csv


def is_guard_question(category: str) -> bool:
    return category in GUARD_QUESTIONS or category.startswith(OTHER_NAMES)


def claim_of(question: str, text: str) -> Claim:
    if question == BROAD_NAMES:
        return f"Category: {text}", "Almost anything fits."
    return text, "This is a common term."


def answer_guard(entailment: Entailment, question: str, texts: Sequence[str]) -> list[bool]:
    if question.startswith(OTHER_NAMES):
        return [_renames(entailment, text, question.removeprefix(OTHER_NAMES)) for text in texts]
    weights = _weights()[GUARD_QUESTIONS.index(question)]
    return [
        reading is not None and bool(reading.states @ weights[:-1] + weights[-1] > 0)
        for reading in entailment.read([claim_of(question, text) for text in texts])
    ]


def _renames(entailment: Entailment, name: str, category: str) -> bool:
    """A narrower name passes too, which the caller tells by the words that do not fit it."""
    implies, synonym = entailment.log_odds(
        [
            (f"These are {name}.", f"These are {category}."),
            (f"Category: {category}", f"Synonym: {name}"),
        ]
    )
    return implies > _IMPLIES or synonym > _SYNONYM


@cache
def _weights() -> Vector:
    with (files("seeds") / GUARD_WEIGHTS_FILE).open("rb") as file:
        weights: Vector = np.load(file)
    return weights
