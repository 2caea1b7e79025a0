"""The judge that needs no set-up: an entailment model, helped by a sentence model."""

from collections.abc import Callable, Sequence

import wordfreq

from adapters.embeddings.local import SentenceModel
from adapters.local_judge.entailment import Entailment
from adapters.local_judge.files import REPOSITORY, is_downloaded
from domain.categories.decks.deck import Deck
from domain.categories.judging.local_blanks import blank_in

__all__ = ["LocalJudge", "is_downloaded"]


class LocalJudge:
    model = REPOSITORY
    version = "0"

    def load(self, progress: Callable[[float], None]) -> None:
        self._entailment = Entailment(progress)
        self._sentences = SentenceModel(None)
        progress(1)

    def fits(self, category: str, words: Sequence[str]) -> list[bool]:
        if blank := blank_in(category):
            return [blank.is_compound(word) for word in words]
        claims = [(f"This is {word}.", f"This is an example of {category}.") for word in words]
        return [
            odds + 10 * self._cosine(category, word) + 1.6 * wordfreq.zipf_frequency(word, "en") > 7
            for word, odds in zip(words, self._entailment.log_odds(claims), strict=True)
        ]

    def vouches(self, deck: Deck, category: str, words: Sequence[str]) -> list[bool]:
        return [
            any(self._includes(category, home.name) for home in deck.categories_of(word))
            for word in words
        ]

    def tightness(self, deck: Deck, category: str) -> int:
        sample = deck.words[:: len(deck.words) // 16 + 1]
        accepted = sum(self.fits(category, sample))
        return 1 + sum(accepted < limit for limit in (10, 4, 2))

    def _includes(self, category: str, name: str) -> bool:
        claim = (f"These are {name}.", f"These are {category}.")
        return self._cosine(category, name) > 0.4 and self._entailment.log_odds([claim])[0] > 1

    def _cosine(self, first: str, second: str) -> float:
        return float(self._sentences.embed([first])[0] @ self._sentences.embed([second])[0])
