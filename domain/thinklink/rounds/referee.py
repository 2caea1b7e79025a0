"""Decides a guess: a refusal, or an outcome."""

from collections.abc import Callable, Collection
from contextlib import suppress
from datetime import datetime
from functools import cached_property

from adapters.columns import Vector
from domain.common.refusals import Code, Refusal
from domain.thinklink.corpus.matrix import AnswerMatrix
from domain.thinklink.corpus.snapshots import Snapshot
from domain.thinklink.rounds.evidence import Evidence, Meaning
from domain.thinklink.rounds.round import Board, Guess, Match, Outcome, Round
from domain.words.dictionary import Dictionary
from domain.words.phrases import Phrase, read_phrase, straighten, tidy
from domain.words.stance import are_contrary
from domain.words.symbols import has_other_script, has_topic
from domain.words.typos import correct_typos


class Referee:
    def __init__(self, round_: Round, snapshot: Snapshot, answers: AnswerMatrix) -> None:
        self.checks_topic = True
        self.round = round_
        self.rules = round_.rules
        self.snapshot = snapshot
        self.answers = answers

    @cached_property
    def board(self) -> Board:
        return Board(self.snapshot, self.rules)

    @property
    def _binding(self) -> list[Guess]:
        """A close call blocks only its own text, so that the player can put it another way."""
        return [guess for guess in self.round.guesses if guess.outcome is not Outcome.CLOSE]

    def read(
        self, text: str, dictionary: Dictionary, pack_words: Callable[[], Collection[str]] = tuple
    ) -> Phrase:
        """The checks that need no provider. `pack_words` is called only for an unknown word."""
        phrase = read_phrase(text, self.answers.oddities.widen(self.rules.shape))
        # Not any way of writing a stored answer, or "umb rella" would try it at no risk.
        if not self.answers.has_spelling(phrase):
            unknown = dictionary.unknown_words(phrase, self.answers.words)
            pack = pack_words() if unknown and self.rules.know_pack_words else ()
            if self.rules.correct_typos and (unknown or has_other_script(phrase.text)):
                phrase = correct_typos(phrase, dictionary, self.answers.words, pack)
            elif unknown := [word for word in unknown if word.replace("'", "") not in pack]:
                raise dictionary.refusal(unknown[0], pack=pack)
        if self.rules.refuse_every_repeat:
            self._check_words_are_new(phrase)
        return phrase

    def read_if_plain(self, text: str, dictionary: Dictionary) -> Phrase | None:
        """What `read` gives, or None if that has anything to refuse or to correct."""
        with suppress(Refusal):
            phrase = read_phrase(text, self.answers.oddities.widen(self.rules.shape))
            if self.answers.has_spelling(phrase) or not (
                has_other_script(phrase.text)
                or dictionary.unknown_words(phrase, self.answers.words)
            ):
                if self.rules.refuse_every_repeat:
                    self._check_words_are_new(phrase)
                return phrase
        return None

    def needs_meaning(self, phrase: Phrase) -> bool:
        return self.answers.row_of(phrase) is None

    def weigh(self, phrase: Phrase, meaning: Meaning | None) -> Evidence:
        row = self.answers.row_of(phrase)
        vector = meaning.vector if meaning and row is None else self.answers.vectors[row]
        if vector is None:
            raise Refusal(Code.MODERATED, "Keep it friendly.", field="text")
        affirmed = meaning.affirmed if meaning else None
        return Evidence(
            self.snapshot,
            self.answers,
            self.rules,
            self.round.prompt.text,
            phrase,
            vector,
            affirmed,
            row,
        )

    def decide(
        self,
        typed: str,
        phrase: Phrase,
        meaning: Meaning | None,
        now: datetime,
        key: str | None = None,
    ) -> Guess:
        """`phrase` is what `read` made of the typed text."""
        evidence = self.weigh(phrase, meaning)
        vector = evidence.vector
        matches = evidence.is_stored_text or evidence.score > self.rules.match_threshold
        match = evidence.shown_match if matches else None
        credited = self._credited(match, evidence)
        new = frozenset(idea for idea in credited - self.round.found if idea in self.board)

        if self._returns_to_an_idea(evidence):
            self._check_words_are_new(phrase)
        if self.rules.topic_check_on_matches or not (match or self._is_related(evidence)):
            self._check_topic(phrase, vector)
        # The corpus holds "room" and "bedroom" apart, however alike the model finds them.
        if self.rules.refuse_every_repeat or not new:
            self._check_meaning_is_new(phrase, vector)

        text = straighten(typed)
        return Guess(
            text=text,
            read_as=None if phrase.text == text else phrase.text,
            outcome=self._outcome(new, credited, evidence),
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

    def _outcome(
        self, new: frozenset[int], credited: frozenset[int], evidence: Evidence
    ) -> Outcome:
        if new:
            return Outcome.HIT
        if credited:
            return Outcome.ALREADY_FOUND if credited & self.round.found else Outcome.OFF_BOARD
        if evidence.score >= evidence.close_threshold and self.round.close_calls_left > 0:
            return Outcome.CLOSE
        return Outcome.STRIKE

    def _returns_to_an_idea(self, evidence: Evidence) -> bool:
        """Not only as its best match, or "keys umbrella" would try "umbrella" at no risk."""
        reached = {guess.match.idea_id for guess in self.round.guesses if guess.match}
        if evidence.is_stored_text or evidence.similarities.max() >= self.rules.duplicate_threshold:
            return evidence.nearest.idea_id in reached
        if evidence.nearest.idea_id not in reached and evidence.score > self.rules.match_threshold:
            # "Hand in your work" needs its "hand" for "hand in papers", and so shields nothing.
            used = {lemma for earlier in self._binding for lemma in earlier.phrase.significant}
            repeated = evidence.phrase.significant.keys() & used
            if repeated <= tidy(evidence.nearest.text or "").significant.keys():
                return False
        return not reached.isdisjoint(evidence.ideas_above(self.rules.match_threshold))

    def _is_related(self, evidence: Evidence) -> bool:
        """The model can find a fair answer unlike the prompt, but not unlike its answers too."""
        return bool(evidence.similarities.max() >= self.rules.related_threshold)

    def _check_words_are_new(self, phrase: Phrase) -> None:
        for earlier in self._binding:
            for lemma in earlier.phrase.significant:
                if word := phrase.significant.get(lemma):
                    raise Refusal(
                        Code.REPEATED_WORD,
                        'You have used "{word}" already. Try another idea.',
                        field="text",
                        word=word,
                    )

    def _check_topic(self, phrase: Phrase, vector: Vector) -> None:
        if self.rules.tidy_punctuation and not has_topic(phrase, self.round.prompt.text):
            return
        if self.checks_topic and self.snapshot.prompt_vector @ vector < self.rules.topic_threshold:
            raise Refusal(Code.OFF_TOPIC, "That does not seem to answer the prompt.", field="text")

    def _check_meaning_is_new(self, phrase: Phrase, vector: Vector) -> None:
        for earlier in self.round.guesses:
            if earlier.phrase.key == phrase.key or (
                earlier.outcome is not Outcome.CLOSE
                and self._vector_of(earlier) @ vector >= self.rules.self_similarity_threshold
                and not self._contradicts(phrase, earlier)
            ):
                raise Refusal(
                    Code.TOO_SIMILAR,
                    'That is too like "{earlier}". Try another idea.',
                    field="text",
                    earlier=earlier.text,
                )

    def _contradicts(self, phrase: Phrase, earlier: Guess) -> bool:
        """Then it is another guess, or after "six" a player could try every number at no risk."""
        return self.rules.contradictions_miss and are_contrary(phrase, earlier.phrase)

    def _vector_of(self, guess: Guess) -> Vector:
        if guess.vector is not None:
            return guess.vector
        stored: Vector = self.answers.vectors[self.answers.row_of(guess.phrase)]
        return stored
