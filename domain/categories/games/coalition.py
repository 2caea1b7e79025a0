"""Coalition: sort the day's board in a way that is tight, and that few others find."""

from functools import partial
from typing import Self

from domain.categories.daily.entries import COALITION, COALITION_WEIGHT, Entries
from domain.categories.daily.settings import DailySettings
from domain.categories.decks.dealer import Dealer, Group
from domain.categories.decks.overlaps import SIDE, two_sorts
from domain.categories.rules.settings import Tries
from domain.categories.rules.sorting import Sorting
from domain.categories.runner.play import Game, in_total


class Coalition(Sorting):
    other_solution: tuple[Group, ...] = ()

    @classmethod
    def deal(cls, dealer: Dealer, attempts: int) -> Self:
        first, second = two_sorts(dealer)
        return cls.of(first, dealer.random, attempts).but(other_solution=second)

    def resembles(self, other: Self) -> bool:
        return len({*self.board} & {*other.board}) > len(self.board) // 2

    @property
    def score(self) -> int:
        """Until the day closes, when `daily.entries` adds the points for rarity."""
        return COALITION_WEIGHT * self.tightness // SIDE


class Settings(DailySettings):
    coalition_attempts: Tries = 3


def entries(settings: Settings) -> list[Game[Coalition]]:
    coalition = Game(
        COALITION,
        "Sort the day's 16 words in a way that is tight, and that few others find.",
        Coalition,
        partial(Coalition.deal, attempts=settings.coalition_attempts),
        seconds=None,
        ranking=in_total,
        daily=True,
        shared_day=Entries(settings),
    )
    return [coalition]
