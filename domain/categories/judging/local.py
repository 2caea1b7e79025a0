"""The judge that needs no set-up: an entailment model, helped by a sentence model."""

from collections.abc import Callable, Sequence

from adapters.local_judge.files import REPOSITORY, is_downloaded
from domain.categories.decks.deck import Deck
from domain.categories.judging.local_blanks import blank_in
from domain.categories.judging.local_evidence import Evidence

__all__ = ["LocalJudge", "is_downloaded"]


class LocalJudge:
    model = REPOSITORY
    version = "0.1"

    def load(self, progress: Callable[[float], None]) -> None:
        self._evidence = Evidence(progress)
        progress(1)

    def fits(self, category: str, words: Sequence[str]) -> list[bool]:
        if blank := blank_in(category):
            return [blank.is_compound(word) for word in words]
        return [odds > 0 for odds in self._evidence.log_odds([(category, word) for word in words])]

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
        is_close = self._evidence.closeness(category, name) > 0.4
        return is_close and self._evidence.entailment.log_odds([claim])[0] > 1
