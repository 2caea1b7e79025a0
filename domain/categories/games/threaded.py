"""Threaded: grow one chain, each link a category, from words that pass on a belt."""

from collections.abc import Sequence
from typing import Self

from domain.categories.decks.dealer import Dealer
from domain.categories.games.state import Moment, OwnCategory, State, Tile, check_on_board
from domain.categories.judging.verdicts import Question, Verdict
from domain.values import Value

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

    def ask(self, move: Link, at: Moment) -> list[Question]:
        reach = self.belt(at.elapsed) + self.belt(at.elapsed - _GRACE_SECONDS)
        check_on_board([move.word], reach, "word")
        last = self.links[-1].word if self.links else self.first
        return [Question(move.category, (last, move.word), typed="category")]

    def apply(self, move: Link, verdicts: Sequence[Verdict], at: Moment) -> Self:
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
