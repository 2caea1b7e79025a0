"""Bridge: one word that fits two categories, against the clock."""

from collections.abc import Sequence
from functools import partial
from typing import Self

from domain.categories.decks.dealer import Dealer
from domain.categories.decks.deck import Pair
from domain.categories.judge.verdicts import Question, Verdict
from domain.categories.rules.settings import Seconds
from domain.categories.rules.state import MoveContext, OwnWord, State
from domain.categories.runner.play import Game
from domain.common.refusals import Code, Refusal
from domain.common.values import Value

_PAIRS = 30
_POINTS = 10


class BridgeWord(Value):
    pair: int  # from 1
    word: OwnWord | None  # None passes


class Crossing(Value):
    word: str | None = None
    points: int = 0


class Bridge(State[BridgeWord]):
    pairs: tuple[Pair, ...]
    pair_seconds: int
    crossings: tuple[Crossing, ...] = ()  # one for each pair that is over
    shown_at: float = 0

    @classmethod
    def deal(cls, dealer: Dealer, pair_seconds: int) -> Self:
        return cls(pairs=dealer.pairs(_PAIRS), pair_seconds=pair_seconds)

    def ask(self, move: BridgeWord, at: MoveContext) -> list[Question]:
        if move.pair != len(self.crossings) + 1:
            raise Refusal(
                Code.OUT_OF_TURN,
                "Pair {pair} is not open.",
                reason="PAIR_CLOSED",
                field="pair",
                pair=move.pair,
            )
        if move.word is None:
            return []
        pair = self.pairs[len(self.crossings)]
        return [Question(side, (move.word,), typed="word") for side in (pair.first, pair.second)]

    def apply(self, move: BridgeWord, verdicts: Sequence[Verdict], at: MoveContext) -> Self:
        if move.word is None:
            return self.past(Crossing(), at.elapsed)
        if not all(verdict.accepted for verdict in verdicts):
            return self
        points = _POINTS + int(self.due - at.elapsed)
        return self.past(Crossing(word=move.word, points=points), at.elapsed)

    def expire(self, elapsed: float) -> Self:
        if self.is_over or elapsed < self.due:
            return self
        return self.past(Crossing(), self.due).expire(elapsed)

    def past(self, crossing: Crossing, elapsed: float) -> Self:
        return self.but(crossings=(*self.crossings, crossing), shown_at=elapsed)

    @property
    def due(self) -> float:
        return self.shown_at + self.pair_seconds

    @property
    def score(self) -> int:
        return sum(crossing.points for crossing in self.crossings)

    @property
    def is_over(self) -> bool:
        return len(self.crossings) == len(self.pairs)


class Settings(Value):
    bridge_seconds: Seconds = 60
    bridge_pair_seconds: Seconds = 10


def entries(settings: Settings) -> list[Game[Bridge]]:
    summary = "Find one word that fits two categories."
    deal = partial(Bridge.deal, pair_seconds=settings.bridge_pair_seconds)
    return [Game("bridge", summary, Bridge, deal, settings.bridge_seconds)]
