"""What Inverse and Coalition share."""

from typing import Any

import strawberry

from api.categories.judge import Verdict
from api.categories.moves import GroupInput, PlayInput
from api.categories.plays import CategoryPlay
from api.common.fields import about
from domain.categories.rules.sorting import Sort, Sorting


@strawberry.type(description="One try at sorting a board.")
class SortAttempt:
    groups: list[Verdict] = about("In the order given.")


@strawberry.interface(description="Sixteen words to sort into four groups.")
class SortingPlay(CategoryPlay):
    words: list[str] = about("The board.")
    attempts_left: int = about("A sort with a rejected group uses one. A refusal does not.")
    sorts: list[SortAttempt] = about("Those that used an attempt, in order.")
    solved: bool = about("Whether the last of them was accepted.")

    @staticmethod
    def sorting(state: Sorting) -> dict[str, Any]:
        return {
            "words": list(state.board),
            "attempts_left": state.attempts_left,
            "sorts": [SortAttempt(groups=Verdict.all_of(each)) for each in state.attempts],
            "solved": state.is_solved,
        }


@strawberry.input(description="A sort of the whole board.")
class SortInput(PlayInput):
    groups: list[GroupInput] = about("Four, of four words each.")

    def read(self) -> Sort:
        return Sort(groups=tuple(group.read() for group in self.groups))
