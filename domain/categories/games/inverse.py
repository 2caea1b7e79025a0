"""Inverse: sort sixteen words into any four groups, and name each."""

from functools import partial
from typing import Self

from domain.categories.decks.dealer import Dealer
from domain.categories.decks.overlaps import misleading_sort
from domain.categories.judge.verdicts import Fit
from domain.categories.rules.settings import Seconds, Tries
from domain.categories.rules.sorting import Sorting, tightness_bar
from domain.categories.runner.play import Game, in_total
from domain.common.values import Value

_SOLVED = 20
_FAILED = 5
_MARKS = {Fit.YES: "✅", Fit.UNSURE: "❔", Fit.NO: "❌"}


class Inverse(Sorting):
    @classmethod
    def deal(cls, dealer: Dealer, attempts: int) -> Self:
        return cls.of(misleading_sort(dealer), dealer.random, attempts)

    @property
    def share_text(self) -> str:
        """A row for each sort, then each accepted group's tightness. It gives away no answer."""
        return "\n".join(
            [
                f"Inverse: {self.score if self.is_solved else 'not sorted'}",
                *("".join(_MARKS[group.fit] for group in sort) for sort in self.attempts),
                *map(tightness_bar, self.attempts[-1] if self.is_solved else ()),
            ]
        )

    @property
    def score(self) -> int:
        failures = len(self.attempts) - 1
        return max(_SOLVED + self.tightness - _FAILED * failures, 1) if self.is_solved else 0


class Settings(Value):
    inverse_seconds: Seconds = 600
    inverse_attempts: Tries = 3


def entries(settings: Settings) -> list[Game[Inverse]]:
    summary = "Sort 16 words into any four groups that you can name."
    deal = partial(Inverse.deal, attempts=settings.inverse_attempts)
    return [Game("inverse", summary, Inverse, deal, settings.inverse_seconds, ranking=in_total)]
