"""Threaded. Its type's `of` is the one filter on its secrets."""

from typing import Self

import strawberry

from api.categories.lookup import view_of_state
from api.categories.moves import OWN_CATEGORY, PlayInput, PlayPayload, move
from api.categories.plays import CategoryPlay, PlayContext
from api.common.context import Info
from api.common.errors import mutation
from api.common.fields import about
from domain.categories.games.threaded import Link, Threaded


@strawberry.type(description="A word in a chain.")
class ChainLink:
    word: str = about("In lower case.")
    via: str | None = about("The category that ties it to the word before. Null for the first.")


@view_of_state(Threaded)
@strawberry.type(description="Threaded: a point for each link.")
class ThreadedPlay(CategoryPlay):
    chain: list[ChainLink] = about("From the word that was given. The next link is to the last.")
    belt: list[str] = about("From the word that falls off next.")
    belt_moves_in_ms: int = about("Fetch the play again then.")
    rejections_left: int = about("The game ends at 0.")

    @classmethod
    def of(cls, state: Threaded, context: PlayContext) -> Self:
        links = [ChainLink(word=link.word, via=link.category) for link in state.links]
        next_step = (context.elapsed // state.belt_seconds + 1) * state.belt_seconds
        return cls(
            **context.common,
            chain=[ChainLink(word=state.first, via=None), *links],
            belt=list(state.belt(context.elapsed)),
            belt_moves_in_ms=context.ms_until(next_step),
            rejections_left=state.rejections_left,
        )


@strawberry.input(description="The chain's next link.")
class ThreadedLinkInput(PlayInput):
    word: str = about("From the belt.")
    category: str = about(OWN_CATEGORY)


@strawberry.type
class Mutations:
    @mutation("Threaded: ties the chain's last word to one on the belt.")
    async def submit_threaded_link(
        self, info: Info, input: ThreadedLinkInput
    ) -> PlayPayload[ThreadedPlay]:
        return await move(
            info, ThreadedPlay, input, lambda: Link(word=input.word, category=input.category)
        )
