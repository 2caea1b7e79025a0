"""Hidden. Its type's `of` is the one filter on its secrets."""

from typing import Self

import strawberry

from api.categories.judge import Verdict
from api.categories.lookup import view_of_state
from api.categories.moves import CategoryInput, PlayPayload, move
from api.categories.plays import CategoryPlay, PlayContext
from api.common.context import Info
from api.common.errors import mutation
from api.common.fields import about
from domain.categories.games.hidden import Hidden, HiddenCategory


@view_of_state(Hidden)
@strawberry.type(description="Hidden: 8 for the board's own category, or else 1 to 5.")
class HiddenPlay(CategoryPlay):
    words: list[str] = about("The board.")
    attempts: list[Verdict] = about("In order.")
    attempts_left: int = about("The game ends at 0.")
    solved: bool = about("Whether the last attempt named the board's category, in any words.")
    dealt_as: str | None = about("The category that the words came from. Null until finished.")

    @classmethod
    def of(cls, state: Hidden, context: PlayContext) -> Self:
        return cls(
            **context.common,
            words=list(state.board),
            attempts=Verdict.all_of(state.attempts),
            attempts_left=state.attempts_left,
            solved=any(each.is_sought for each in state.attempts),
            dealt_as=state.dealt_as if context.is_finished else None,
        )


@strawberry.type
class Mutations:
    @mutation("Hidden: tries a category for the whole board. A broad one counts, for little.")
    async def submit_hidden_category(
        self, info: Info, input: CategoryInput
    ) -> PlayPayload[HiddenPlay]:
        return await move(info, HiddenPlay, input, lambda: HiddenCategory(category=input.category))
