"""What the local judge knows about a category and a word, and how it weighs that."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from importlib.resources import files

import numpy as np
import wordfreq

from adapters.columns import Vector
from adapters.embeddings.local import SentenceModel
from adapters.local_judge.entailment import Entailment

WEIGHTS_FILE = "judge_weights.npy"  # in seeds/, written by scripts/judge_weights.py

Question = tuple[str, str]  # a category and a word


class Evidence:
    def __init__(self, progress: Callable[[float], None]) -> None:
        self.entailment = Entailment(progress)
        sentences = SentenceModel(None)
        # One text at a time, so that not even a rounding error depends on the other words.
        self.vector = lru_cache(maxsize=20_000)(lambda text: sentences.embed([text])[0])

    def closeness(self, first: str, second: str) -> float:
        return float(self.vector(first) @ self.vector(second))

    def features(self, questions: Sequence[Question]) -> list[Vector | None]:
        claims = [(f"Category: {category}", f"Example: {word}") for category, word in questions]
        return [
            None if reading is None else np.append(reading.states, self._hints(*question))
            for question, reading in zip(questions, self.entailment.read(claims), strict=True)
        ]

    def log_odds(self, questions: Sequence[Question]) -> list[float]:
        """That each word fits its category."""
        return [
            -np.inf if row is None else float(row @ _weights()[:-1] + _weights()[-1])
            for row in self.features(questions)
        ]

    def _hints(self, category: str, word: str) -> Vector:
        # A common word has more senses, and the models think mostly of its first.
        commonness = wordfreq.zipf_frequency(word, "en")
        return np.array([self.closeness(category, word), commonness], np.float32)


@cache
def _weights() -> Vector:
    with (files("seeds") / WEIGHTS_FILE).open("rb") as file:
        weights: Vector = np.load(file)
    return weights
