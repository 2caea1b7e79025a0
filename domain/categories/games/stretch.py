"""Stretch: add words to one category until one is rejected."""

from typing import Self

from domain.categories.decks.dealer import Dealer
from domain.categories.rules.adding_words import AddingWords
from domain.categories.rules.settings import Seconds
from domain.categories.runner.play import Game
from domain.common.values import Value

_GIVEN = 4


class Stretch(AddingWords):
    @classmethod
    def deal(cls, dealer: Dealer) -> Self:
        seed = dealer.group(dealer.category(), _GIVEN)
        return cls(category=seed.category, given=seed.words, rejections_left=1)


class Settings(Value):
    stretch_seconds: Seconds = 300


def entries(settings: Settings) -> list[Game[Stretch]]:
    summary = "Add words to a category until one is rejected."
    return [Game("stretch", summary, Stretch, Stretch.deal, settings.stretch_seconds)]
