"""Sorting sixteen words into any four groups, and naming each."""

from collections.abc import Sequence
from random import Random
from typing import Self

from domain.categories.decks.dealer import Group
from domain.categories.decks.overlaps import SIDE
from domain.categories.judge.verdicts import TIGHTEST, Question, Verdict
from domain.categories.rules.state import Grouping, MoveContext, State, check_on_board
from domain.categories.wording import name_key
from domain.common.refusals import Code, Refusal
from domain.common.values import Value


class Sort(Value):
    groups: tuple[Grouping, ...]


class Sorting(State[Sort]):
    board: tuple[str, ...]
    solution: tuple[Group, ...]  # one of many
    attempts_left: int
    attempts: tuple[tuple[Verdict, ...], ...] = ()

    @classmethod
    def of(cls, solution: Sequence[Group], random: Random, attempts: int) -> Self:
        words = [word for group in solution for word in group.words]
        board = tuple(random.sample(words, len(words)))
        return cls(board=board, solution=tuple(solution), attempts_left=attempts)

    def ask(self, move: Sort, at: MoveContext) -> list[Question]:
        if [len(group.words) for group in move.groups] != [SIDE] * SIDE:
            raise Refusal(
                Code.WORD_COUNT,
                "Make {groups} groups of {size}.",
                reason="SORT",
                field="groups",
                groups=SIDE,
                size=SIDE,
            )
        check_on_board([word for each in move.groups for word in each.words], self.board, "groups")
        if len({name_key(group.category) for group in move.groups}) < SIDE:
            raise Refusal(
                Code.ALREADY_PLAYED,
                "Give each group its own category.",
                reason="SAME_CATEGORY",
                field="groups",
            )
        if not at.overturned and _outline(move.groups) in map(_outline, self.attempts):
            raise Refusal(
                Code.ALREADY_PLAYED,
                "That sort has been judged already.",
                reason="SAME_SORT",
                field="groups",
            )
        return [Question(each.category, each.words, "category", rated=True) for each in move.groups]

    def apply(self, move: Sort, verdicts: Sequence[Verdict], at: MoveContext) -> Self:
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


def tightness_bar(group: Verdict) -> str:
    """For a text to share."""
    filled = group.tightness or 0
    return "🟩" * filled + "⬜" * (TIGHTEST - filled)


def _outline(groups: Sequence[Grouping | Verdict]) -> set[tuple[str, frozenset[str]]]:
    return {(group.category, frozenset(group.words)) for group in groups}
