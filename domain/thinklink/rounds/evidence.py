"""How a guess compares with the stored answers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from adapters.columns import Vector
from domain.thinklink.corpus.matrix import AnswerMatrix
from domain.thinklink.corpus.snapshots import Snapshot
from domain.thinklink.rounds.round import Match
from domain.thinklink.rules import Rules
from domain.words.phrases import Phrase, base_form, compact, tidy
from domain.words.stance import (
    Stance,
    affirmed,
    are_contrary,
    asks_for_a_problem,
    complains_of,
    is_absence_of,
    is_negated,
    stance,
)

_ANSWERS_READ = 12  # the nearest, whose words are compared with the guess's
# What the words add to a score. The model underrates synonyms, and overrates a shared word.
_ADJUSTMENTS = {Stance.SAME: 0.3, Stance.INCLUDES: 0.2, Stance.OVERLAPS: -0.12}
_BORROWED = 0.3
_CONTRADICTED = -1
_NEARLY_NEAREST = 0.1


@dataclass(frozen=True)
class Meaning:
    """What the providers say of a text that is not a stored answer."""

    vector: Vector | None  # None for an abusive text, which is never embedded
    affirmed: Vector | None = None  # for a negated text, the vector without the negation

    @staticmethod
    def texts(phrase: Phrase) -> list[str]:
        """Those to embed, in the order of the fields."""
        return list(filter(None, [phrase.key, affirmed(phrase)]))


@dataclass(frozen=True)
class Evidence:
    """Stored text seldom needs the product of vectors at all."""

    snapshot: Snapshot
    answers: AnswerMatrix
    rules: Rules
    prompt: str
    phrase: Phrase
    vector: Vector
    affirmed: Vector | None
    stored_row: int | None

    @property
    def is_stored_text(self) -> bool:
        return self.stored_row is not None

    @property
    def is_ruled_a_miss(self) -> bool:
        misses = self.snapshot.misses
        return bool(misses) and not self.is_stored_text and compact(self.phrase.key) in misses

    @cached_property
    def borrowers(self) -> Sequence[int]:
        """The ideas that have borrowed this wording from the bundled prompts."""
        borrowed = self.snapshot.borrowed if self.rules.borrow_wordings else {}
        return borrowed.get(base_form(self.phrase.text), ()) if borrowed else ()

    @cached_property
    def similarities(self) -> Vector:
        return self.answers.vectors @ self.vector

    @cached_property
    def nearness(self) -> Vector:
        """The scores by the model alone."""
        scores = self.answers.scores(self.vector, self.similarities, self.rules)
        if unreadable := self.answers.in_another_script(self.phrase):
            scores[unreadable] = _CONTRADICTED
        return scores

    @cached_property
    def scores(self) -> Vector:
        if self.is_ruled_a_miss:
            return np.full_like(self.nearness, _CONTRADICTED)
        if self.is_stored_text:
            return self.nearness
        scores = self.nearness.copy()
        if self.borrowers:
            scores[np.isin(self.snapshot.idea_ids, self.borrowers)] += _BORROWED
        if not self.rules.contradictions_miss:
            return scores
        for row, found in self._stances.items():
            scores[row] += _ADJUSTMENTS.get(found, 0)
        if self.contradicted is not None:
            # The next nearest answer is most likely a synonym of the one that it contradicts.
            allies = list(filter(self._is_ally, self._stances))
            others = np.isin(np.arange(len(scores)), allies, invert=True)
            # Where the model decided and not the words, doubt costs a close call at most.
            is_doubtful = stance(self.phrase, self._answer(self.contradicted)) is Stance.MAY_DENY
            most = self.rules.close_threshold + 0.01 if is_doubtful else _CONTRADICTED
            scores[others] = np.minimum(scores[others], most)
        return scores

    @cached_property
    def contradicted(self) -> int | None:
        """The row of the answer that it would have matched, but says the contrary of."""
        ideas, (best, *_) = self.snapshot.idea_ids, self._stances
        # An idea has many wordings, and "won't pay bills" belongs with both "no rent" and "bills".
        agrees = is_negated(self.phrase) and (
            is_negated(self._answer(best)) or self._is_complaint(best)
        )
        if self._stances[best] is Stance.SAME or (
            agrees and self._stances[best] is not Stance.CONTRADICTS
        ):
            return None
        is_rival = (ideas == ideas[best]) & (self.nearness >= self.nearness[best] - _NEARLY_NEAREST)
        against = (row for row, each in self._stances.items() if each is Stance.CONTRADICTS)
        return next((row for row in against if is_rival[row]), None)

    def _is_ally(self, row: int) -> bool:
        """Whether the answer is on the guess's side of the one that it contradicts."""
        found, other = self._stances[row], self.contradicted
        if other is None or found not in {Stance.UNKNOWN, Stance.OVERLAPS}:
            return found is not Stance.CONTRADICTS
        # "No battery" denies "battery", but is the idea that also has "dead battery".
        ideas = self.snapshot.idea_ids
        if is_absence_of(self.phrase, self._answer(row)) and ideas[row] == ideas[other]:
            return True
        return are_contrary(self._answer(row), self._answer(other))

    def _answer(self, row: int) -> Phrase:
        return tidy(self.answers.texts[row])

    @cached_property
    def _stances(self) -> dict[int, Stance]:
        """Nearest first."""
        rows = (-self.nearness).argsort()[:_ANSWERS_READ].tolist()
        return {row: self._stance(row) for row in rows}

    def _stance(self, row: int) -> Stance:
        found = stance(self.phrase, self._answer(row))
        if found is not Stance.SAME and self._is_complaint(row):
            return Stance.UNKNOWN
        if found is not Stance.MAY_DENY:
            return found
        # "Cash" is nearer to "money" than to "no money", and "broke" is not.
        if (
            self.affirmed is None
            or self.answers.vectors[row] @ self.affirmed > self.similarities[row]
        ):
            return Stance.CONTRADICTS
        return Stance.UNKNOWN

    def _is_complaint(self, row: int) -> bool:
        return complains_of(self.phrase, self._answer(row)) and asks_for_a_problem(self.prompt)

    @cached_property
    def nearest(self) -> Match:
        row = int(self.scores.argmax()) if self.stored_row is None else self.stored_row
        answer_id, idea_id = self.snapshot.answer_ids[row], self.snapshot.idea_ids[row]
        return Match(int(answer_id), int(idea_id), self.answers.texts[row])

    @property
    def shown_match(self) -> Match:
        """The nearest answer, in the idea's best wording among those that players may see."""
        snapshot, match = self.snapshot, self.nearest
        if snapshot.is_shown[snapshot.answer_ids.searchsorted(match.answer_id)]:
            return match
        rows = (snapshot.is_shown & (snapshot.idea_ids == match.idea_id)).nonzero()[0]
        texts = self.answers.texts
        return replace(match, text=texts[rows[self.scores[rows].argmax()]] if len(rows) else None)

    @cached_property
    def score(self) -> float:
        return 1 if self.is_stored_text else float(self.scores.max())

    @property
    def close_threshold(self) -> float:
        """With few wordings to be near, a right guess scores lower, and so does a wrong one."""
        return self.rules.close_threshold - self.rules.thin_board_margin * self.answers.thinness

    def ideas_above(self, threshold: float) -> list[int]:
        ideas: list[int] = self.snapshot.idea_ids[self.scores > threshold].tolist()
        return ideas
