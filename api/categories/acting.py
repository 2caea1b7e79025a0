"""What every mutation of a play does around its command."""

from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar, cast
from uuid import UUID

import strawberry

from adapters.errors import ProviderError
from api.categories.judge import Verdict
from api.categories.plays import CategoryPlay
from api.categories.views import locate, view_of
from api.context import Info
from api.errors import Payload, UserError
from api.fields import about, idempotency_key
from api.rooms import load_room
from domain.categories.running.play import PlayRoom
from domain.categories.running.runner import Outcome, Runner
from domain.refusals import Refusal
from domain.values import Value

View = TypeVar("View", bound=CategoryPlay)


@strawberry.input(description="The play to act on.")
class PlayInput:
    play_id: strawberry.ID = about("The play.")


@strawberry.input
class MoveInput(PlayInput):
    idempotency_key: str | None = idempotency_key()


@strawberry.type(name="Payload", description="The outcome of acting on a play.")
class PlayPayload(Payload, Generic[View]):
    play: View | None = about("As it now stands, also after a refusal.", default=None)
    verdicts: list[Verdict] = about(
        "On this move. A rejection is here, and not in `userErrors`.", default_factory=list
    )


async def act(
    info: Info,
    view: type[View],
    id_: str,
    command: Callable[[Runner, UUID, UUID], Awaitable[Outcome | PlayRoom | None]],
) -> PlayPayload[View]:
    player_id = await info.context.require_player()
    runner, room_id = locate(info, id_, view)
    payload, done = PlayPayload[View](), None
    try:
        done = await command(runner, player_id, room_id)
    except (Refusal, ProviderError) as error:
        payload.user_errors = [UserError.of(error)]
    if isinstance(done, Outcome):
        payload.verdicts, done = Verdict.all_of(done.verdicts), done.room
    if room := done or await load_room(info, runner, player_id, room_id):
        payload.play = cast(View, view_of(runner, room, player_id))
    return payload


async def move(
    info: Info, view: type[View], sent: MoveInput, read: Callable[[], Value]
) -> PlayPayload[View]:
    """`read` makes the move from the input, and may refuse its text."""

    async def command(runner: Runner, player_id: UUID, room_id: UUID) -> Outcome:
        return await runner.move(
            info.context.address, player_id, room_id, read(), sent.idempotency_key
        )

    return await act(info, view, sent.play_id, command)
