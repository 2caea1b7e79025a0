"""What the local judge knows about a category and a word, and how it weighs that."""

from collections.abc import Callable, Sequence
from functools import cache
from importlib.resources import files

import numpy as np
import wordfreq
from cachetools import LRUCache

from adapters.columns import Vector
from adapters.embeddings.local import SentenceModel
from adapters.local_judge.entailment import Entailment

WEIGHTS_FILE = "judge_weights.npy"  # in seeds/, written by scripts/judge_weights.py
_VECTORS_KEPT = 10_000

Question = tuple[str, str]  # a category and a word


class Evidence:
    def __init__(self, progress: Callable[[float], None]) -> None:
        self.entailment = Entailment(progress)
        self._sentences = SentenceModel(None)
        self._vectors = LRUCache[str, Vector](_VECTORS_KEPT)

    def closeness(self, text: str, others: Sequence[str]) -> Vector:
        wanted = dict.fromkeys([text, *others])
        vectors = {each: self._vectors[each] for each in wanted if each in self._vectors}
        if new := [each for each in wanted if each not in vectors]:
            vectors.update(zip(new, self._sentences.embed(new), strict=True))
            self._vectors.update(vectors)
        return np.array([vectors[other] @ vectors[text] for other in others])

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
        return np.array([*self.closeness(category, [word]), commonness], np.float32)


@cache
def _weights() -> Vector:
    with (files("seeds") / WEIGHTS_FILE).open("rb") as file:
        weights: Vector = np.load(file)
    return weights
