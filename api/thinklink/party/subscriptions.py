"""A party, live."""

from collections.abc import AsyncIterator
from contextlib import aclosing
from uuid import UUID

import strawberry

from api.common.context import Info
from api.common.fields import subscription
from api.common.ids import require_uuid
from api.common.live_state import follow
from api.thinklink.party.party import Party, load_view
from domain.thinklink.party.feed import HOST, PLAYERS
from domain.thinklink.party.view import PartyView


@strawberry.type
class PartySubscriptions:
    @subscription(
        "The party now, and as it changes, until it closes. Each event is the whole state. A "
        "phase, a tile, a pause, a ruling and a removal come at once. Guesses and arrivals are "
        "gathered: for half a second for the host, and for up to five for a hundred players."
    )
    async def party(self, info: Info, party_id: strawberry.ID) -> AsyncIterator[Party]:
        runtime, room_id = info.context.runtime, require_uuid("party", party_id, "party_id")
        viewer_id = await info.context.require_player()
        if (first := await load_view(info, viewer_id, room_id)) is None:
            raise runtime.parties.missing()
        topic, sent = HOST if viewer_id == first.room.host_id else PLAYERS, None

        with runtime.party_feeds.following(room_id) as feed:

            async def read(_player_id: UUID) -> PartyView:
                view = feed.latest(first)
                if view is None or viewer_id not in view.room.seats:
                    raise runtime.parties.missing()
                return view

            async with aclosing(follow(info, lambda _: topic, read, events=feed.events)) as views:
                async for view in views:
                    if view is not sent and view != sent:
                        yield Party.of(view, viewer_id)
                        sent = view
                    if view.room.is_closed:
                        return
