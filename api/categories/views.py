"""From a play's id to its runner, and from its state to its type in the API."""

from typing import Any
from uuid import UUID

from api.categories.daily import BenchPlay, CoalitionPlay
from api.categories.heist import HeistPlay
from api.categories.plays import CategoryPlay, Scene
from api.categories.solo import (
    BridgePlay,
    HiddenPlay,
    InversePlay,
    MisfitPlay,
    PilePlay,
    StretchPlay,
    ThreadedPlay,
)
from api.context import Info
from api.ids import uuid_in
from api.rooms import load_room
from domain.categories.games.bridge import Bridge
from domain.categories.games.foraging import Bench, Stretch
from domain.categories.games.heist import Heist
from domain.categories.games.hidden import Hidden
from domain.categories.games.misfit import Misfit
from domain.categories.games.pile import Pile
from domain.categories.games.sorting import Coalition, Inverse
from domain.categories.games.threaded import Threaded
from domain.categories.running.play import PlayRoom
from domain.categories.running.runner import Runner
from domain.refusals import not_found

VIEWS: dict[type, Any] = {
    Pile: PilePlay,
    Bridge: BridgePlay,
    Threaded: ThreadedPlay,
    Stretch: StretchPlay,
    Inverse: InversePlay,
    Misfit: MisfitPlay,
    Coalition: CoalitionPlay,
    Bench: BenchPlay,
    Heist: HeistPlay,
    Hidden: HiddenPlay,
}


def view_of(runner: Runner, room: PlayRoom, viewer_id: UUID) -> CategoryPlay:
    game, state = runner.game, room.game.state
    scene = Scene(game.name, room, viewer_id, runner.db.clock(), game.score(state))
    view: CategoryPlay = VIEWS[game.state_type].of(state, scene)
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
