"""Stretch: add words to one category until too many are rejected."""

from functools import partial
from typing import Self

from domain.categories.decks.dealer import Dealer
from domain.categories.rules.adding_words import AddingWords
from domain.categories.rules.settings import Seconds, Tries
from domain.categories.runner.play import Game
from domain.common.values import Value

_GIVEN = 4


class Stretch(AddingWords):
    @classmethod
    def deal(cls, dealer: Dealer, rejections: int) -> Self:
        seed = dealer.group(dealer.category(), _GIVEN)
        return cls(category=seed.category, given=seed.words, rejections_left=rejections)


class Settings(Value):
    stretch_seconds: Seconds = 300
    stretch_rejections: Tries = 2


def entries(settings: Settings) -> list[Game[Stretch]]:
    summary = "Add words to a category for as long as they fit."
    deal = partial(Stretch.deal, rejections=settings.stretch_rejections)
    return [Game("stretch", summary, Stretch, deal, settings.stretch_seconds)]
