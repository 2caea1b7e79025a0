"""Hidden: one category for twelve words, and the narrower the better."""

from collections.abc import Sequence
from functools import partial
from typing import Self

from domain.categories.decks.dealer import Dealer
from domain.categories.judge.verdicts import Question, Verdict
from domain.categories.rules.settings import Seconds, Tries
from domain.categories.rules.state import MoveContext, OwnCategory, State, already_played
from domain.categories.runner.play import Game, in_total
from domain.categories.wording import name_key
from domain.common.values import Value

POINTS = (0, 1, 2, 3, 5, 8)  # by tightness
_WORDS = 12


class HiddenCategory(Value):
    category: OwnCategory


class Hidden(State[HiddenCategory]):
    board: tuple[str, ...]
    dealt_as: str
    attempts_left: int
    attempts: tuple[Verdict, ...] = ()

    @classmethod
    def deal(cls, dealer: Dealer, attempts: int) -> Self:
        [group] = dealer.groups(1, _WORDS)
        return cls(board=group.words, dealt_as=group.category, attempts_left=attempts)

    def ask(self, move: HiddenCategory, at: MoveContext) -> list[Question]:
        tried = {name_key(each.category) for each in self.attempts if each not in at.overturned}
        if name_key(move.category) in tried:
            raise already_played(move.category, "category")
        return [
            Question(
                move.category,
                self.board,
                "category",
                rated=True,
                may_be_broad=True,
                sought=self.dealt_as,
            )
        ]

    def apply(self, move: HiddenCategory, verdicts: Sequence[Verdict], at: MoveContext) -> Self:
        return self.but(attempts=(*self.attempts, *verdicts), attempts_left=self.attempts_left - 1)

    @property
    def score(self) -> int:
        return max((POINTS[each.tightness or 0] for each in self.attempts), default=0)

    @property
    def is_over(self) -> bool:
        return self.score == POINTS[-1] or not self.attempts_left


class Settings(Value):
    hidden_seconds: Seconds = 300
    hidden_attempts: Tries = 20


def entries(settings: Settings) -> list[Game[Hidden]]:
    summary = "Find the category that 12 words were dealt from."
    deal = partial(Hidden.deal, attempts=settings.hidden_attempts)
    return [Game("hidden", summary, Hidden, deal, settings.hidden_seconds, ranking=in_total)]
