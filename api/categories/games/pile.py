"""Pile. Its type's `of` is the one filter on its secrets."""

from typing import Self

import strawberry

from api.categories.lookup import view_of_state
from api.categories.moves import GroupInput, PlayInput, PlayPayload, move
from api.categories.plays import CategoryPlay, PlayContext, WordGroup
from api.common.context import Info
from api.common.errors import mutation
from api.common.fields import about
from domain.categories.games.pile import Pile


@view_of_state(Pile)
@strawberry.type(description="Pile, or the daily Pile: a point for each word cleared.")
class PilePlay(CategoryPlay):
    words: list[str] = about("The board. New words take the places of those that are cleared.")
    cleared: list[WordGroup] = about("In order.")

    @classmethod
    def of(cls, state: Pile, context: PlayContext) -> Self:
        cleared = list(map(WordGroup.of, state.cleared))
        return cls(**context.common, words=list(state.board), cleared=cleared)


@strawberry.input(description="Three to five words to clear.")
class PileGroupInput(GroupInput, PlayInput):
    pass


@strawberry.type
class Mutations:
    @mutation("Pile: clears the words if they all fit. A category wins only once.")
    async def submit_pile_group(self, info: Info, input: PileGroupInput) -> PlayPayload[PilePlay]:
        return await move(info, PilePlay, input, input.read)
