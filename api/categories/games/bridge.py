"""Bridge. Its type's `of` is the one filter on its secrets."""

from typing import Self

import strawberry

from api.categories.lookup import view_of_state
from api.categories.moves import PlayInput, PlayPayload, move
from api.categories.plays import CategoryPlay, PlayContext
from api.common.context import Info
from api.common.errors import mutation
from api.common.fields import about
from api.common.ids import Cached, global_id
from domain.categories.games.bridge import Bridge, BridgeWord


@strawberry.type(description="Two categories that want one word.")
class BridgePair(Cached):
    number: int = about("From 1.")
    first: str = about("One category.")
    second: str = about("The other.")
    remaining_ms: int = about("Until the next pair takes its place.")


@strawberry.type(description="A pair that is over.")
class BridgeCrossing:
    first: str = about("One category.")
    second: str = about("The other.")
    word: str | None = about("The player's word. Null if they passed or ran out of time.")
    points: int = about("10, and one for each whole second that was left; or 0.")
    known_answer: str = about("A word that would have done.")


@view_of_state(Bridge)
@strawberry.type(description="Bridge: one word for each pair of categories.")
class BridgePlay(CategoryPlay):
    pair: BridgePair | None = about("Null once finished.")
    crossings: list[BridgeCrossing] = about("In order.")

    @classmethod
    def of(cls, state: Bridge, context: PlayContext) -> Self:
        done, current = len(state.crossings), None
        if not context.is_finished:
            current = BridgePair(
                id=global_id("pair", f"{context.room.id.hex}_{done + 1}"),
                number=done + 1,
                first=state.pairs[done].first,
                second=state.pairs[done].second,
                remaining_ms=context.ms_until(state.due),
            )
        crossings = [
            BridgeCrossing(
                first=pair.first,
                second=pair.second,
                word=crossing.word,
                points=crossing.points,
                known_answer=pair.answers[0],
            )
            for pair, crossing in zip(state.pairs, state.crossings, strict=False)
        ]
        return cls(**context.common, pair=current, crossings=crossings)


@strawberry.input(description="A word for one pair.")
class BridgeWordInput(PlayInput):
    pair: int = about("The number that the player saw, so that a late word never meets the next.")
    word: str | None = about("A dictionary word or known compound. Null passes.", default=None)


@strawberry.type
class Mutations:
    @mutation("Bridge: one verdict for each category. After a rejection the pair stays.")
    async def submit_bridge_word(
        self, info: Info, input: BridgeWordInput
    ) -> PlayPayload[BridgePlay]:
        return await move(
            info, BridgePlay, input, lambda: BridgeWord(pair=input.pair, word=input.word)
        )
