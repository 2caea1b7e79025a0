"""What the local judge knows about a category and a word, and how it weighs that."""

from collections.abc import Callable, Sequence
from functools import cache
from importlib.resources import files

import numpy as np
import wordfreq
from cachetools import LRUCache

from adapters.columns import Vector
from adapters.embeddings.local import SentenceModel
from adapters.local_judge.entailment import Claim, Entailment
from domain.categories.judge.local.blanks import blank_in
from domain.categories.judge.local.examples import other_senses
from domain.categories.wording import nouns

WEIGHTS_FILE = "judge_weights.npy"  # in seeds/, written by scripts/judge_weights.py
HINTS = 4  # the features that follow the entailment model's states
_VECTORS_KEPT = 10_000
_SENSES = 2  # of a word, whose synonyms are compared with the category
_UNRELATED = 0.4  # the cosine below which two names say nothing of each other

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
        readings = self.entailment.read([claim_of(*question) for question in questions])
        return [
            None if reading is None else np.append(reading.states, self._hints(*question))
            for question, reading in zip(questions, readings, strict=True)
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
        if blank_in(category):
            return np.array([0, commonness, _UNRELATED, _UNRELATED], np.float32)
        senses = other_senses(category, word)
        to_word, *to_senses = self.closeness(category, [word, *(row.category for row in senses)])
        nearest = [senses[index] for index in np.argsort(to_senses)[::-1][:_SENSES]]
        synonyms = [
            other
            for row in nearest
            if row.are_synonyms
            for other in row.members
            if nouns(other).isdisjoint(nouns(word))
        ]
        to_synonyms = self.closeness(category, synonyms)
        related = (max([*each, _UNRELATED]) for each in (to_senses, to_synonyms))
        return np.array([to_word, commonness, *related], np.float32)


def claim_of(category: str, word: str) -> Claim:
    if blank := blank_in(category):
        return "Common phrase", blank.filled(word)
    return f"Category: {category}", f"Example: {word}"


@cache
def _weights() -> Vector:
    with (files("seeds") / WEIGHTS_FILE).open("rb") as file:
        weights: Vector = np.load(file)
    return weights
