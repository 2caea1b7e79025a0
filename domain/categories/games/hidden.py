"""Hidden: one category for twelve words, and the narrower the better."""

from collections.abc import Sequence
from typing import Self

from domain.categories.decks.dealer import Dealer
from domain.categories.games.state import Moment, OwnCategory, State, already_played
from domain.categories.judging.verdicts import Question, Verdict
from domain.categories.wording import name_key
from domain.values import Value

POINTS = (0, 1, 2, 3, 5, 8)  # by tightness
_WORDS = 12


class Naming(Value):
    category: OwnCategory


class Hidden(State[Naming]):
    board: tuple[str, ...]
    dealt_as: str
    attempts_left: int
    attempts: tuple[Verdict, ...] = ()

    @classmethod
    def deal(cls, dealer: Dealer, attempts: int) -> Self:
        [group] = dealer.groups(1, _WORDS)
        return cls(board=group.words, dealt_as=group.category, attempts_left=attempts)

    def ask(self, move: Naming, at: Moment) -> list[Question]:
        if name_key(move.category) in {name_key(each.category) for each in self.attempts}:
            raise already_played(move.category, "category")
        return [Question(move.category, self.board, "category", rated=True, may_be_broad=True)]

    def apply(self, move: Naming, verdicts: Sequence[Verdict], at: Moment) -> Self:
        return self.but(attempts=(*self.attempts, *verdicts), attempts_left=self.attempts_left - 1)

    @property
    def score(self) -> int:
        return max((POINTS[each.tightness or 0] for each in self.attempts), default=0)

    @property
    def is_over(self) -> bool:
        return self.score == POINTS[-1] or not self.attempts_left
