"""A snapshot's answers as rows of one matrix. It outlasts any change to their weights."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from adapters.columns import Vector
from domain.thinklink.corpus.answer_shapes import Oddities
from domain.thinklink.corpus.borrowing import thinness
from domain.thinklink.rules import Rules
from domain.words.phrases import Phrase, compact
from domain.words.symbols import differ_in_script

# Python's own objects for one text, roughly.
BYTES_A_TEXT = 500
# The numbers of answers at which the crowding discount begins, and stops growing.
_CROWDED = (40, 160)
_USUAL_WORDINGS, _BROADEST = 3, 10  # of one idea
_USUAL_LIKENESS = 0.3  # of a real answer to a prompt's other ideas


@cache
def everyday_vector(model: str) -> Vector | None:
    """The mean of many everyday answers. Only a model that was measured with one has one."""
    stored = files("seeds") / "everyday" / f"{model}.txt"
    return np.array(stored.read_text().split(), dtype=np.float32) if stored.is_file() else None


class AnswerMatrix:
    def __init__(
        self,
        model: str,
        texts: Sequence[str],
        spellings: Sequence[str],
        keys: Sequence[str],
        vectors: Vector,
        idea_ids: NDArray[np.int64],
    ) -> None:
        self.texts = texts
        self.vectors = vectors
        self.words = frozenset(" ".join(keys).split())
        self.oddities = Oddities.of(texts)
        self._keys = keys
        self.nbytes = vectors.nbytes + BYTES_A_TEXT * len(texts)
        self._by_spelling = {spelling: row for row, spelling in enumerate(spellings)}
        for row, spelling in enumerate(spellings):
            if "&" in spelling and " " not in spelling:  # "PB&J" is also typed "pbj"
                self._by_spelling.setdefault(spelling.replace("&", ""), row)
        self._by_key = {compact(key): row for row, key in enumerate(keys)}

        self._groups = np.unique(idea_ids, return_inverse=True)[1]
        sums = (vectors[self._groups == group].sum(0) for group in range(self._groups.max() + 1))
        self._group_lengths = np.sqrt([total @ total for total in sums])
        self._breadth = np.log(np.minimum(np.bincount(self._groups), _BROADEST) / _USUAL_WORDINGS)
        self._crowding = float(np.log(np.clip(len(texts), *_CROWDED) / _CROWDED[0]))
        self.thinness = thinness(len(texts), len(self._breadth))
        self._everyday = everyday_vector(model)
        self._commonness = self._commonness_of(vectors)

    def has_spelling(self, phrase: Phrase) -> bool:
        return phrase.spelling in self._by_spelling

    def row_of(self, phrase: Phrase) -> int | None:
        """The stored answer whose very text this is."""
        row = self._by_spelling.get(phrase.spelling)
        return self._by_key.get(compact(phrase.key)) if row is None else row

    def in_another_script(self, phrase: Phrase) -> list[int]:
        """The rows that it cannot match. To the model, all words of some scripts are alike."""
        if not self.oddities.has_other_script:
            return []
        return [row for row, key in enumerate(self._keys) if differ_in_script(phrase.key, key)]

    def scores(self, vector: Vector, similarities: Vector, rules: Rules) -> Vector:
        """Each answer's cosine, with corrections that the rules may each set to 0."""
        # The whole idea has a say, so that one odd phrasing cannot decide alone.
        to_ideas = np.bincount(self._groups, similarities) / self._group_lengths
        scores = similarities + rules.idea_blend * (to_ideas[self._groups] - similarities)
        # On a board of animals, any animal is near every idea without being one of them.
        if others := len(to_ideas) - 1:
            likeness = (to_ideas.sum() - to_ideas.max()) / others
            scores -= rules.subject_discount * (likeness - _USUAL_LIKENESS)
        # An idea that people put in many ways is likelier to be put in another.
        scores += rules.breadth_bonus * self._breadth[self._groups]
        # Bland words are somewhat like everything.
        scores -= rules.commonness_discount * (self._commonness + self._commonness_of(vector))
        # Each further answer is one more chance of a false match.
        scores -= rules.crowding_discount * self._crowding
        corrected: Vector = scores.astype(np.float32)
        return corrected

    def _commonness_of(self, vectors: Vector) -> Vector | float:
        """0 for an average answer, which keeps scores on the scale of cosines."""
        if self._everyday is None:
            return 0
        commonness: Vector = vectors @ self._everyday - self._everyday @ self._everyday
        return commonness
