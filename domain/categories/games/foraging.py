"""Stretch and Bench: add words to one category until too many have been rejected."""

from collections.abc import Sequence
from typing import Self

from domain.categories.decks.dealer import Dealer
from domain.categories.games.state import Moment, OwnWord, State, already_played
from domain.categories.judging.verdicts import Question, Verdict
from domain.categories.wording import forms
from domain.values import Value

_GIVEN = 4


class Offer(Value):
    word: OwnWord


class Foraging(State[Offer]):
    category: str
    rejections_left: int
    given: tuple[str, ...] = ()
    found: tuple[str, ...] = ()
    rejected: tuple[str, ...] = ()

    def ask(self, move: Offer, at: Moment) -> list[Question]:
        offered = forms(move.word, self.category)
        for earlier in (*self.given, *self.found, *self.rejected):
            if offered & forms(earlier, self.category):
                raise already_played(earlier, "word")
        return [Question(self.category, (move.word,), typed="word")]

    def apply(self, move: Offer, verdicts: Sequence[Verdict], at: Moment) -> Self:
        if verdicts[0].accepted:
            return self.but(found=(*self.found, move.word))
        rejected = (*self.rejected, move.word)
        return self.but(rejected=rejected, rejections_left=self.rejections_left - 1)

    @property
    def score(self) -> int:
        return len(self.found)

    @property
    def is_over(self) -> bool:
        return not self.rejections_left


class Stretch(Foraging):
    @classmethod
    def deal(cls, dealer: Dealer) -> Self:
        seed = dealer.group(dealer.category(), _GIVEN)
        return cls(category=seed.category, given=seed.words, rejections_left=1)


class Bench(Foraging):
    """One player's part. Who was first to a word is settled in `daily.claims`."""

    @classmethod
    def deal(cls, dealer: Dealer, rejections: int) -> Self:
        return cls(category=dealer.category().name, rejections_left=rejections)
