"""Threaded: grow one chain, each link a category, from words that pass on a belt."""

from collections.abc import Sequence
from functools import partial
from typing import Self

from domain.categories.decks.dealer import Dealer
from domain.categories.judge.verdicts import Question, Verdict
from domain.categories.rules.settings import Seconds, Tries
from domain.categories.rules.state import MoveContext, OwnCategory, State, Tile, check_on_board
from domain.categories.runner.play import Game
from domain.common.values import Value

BELT = 8
_WORDS = 120
_MIXED = 4  # neighbors in the dealer's walk stay near each other, but not in order
_GRACE_SECONDS = 1  # for a word that fell off the belt while the move was on its way


class Link(Value):
    word: Tile
    category: OwnCategory


class Threaded(State[Link]):
    first: str
    stream: tuple[str, ...]  # linked words leave it, and the rest close up
    belt_seconds: int
    rejections_left: int
    links: tuple[Link, ...] = ()

    @classmethod
    def deal(cls, dealer: Dealer, belt_seconds: int, rejections: int) -> Self:
        first, *walk = dealer.walk(_WORDS + 1)
        batches = (walk[at : at + _MIXED] for at in range(0, _WORDS, _MIXED))
        stream = tuple(word for batch in batches for word in dealer.random.sample(batch, _MIXED))
        return cls(
            first=first, stream=stream, belt_seconds=belt_seconds, rejections_left=rejections
        )

    def belt(self, elapsed: float) -> tuple[str, ...]:
        """From the word that falls off next."""
        steps = int(max(elapsed, 0) // self.belt_seconds)
        return self.stream[steps : steps + BELT]

    def ask(self, move: Link, at: MoveContext) -> list[Question]:
        reach = self.belt(at.elapsed) + self.belt(at.elapsed - _GRACE_SECONDS)
        check_on_board([move.word], reach, "word")
        last = self.links[-1].word if self.links else self.first
        return [Question(move.category, (last, move.word), typed="category")]

    def apply(self, move: Link, verdicts: Sequence[Verdict], at: MoveContext) -> Self:
        if not verdicts[0].accepted:
            return self.but(rejections_left=self.rejections_left - 1)
        stream = tuple(word for word in self.stream if word != move.word)
        return self.but(stream=stream, links=(*self.links, move))

    @property
    def score(self) -> int:
        return len(self.links)

    @property
    def is_over(self) -> bool:
        return not self.rejections_left


class Settings(Value):
    threaded_seconds: Seconds = 60
    threaded_belt_seconds: Seconds = 3
    threaded_rejections: Tries = 3


def entries(settings: Settings) -> list[Game[Threaded]]:
    summary = "Chain words from a moving belt, with a category for each link."
    deal = partial(
        Threaded.deal,
        belt_seconds=settings.threaded_belt_seconds,
        rejections=settings.threaded_rejections,
    )
    return [Game("threaded", summary, Threaded, deal, settings.threaded_seconds)]
