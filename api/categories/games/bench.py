"""Bench: a player's own play, and the day that everyone shares."""

from collections.abc import AsyncIterator
from contextlib import aclosing
from datetime import date, datetime
from typing import Annotated, Self
from uuid import UUID

import strawberry
from pydantic import TypeAdapter

from api.categories.daily import Day, SmallNumber, today
from api.categories.lookup import view_of_state
from api.categories.moves import PlayPayload, WordInput, move
from api.categories.plays import CategoryPlay, PlayContext
from api.common.context import Info
from api.common.errors import mutation
from api.common.fields import about, argument, resolved, subscription
from api.common.ids import Cached, global_id
from api.common.live_state import follow
from api.common.paging import After, Connection, First, read_page
from api.players.player import OfPlayer
from domain.categories.daily.boards import closing_of
from domain.categories.daily.claims import (
    BENCH,
    Claim,
    bench_topic,
    claim_counts,
    claims_after,
    claims_following,
)
from domain.categories.games.bench import Bench
from domain.categories.rules.adding_words import AddedWord
from domain.common.refusals import not_found

_BY_CLAIM: TypeAdapter[int] = TypeAdapter(SmallNumber)


@strawberry.type(description="A word on the bench, and who was first to it.")
class BenchClaim(OfPlayer):
    number: int = about("From 1 each day, without gaps.")
    word: str = about("In lower case.")

    @classmethod
    def of(cls, claim: Claim) -> Self:
        return cls(player_id=claim.player_id, number=claim.number, word=claim.word)


@strawberry.type(description="One day of Bench.")
class BenchDay(Cached):
    day: date = about("In UTC.")
    category: str = about("What the words must fit.")
    closes_at: datetime = about("When the last word is taken.")

    @resolved("How many words have been claimed.")
    async def claim_count(self, info: Info) -> int:
        return await info.context.load(claim_counts, self.day) or 0

    @resolved("From the first. The `benchClaims` subscription carries on from any of them.")
    async def claims(
        self, info: Info, first: First = None, after: After = None
    ) -> Connection[BenchClaim]:
        page = read_page(first, after, _BY_CLAIM)
        db = info.context.services.db
        found = await db.read(claims_after, self.day, page.after or 0, page.limit)
        return page.connection(found, lambda claim: claim.number, BenchClaim.of)


@view_of_state(Bench)
@strawberry.type(description="Bench: a point for each word that the viewer was first to.")
class BenchPlay(CategoryPlay):
    category: str = about("What the words must fit.")
    found: list[str] = about("The viewer's claims, in order.")
    rejected: list[str] = about("In order.")
    rejections_left: int = about("The viewer's day ends at 0.")

    @classmethod
    def of(cls, state: Bench, context: PlayContext) -> Self:
        return cls(
            **context.common,
            category=state.category,
            found=list(state.found),
            rejected=list(state.rejected),
            rejections_left=state.rejections_left,
        )


@strawberry.type
class Queries:
    @resolved("Null for a day to come, or one without a board. It needs a sign-in.")
    async def bench(self, info: Info, day: Day = None) -> BenchDay | None:
        await info.context.require_player()
        games, day = info.context.runtime.categories, day or today(info)
        if (board := await games.board(BENCH, day)) is None:
            return None
        closes_at = closing_of(day, games.shared.daily)
        return BenchDay(
            id=global_id("day", f"{BENCH}_{day}"),
            day=day,
            category=board.category,
            closes_at=closes_at,
        )


@strawberry.type
class Mutations:
    @mutation("Bench: claims a dictionary word or known compound, unless someone has.")
    async def claim_bench_word(self, info: Info, input: WordInput) -> PlayPayload[BenchPlay]:
        return await move(info, BenchPlay, input, lambda: AddedWord(word=input.word))


@strawberry.type
class Subscriptions:
    @subscription("Each of a day's claims in order, old and new. It ends when the day has closed.")
    async def bench_claims(
        self,
        info: Info,
        day: Day = None,
        after: Annotated[int, argument("The `number` of the last claim that the client has.")] = 0,
    ) -> AsyncIterator[BenchClaim]:
        games, which = info.context.runtime.categories, day or today(info)
        if which > today(info):
            raise not_found("day")

        async def read(_viewer: UUID) -> tuple[bool, list[Claim]]:
            is_over = games.is_counted(which)
            return is_over, await info.context.load(claims_following, (which, after)) or []

        async with aclosing(follow(info, lambda _: bench_topic(which), read)) as updates:
            async for is_over, claims in updates:
                for claim in claims:
                    yield BenchClaim.of(claim)
                    after = claim.number
                if is_over:
                    return
