"""Heist and Bench, live."""

from collections.abc import AsyncIterator
from contextlib import aclosing
from typing import Annotated, cast
from uuid import UUID

import strawberry

from api.categories.daily import BenchClaim
from api.categories.heist import HeistPlay
from api.categories.queries import Day, today
from api.categories.views import locate, view_of
from api.context import Info
from api.fields import argument, subscription
from api.following import follow
from api.rooms import follow_room
from domain.categories.daily.claims import Claim, bench_topic, claims_following
from domain.refusals import not_found


@strawberry.type
class CategorySubscriptions:
    @subscription(
        "The room now, then each change, then the finished game; and then it ends. "
        "Only those with a seat can subscribe."
    )
    async def heist(
        self,
        info: Info,
        play_id: strawberry.ID,
        until_closed: Annotated[bool, argument("Goes on through rematches.")] = False,
    ) -> AsyncIterator[HeistPlay]:
        runner, key = locate(info, play_id, HeistPlay)
        async with aclosing(follow_room(info, runner, key, until_closed=until_closed)) as versions:
            async for room, player_id in versions:
                yield cast(HeistPlay, view_of(runner, room, player_id))

    @subscription("Each of a day's claims in order, old and new. It ends when the day has closed.")
    async def bench_claims(
        self,
        info: Info,
        day: Day = None,
        after: Annotated[int, argument("The `number` of the last claim that the client has.")] = 0,
    ) -> AsyncIterator[BenchClaim]:
        parlor, which = info.context.runtime.categories, day or today(info)
        if which > today(info):
            raise not_found("day")

        async def read(_viewer: UUID) -> tuple[bool, list[Claim]]:
            is_over = parlor.is_counted(which)
            return is_over, await info.context.load(claims_following, (which, after)) or []

        async with aclosing(follow(info, lambda _: bench_topic(which), read)) as news:
            async for is_over, claims in news:
                for claim in claims:
                    yield BenchClaim.of(claim)
                    after = claim.number
                if is_over:
                    return
