"""Inverse and Coalition: sort sixteen words into any four groups, and name each."""

from collections.abc import Sequence
from random import Random
from typing import Self

from domain.categories.decks.dealer import Dealer, Group
from domain.categories.games.pile import Grouping
from domain.categories.games.state import Moment, State, check_on_board
from domain.categories.judging.verdicts import Question, Verdict
from domain.categories.wording import name_key
from domain.refusals import Code, Refusal
from domain.values import Value

SIDE = 4  # groups, and words in each
COALITION_WEIGHT = 20  # of mean tightness, and of mean rarity
_SOLVED = 20
_FAILED = 5


class Sort(Value):
    groups: tuple[Grouping, ...]


class Sorting(State[Sort]):
    board: tuple[str, ...]
    solution: tuple[Group, ...]  # one of many
    attempts_left: int
    attempts: tuple[tuple[Verdict, ...], ...] = ()

    @classmethod
    def deal(cls, dealer: Dealer, attempts: int) -> Self:
        return cls.of(dealer.groups(SIDE, SIDE), dealer.random, attempts)

    @classmethod
    def of(cls, solution: Sequence[Group], random: Random, attempts: int) -> Self:
        words = [word for group in solution for word in group.words]
        board = tuple(random.sample(words, len(words)))
        return cls(board=board, solution=tuple(solution), attempts_left=attempts)

    def ask(self, move: Sort, at: Moment) -> list[Question]:
        if [len(group.words) for group in move.groups] != [SIDE] * SIDE:
            raise Refusal(Code.WORD_COUNT, f"Make {SIDE} groups of {SIDE}.", field="groups")
        check_on_board([word for each in move.groups for word in each.words], self.board, "groups")
        if len({name_key(group.category) for group in move.groups}) < SIDE:
            raise Refusal(Code.ALREADY_PLAYED, "Give each group its own category.", field="groups")
        if _outline(move.groups) in map(_outline, self.attempts):
            raise Refusal(Code.ALREADY_PLAYED, "That sort has been judged already.", field="groups")
        return [Question(each.category, each.words, "category", rated=True) for each in move.groups]

    def apply(self, move: Sort, verdicts: Sequence[Verdict], at: Moment) -> Self:
        attempts = (*self.attempts, tuple(verdicts))
        return self.but(attempts=attempts, attempts_left=self.attempts_left - 1)

    @property
    def is_solved(self) -> bool:
        return bool(self.attempts) and all(verdict.accepted for verdict in self.attempts[-1])

    @property
    def tightness(self) -> int:
        """Of the four groups together."""
        return sum(each.tightness or 0 for each in self.attempts[-1]) if self.is_solved else 0

    @property
    def is_over(self) -> bool:
        return self.is_solved or not self.attempts_left


class Inverse(Sorting):
    @property
    def score(self) -> int:
        failures = len(self.attempts) - 1
        return max(_SOLVED + self.tightness - _FAILED * failures, 1) if self.is_solved else 0


class Coalition(Sorting):
    @property
    def score(self) -> int:
        """Until the day closes, when `daily.entries` adds the points for rarity."""
        return COALITION_WEIGHT * self.tightness // SIDE


def _outline(groups: Sequence[Grouping | Verdict]) -> set[tuple[str, frozenset[str]]]:
    return {(group.category, frozenset(group.words)) for group in groups}
