"""Inverse: sort sixteen words into any four groups, and name each."""

from functools import partial

from domain.categories.rules.settings import Seconds, Tries
from domain.categories.rules.sorting import Sorting
from domain.categories.runner.play import Game, in_total
from domain.common.values import Value

_SOLVED = 20


_FAILED = 5


class Inverse(Sorting):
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
