"""A room, live."""

from collections.abc import AsyncIterator
from contextlib import aclosing
from typing import Annotated

import strawberry

from api.common.context import Info
from api.common.fields import argument, subscription
from api.common.ids import require_uuid
from api.rooms.room import follow_room
from api.sync_think.room import SyncRoom


@strawberry.type
class SyncSubscriptions:
    @subscription(
        "The room now, then each change, then the finished game; and then it ends. "
        "Only those with a seat can subscribe."
    )
    async def sync_room(
        self,
        info: Info,
        room_id: strawberry.ID,
        until_closed: Annotated[bool, argument("Goes on through rematches.")] = False,
    ) -> AsyncIterator[SyncRoom]:
        key, sync = require_uuid("room", room_id, "room_id"), info.context.runtime.sync_think
        async with aclosing(follow_room(info, sync, key, until_closed=until_closed)) as versions:
            async for room, player_id in versions:
                yield SyncRoom.of(room, player_id)
