"""Bench: be the first to give each word in the day's category."""

from functools import partial
from typing import Self

from domain.categories.daily.claims import BENCH, Claims
from domain.categories.decks.dealer import Dealer
from domain.categories.rules.adding_words import AddingWords
from domain.categories.rules.settings import Tries
from domain.categories.runner.play import Game, in_total
from domain.common.values import Value


class Bench(AddingWords):
    """One player's part. Who was first to a word is settled in `daily.claims`."""

    @classmethod
    def deal(cls, dealer: Dealer, rejections: int) -> Self:
        return cls(category=dealer.category().name, rejections_left=rejections)


class Settings(Value):
    bench_rejections: Tries = 10


def entries(settings: Settings) -> list[Game[Bench]]:
    bench = Game(
        BENCH,
        "Be the first to give each word in the day's category.",
        Bench,
        partial(Bench.deal, rejections=settings.bench_rejections),
        seconds=None,
        ranking=in_total,
        daily=True,
        shared_day=Claims(),
    )
    return [bench]
