"""What the games' mutations share: their inputs, their payload, and the way to the runner."""

from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar, cast
from uuid import UUID

import strawberry

from adapters.errors import ProviderError
from api.categories.judge import Verdict
from api.categories.lookup import locate, view_of
from api.categories.plays import CategoryPlay
from api.common.context import Info
from api.common.errors import Payload, UserError
from api.common.fields import about, idempotency_key
from api.players.of_viewer import OfViewer
from api.rooms.room import load_room
from domain.categories.rules.state import Grouping
from domain.categories.runner.play import PlayRoom
from domain.categories.runner.runner import MoveResult, Runner, SentMove
from domain.categories.wording import LONGEST_CATEGORY
from domain.common.refusals import Refusal
from domain.common.values import Value

View = TypeVar("View", bound=CategoryPlay)


@strawberry.input(description="The play to act on.")
class PlayInput:
    play_id: strawberry.ID = about("The play.")
    idempotency_key: str | None = idempotency_key()


@strawberry.type(name="Payload", description="The outcome of acting on a play.")
class PlayPayload(Payload, OfViewer, Generic[View]):
    play: View | None = about("As it now stands, also after a refusal.", default=None)
    verdicts: list[Verdict] = about(
        "On this move. A rejection is here, and not in `userErrors`.", default_factory=list
    )


async def act(
    info: Info,
    view: type[View],
    sent: PlayInput,
    command: Callable[[Runner, UUID, UUID, str | None], Awaitable[MoveResult | PlayRoom | None]],
) -> PlayPayload[View]:
    player_id = await info.context.require_player()
    runner, room_id = locate(info, sent.play_id, view)
    payload, done = PlayPayload[View](), None
    try:
        done = await command(runner, player_id, room_id, sent.idempotency_key)
    except (Refusal, ProviderError) as error:
        payload.user_errors = [UserError.of(error)]
    if isinstance(done, MoveResult):
        payload.verdicts, done = Verdict.all_of(done.verdicts), done.room
    room = done or await load_room(info, runner, player_id, room_id)
    if room and player_id in room.seats:
        payload.play = cast(View, view_of(runner, room, player_id))
    return payload


async def move(
    info: Info, view: type[View], sent: PlayInput, read: Callable[[], Value]
) -> PlayPayload[View]:
    """`read` makes the move from the input, and may refuse its text."""

    async def command(
        runner: Runner, player_id: UUID, room_id: UUID, key: str | None
    ) -> MoveResult:
        sent_move = SentMove(room_id, player_id, read(), key)
        return await runner.move(sent_move, info.context.address)

    return await act(info, view, sent, command)


OWN_CATEGORY = f"The player's own, of at most {LONGEST_CATEGORY} characters."


@strawberry.input(description="Words from the board, and what they share.")
class GroupInput:
    category: str = about(OWN_CATEGORY)
    words: list[str] = about("As shown, in any letter case.")

    def read(self) -> Grouping:
        return Grouping(category=self.category, words=tuple(self.words))


@strawberry.input(description="A move that is one word.")
class WordInput(PlayInput):
    word: str = about("In any letter case.")


@strawberry.input(description="A move that is one category.")
class CategoryInput(PlayInput):
    category: str = about(OWN_CATEGORY)
