"""From a play's id to its runner, and from its state to its type in the API."""

from collections.abc import Callable
from typing import Any, TypeVar
from uuid import UUID

from api.categories.plays import CategoryPlay, PlayContext
from api.common.context import Info
from api.common.ids import uuid_in
from api.rooms.room import load_room
from domain.categories.runner.play import PlayRoom
from domain.categories.runner.runner import Runner
from domain.common.refusals import not_found

View = TypeVar("View", bound=type[CategoryPlay])

VIEWS: dict[type, Any] = {}


def view_of_state(state_type: type) -> Callable[[View], View]:
    """Declares the type that shows plays with this kind of state."""

    def register(view: View) -> View:
        VIEWS[state_type] = view
        return view

    return register


def view_of(runner: Runner, room: PlayRoom, viewer_id: UUID) -> CategoryPlay:
    game, state = runner.game, room.game.state
    context = PlayContext(game.name, room, viewer_id, runner.db.clock(), game.score(state))
    view: CategoryPlay = VIEWS[game.state_type].of(state, context)
    return view


def locate(info: Info, id_: str, view: type[CategoryPlay]) -> tuple[Runner, UUID]:
    """Refuses the id of a play that is not of that type."""
    found = _read_id(info, id_)
    if found and issubclass(VIEWS[found[0].game.state_type], view):
        return found
    raise not_found("play", "play_id")


async def find_play(info: Info, id_: str) -> CategoryPlay | None:
    if (found := _read_id(info, id_)) and (player_id := await info.context.player_id()):
        runner, key = found
        room = await load_room(info, runner, player_id, key)
        return view_of(runner, room, player_id) if room else None
    return None


def _read_id(info: Info, id_: str) -> tuple[Runner, UUID] | None:
    name = id_.rpartition("_")[0]
    runner = info.context.runtime.categories.runners.get(name)
    return (runner, key) if runner and (key := uuid_in(name, id_)) else None
