"""Whether words fit a category, by an entailment model with a sentence model's help."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from adapters.local_judge.files import REPOSITORY
from domain.categories.decks.deck import Category, Deck
from domain.categories.judge.local.blanks import blank_in
from domain.categories.judge.local.evidence import Evidence
from domain.categories.judge.local.examples import is_listed
from domain.categories.judge.local.guards import answer_guard, is_guard_question
from domain.categories.judge.local.tightness import estimate_tightness
from domain.categories.judge.local.versions import verdicts_version
from domain.categories.judge.verdicts import Fit

_FITS = 0.25  # log-odds. Above 0, since a false accept is the worse mistake.
_UNSURE = -3  # log-odds. Of the right words in unseen puzzle groups, about 2 % fall below it.
_RELATED = 0.4  # the cosine below which two names are not worth the entailment model's time
_MOST_HOMES = 2
_INCLUDED = 2  # the sum of two log-odds


class Classifier:
    model = REPOSITORY
    version = verdicts_version()

    def load(self, progress: Callable[[float], None]) -> None:
        self._evidence = Evidence(progress)
        self._includes = lru_cache(maxsize=1000)(self._judge_inclusion)
        progress(1)

    def fits(self, category: str, words: Sequence[str]) -> list[Fit]:
        if is_guard_question(category):
            return list(map(Fit.of, answer_guard(self._evidence.entailment, category, words)))
        blank = blank_in(category)
        unlisted = [
            word
            for word in words
            if not (is_listed(category, word) or (blank and blank.is_compound(word)))
        ]
        all_odds = self._evidence.log_odds([(category, word) for word in unlisted])
        judged = {
            word: Fit.YES if odds > _FITS else Fit.UNSURE if odds > _UNSURE else Fit.NO
            for word, odds in zip(unlisted, all_odds, strict=True)
        }
        return [judged.get(word, Fit.YES) for word in words]

    def vouches(self, deck: Deck, category: str, words: Sequence[str]) -> list[bool]:
        """Whether each word is in a deck category that this one renames, or wholly includes."""
        if blank_in(category):
            return [False] * len(words)
        return [
            any(
                self._includes(category, home.name)
                for home in self._related(category, deck.categories_of(word))
            )
            for word in words
        ]

    def tightness(self, category: str) -> int:
        return estimate_tightness(self._evidence.entailment, category)

    def _related(self, category: str, homes: Sequence[Category]) -> list[Category]:
        closeness = {
            home: self._evidence.closeness(category, [home.name, *home.aliases]).max()
            for home in homes
        }
        nearest = sorted(homes, key=closeness.__getitem__, reverse=True)[:_MOST_HOMES]
        return [home for home in nearest if closeness[home] >= _RELATED]

    def _judge_inclusion(self, category: str, name: str) -> bool:
        """The first opinion sees through a paraphrase, and the second through a narrower name."""
        (as_member,) = self._evidence.log_odds([(category, name)])
        claim = f"These are {name}.", f"These are {category}."
        return as_member + self._evidence.entailment.log_odds([claim])[0] > _INCLUDED
