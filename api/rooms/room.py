"""What the games that are played in rooms have in common."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from enum import Enum
from uuid import UUID

import strawberry

from api.common.context import Info
from api.common.fields import member
from api.common.live_state import follow
from domain.players.presence import AWAY_AFTER
from domain.rooms.room import Game, Room, Status
from domain.rooms.service import RoomService
from domain.rooms.store import room_topic

AWAY = f"Whether nothing has been heard from them for {AWAY_AFTER.seconds} s."
REMOVING = (
    "For the host: takes a player's seat. One who is away can be removed during a game, and may "
    "come back. Anyone else can be removed only between games, and for good."
)


@strawberry.enum(description="Where a room, or a play of a category game, stands.")
class RoomStatus(Enum):
    LOBBY = member("lobby", "Players gather, and no game has begun.")
    PLAYING = member("playing", "A game is under way.")
    FINISHED = member("finished", "The game is over. A host can start another, unless `closed`.")


async def load_room(
    info: Info, service: RoomService[Game], player_id: UUID, room_id: UUID
) -> Room[Game] | None:
    return await service.visible(
        player_id, await info.context.load(service.store.find_many, room_id)
    )


async def follow_room(
    info: Info, service: RoomService[Game], room_id: UUID, *, until_closed: bool
) -> AsyncGenerator[tuple[Room[Game], UUID], None]:
    """Every version from the current one, each with the viewer's id."""
    store = service.store

    async def read(player_id: UUID) -> tuple[UUID, list[Room[Game]]]:
        room = await load_room(info, service, player_id, room_id)
        if room is None:
            raise service.missing()
        has_gap = 0 < sent < room.version - 1
        missed = (
            await service.db.read(store.between, room_id, sent, room.version) if has_gap else []
        )
        return player_id, [*missed, room]

    sent = 0
    updates = follow(
        info, lambda _: room_topic(room_id), read, lambda each: store.due_at(each[1][-1])
    )
    async with aclosing(updates):
        async for player_id, versions in updates:
            for room in versions:
                if room.version > sent:
                    yield room, player_id
                    sent = room.version
                if room.is_closed or (room.status is Status.FINISHED and not until_closed):
                    return
