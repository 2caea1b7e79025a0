"""Misfit. Its type's `of` is the one filter on its secrets."""

from typing import Self

import strawberry

from api.categories.lookup import view_of_state
from api.categories.moves import CategoryInput, PlayPayload, WordInput, move
from api.categories.plays import CategoryPlay, PlayContext
from api.common.context import Info
from api.common.errors import mutation
from api.common.fields import about
from domain.categories.games.misfit import Misfit, Pick, Redemption


@view_of_state(Misfit)
@strawberry.type(description="Misfit: 5 for the odd word, plus the tightness of a category for it.")
class MisfitPlay(CategoryPlay):
    category: str = about("What all but one of the words fit.")
    words: list[str] = about("The board.")
    picked: str | None = about("The player's choice. A wrong one ends the game.")
    misfit: str | None = about("Null until the player has picked, or the game has finished.")

    @classmethod
    def of(cls, state: Misfit, context: PlayContext) -> Self:
        return cls(
            **context.common,
            category=state.category,
            words=list(state.board),
            picked=state.picked,
            misfit=state.misfit if state.picked or context.is_finished else None,
        )


@strawberry.type
class Mutations:
    @mutation("Misfit: picks the odd word out.")
    async def pick_misfit(self, info: Info, input: WordInput) -> PlayPayload[MisfitPlay]:
        return await move(info, MisfitPlay, input, lambda: Pick(word=input.word))

    @mutation("Misfit: names a category that the odd word fits. It ends the game, unless excused.")
    async def redeem_misfit(self, info: Info, input: CategoryInput) -> PlayPayload[MisfitPlay]:
        return await move(info, MisfitPlay, input, lambda: Redemption(category=input.category))
