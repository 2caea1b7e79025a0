"""Stretch. Its type's `of` is the one filter on its secrets."""

from typing import Self

import strawberry

from api.categories.lookup import view_of_state
from api.categories.moves import PlayPayload, WordInput, move
from api.categories.plays import CategoryPlay, PlayContext
from api.common.context import Info
from api.common.errors import mutation
from api.common.fields import about
from domain.categories.games.stretch import Stretch
from domain.categories.rules.adding_words import AddedWord


@view_of_state(Stretch)
@strawberry.type(description="Stretch: a point for each word, until the rejections run out.")
class StretchPlay(CategoryPlay):
    category: str = about("What the words must fit.")
    given: list[str] = about("Four words to start from.")
    found: list[str] = about("The player's accepted words, in order.")
    rejections_left: int = about("The game ends at 0.")

    @classmethod
    def of(cls, state: Stretch, context: PlayContext) -> Self:
        return cls(
            **context.common,
            category=state.category,
            given=list(state.given),
            found=list(state.found),
            rejections_left=state.rejections_left,
        )


@strawberry.type
class Mutations:
    @mutation("Stretch: adds a dictionary word or known compound.")
    async def submit_stretch_word(self, info: Info, input: WordInput) -> PlayPayload[StretchPlay]:
        return await move(info, StretchPlay, input, lambda: AddedWord(word=input.word))
