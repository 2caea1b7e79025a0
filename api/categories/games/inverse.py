"""Inverse. Its type's `of` is the one filter on its secrets."""

from typing import Self

import strawberry

from api.categories.lookup import view_of_state
from api.categories.moves import PlayPayload, move
from api.categories.plays import PlayContext, WordGroup
from api.categories.sorting import SortingPlay, SortInput
from api.common.context import Info
from api.common.errors import mutation
from api.common.fields import about
from domain.categories.games.inverse import Inverse


@view_of_state(Inverse)
@strawberry.type(description="Inverse: 20, plus four tightnesses, less 5 for each failed sort.")
class InversePlay(SortingPlay):
    solution: list[WordGroup] | None = about("One way to sort it. Null until finished.")
    share_text: str | None = about("A few lines to post, which name no word. Null until finished.")

    @classmethod
    def of(cls, state: Inverse, context: PlayContext) -> Self:
        solution = list(map(WordGroup.of, state.solution)) if context.is_finished else None
        shared = state.share_text if context.is_finished else None
        return cls(**context.common, **cls.sorting(state), solution=solution, share_text=shared)


@strawberry.type
class Mutations:
    @mutation("Inverse: one verdict for each group.")
    async def submit_inverse_sort(self, info: Info, input: SortInput) -> PlayPayload[InversePlay]:
        return await move(info, InversePlay, input, input.read)
