"""Decides a guess: a refusal, or an outcome."""

from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from adapters.columns import Vector
from domain.common.refusals import Code, Refusal
from domain.thinklink.corpus.matrix import AnswerMatrix
from domain.thinklink.corpus.snapshots import Snapshot
from domain.thinklink.rounds.round import Board, Guess, Match, Outcome, Round
from domain.words.dictionary import Dictionary
from domain.words.phrases import Phrase, read_phrase, tidy


@dataclass(frozen=True)
class Meaning:
    """What the providers say of a text that is not a stored answer."""

    vector: Vector | None  # None for an abusive text, which is never embedded


@dataclass(frozen=True)
class Evidence:
    """How a text compares with the stored answers. Stored text seldom needs the product at all."""

    referee: "Referee"
    vector: Vector
    stored_row: int | None

    @property
    def is_stored_text(self) -> bool:
        return self.stored_row is not None

    @cached_property
    def similarities(self) -> Vector:
        return self.referee.answers.vectors @ self.vector

    @cached_property
    def scores(self) -> Vector:
        return self.referee.answers.scores(self.vector, self.similarities, self.referee.rules)

    @cached_property
    def nearest(self) -> Match:
        row = int(self.scores.argmax()) if self.stored_row is None else self.stored_row
        snapshot, texts = self.referee.snapshot, self.referee.answers.texts
        return Match(int(snapshot.answer_ids[row]), int(snapshot.idea_ids[row]), texts[row])

    @property
    def shown_match(self) -> Match:
        """The nearest answer, in the idea's best wording among those that players may see."""
        snapshot, match = self.referee.snapshot, self.nearest
        if snapshot.is_shown[snapshot.answer_ids.searchsorted(match.answer_id)]:
            return match
        rows = (snapshot.is_shown & (snapshot.idea_ids == match.idea_id)).nonzero()[0]
        texts = self.referee.answers.texts
        return replace(match, text=texts[rows[self.scores[rows].argmax()]] if len(rows) else None)

    @property
    def score(self) -> float:
        return 1 if self.is_stored_text else float(self.scores.max())

    def ideas_above(self, threshold: float) -> list[int]:
        ideas: list[int] = self.referee.snapshot.idea_ids[self.scores > threshold].tolist()
        return ideas


class Referee:
    def __init__(self, round_: Round, snapshot: Snapshot, answers: AnswerMatrix) -> None:
        self.round = round_
        self.rules = round_.rules
        self.snapshot = snapshot
        self.answers = answers
        self.board = Board(snapshot, round_.rules)
        # A close call blocks only its own text, so that the player can put it another way.
        self._binding = [guess for guess in round_.guesses if guess.outcome is not Outcome.CLOSE]

    def read(self, text: str, dictionary: Dictionary) -> Phrase:
        """The checks that need no provider."""
        phrase = read_phrase(text, self.rules.shape)
        if self.answers.row_of(phrase) is None:
            dictionary.check(phrase, also_known=self.answers.words)
        if self.rules.refuse_every_repeat:
            self._check_words_are_new(phrase)
        return phrase

    def needs_meaning(self, phrase: Phrase) -> bool:
        return self.answers.row_of(phrase) is None

    def weigh(self, phrase: Phrase, meaning: Meaning | None) -> Evidence:
        row = self.answers.row_of(phrase)
        vector = meaning.vector if meaning and row is None else self.answers.vectors[row]
        if vector is None:
            raise _refusal(Code.MODERATED, "Keep it friendly.")
        return Evidence(self, vector, row)

    def decide(
        self, phrase: Phrase, meaning: Meaning | None, now: datetime, key: str | None = None
    ) -> Guess:
        evidence = self.weigh(phrase, meaning)
        vector = evidence.vector
        matches = evidence.is_stored_text or evidence.score > self.rules.match_threshold
        match = evidence.shown_match if matches else None
        credited = self._credited(match, evidence)
        new = frozenset(idea for idea in credited - self.round.found if idea in self.board)

        if self._returns_to_an_idea(evidence):
            self._check_words_are_new(phrase)
        if match is None or self.rules.topic_check_on_matches:
            self._check_topic(vector)
        # The corpus holds "room" and "bedroom" apart, however alike the model finds them.
        if self.rules.refuse_every_repeat or not (new and evidence.is_stored_text):
            self._check_meaning_is_new(phrase, vector)

        return Guess(
            text=phrase.text,
            outcome=self._outcome(new, credited, evidence.score),
            match=match,
            found=self.board.reveal(only=new),
            coverage=self.board.coverage(self.round.found | new),
            made_at=now,
            idempotency_key=key,
            vector=None if evidence.is_stored_text else vector,
        )

    def _credited(self, match: Match | None, evidence: Evidence) -> frozenset[int]:
        if match is None:
            return frozenset()
        if not self.rules.credit_every_idea:
            return frozenset({match.idea_id})
        return frozenset({match.idea_id, *evidence.ideas_above(self.rules.match_threshold)})

    def _outcome(self, new: frozenset[int], credited: frozenset[int], score: float) -> Outcome:
        if new:
            return Outcome.HIT
        if credited:
            return Outcome.ALREADY_FOUND if credited & self.round.found else Outcome.OFF_BOARD
        if score >= self.rules.close_threshold and self.round.close_calls_left > 0:
            return Outcome.CLOSE
        return Outcome.STRIKE

    def _returns_to_an_idea(self, evidence: Evidence) -> bool:
        """Not only as its best match, or "keys umbrella" would try "umbrella" at no risk."""
        reached = {guess.match.idea_id for guess in self.round.guesses if guess.match}
        if evidence.is_stored_text or evidence.similarities.max() >= self.rules.duplicate_threshold:
            return evidence.nearest.idea_id in reached
        return not reached.isdisjoint(evidence.ideas_above(self.rules.match_threshold))

    def _check_words_are_new(self, phrase: Phrase) -> None:
        for earlier in self._binding:
            for lemma in tidy(earlier.text).significant:
                if word := phrase.significant.get(lemma):
                    raise _refusal(
                        Code.REPEATED_WORD, f'You have used "{word}" already. Try another idea.'
                    )

    def _check_topic(self, vector: Vector) -> None:
        if self.snapshot.prompt_vector @ vector < self.rules.topic_threshold:
            raise _refusal(Code.OFF_TOPIC, "That does not seem to answer the prompt.")

    def _check_meaning_is_new(self, phrase: Phrase, vector: Vector) -> None:
        for earlier in self.round.guesses:
            if tidy(earlier.text).key == phrase.key or (
                earlier.outcome is not Outcome.CLOSE
                and self._vector_of(earlier) @ vector >= self.rules.self_similarity_threshold
            ):
                raise _refusal(
                    Code.TOO_SIMILAR, f'That is too like "{earlier.text}". Try another idea.'
                )

    def _vector_of(self, guess: Guess) -> Vector:
        if guess.vector is not None:
            return guess.vector
        stored: Vector = self.answers.vectors[self.answers.row_of(tidy(guess.text))]
        return stored


def _refusal(code: Code, message: str) -> Refusal:
    return Refusal(code, message, field="text")
