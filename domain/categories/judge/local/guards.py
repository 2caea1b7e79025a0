"""The guards' two questions about a text itself, each with a regression of its own."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import numpy as np

from adapters.columns import Vector
from adapters.local_judge.entailment import Claim, Entailment
from domain.categories.judge.model import BROAD_NAMES, TERMS_IN_USE

GUARD_WEIGHTS_FILE = "guard_weights.npy"  # in seeds/, written by scripts/guard_weights.py
GUARD_QUESTIONS = (BROAD_NAMES, TERMS_IN_USE)  # in the order of that file's rows


def claim_of(question: str, text: str) -> Claim:
    if question == BROAD_NAMES:
        return f"Category: {text}", "Almost anything fits."
    return text, "This is a common term."


def answer_guard(entailment: Entailment, question: str, texts: Sequence[str]) -> list[bool]:
    weights = _weights()[GUARD_QUESTIONS.index(question)]
    return [
        reading is not None and bool(reading.states @ weights[:-1] + weights[-1] > 0)
        for reading in entailment.read([claim_of(question, text) for text in texts])
    ]


@cache
def _weights() -> Vector:
    with (files("seeds") / GUARD_WEIGHTS_FILE).open("rb") as file:
        weights: Vector = np.load(file)
    return weights
