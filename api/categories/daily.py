"""Coalition and Bench: a player's own play, and the day that everyone shares."""

from datetime import date, datetime
from typing import Annotated, Self
from uuid import UUID

import strawberry
from pydantic import Field, TypeAdapter

from api.categories.judge import Verdict
from api.categories.plays import CategoryPlay, Scene, WordGroup
from api.categories.solo import SortingPlay
from api.context import Info
from api.costs import ROW
from api.fields import about, resolved
from api.paging import After, Connection, First, read_page
from api.players import OfPlayer
from domain.categories.daily.claims import Claim, claim_counts, claims_after
from domain.categories.daily.entries import Entry, Place
from domain.categories.daily.group_names import WITHHELD
from domain.categories.games.foraging import Bench
from domain.categories.games.sorting import Sorting

_Small = Annotated[int, Field(ge=0, lt=2**31)]
_BY_CLAIM: TypeAdapter[int] = TypeAdapter(_Small)
_BY_PLACE: TypeAdapter[Place] = TypeAdapter(tuple[_Small, UUID])


@strawberry.type(description="One group of a Coalition entry.")
class CoalitionGroup:
    verdict: Verdict = about("Its category, words and tightness.")
    players: int | None = about("All who grouped these words together. Null until the day closes.")


@strawberry.type(description="An accepted sort of the day's board.")
class CoalitionEntry(OfPlayer):
    score: int = about("20 times the mean tightness, plus, once final, 20 times the mean rarity.")
    final: bool = about("Whether the day has closed, and rarity has been counted.")
    groups: list[CoalitionGroup] = about("In the order given.")
    share_text: str = about("A few lines to post, which give away no answer.")

    @classmethod
    def of(cls, entry: Entry) -> Self:
        sharers = entry.sharers or [None] * len(entry.groups)
        return cls(
            player_id=entry.player_id,
            score=entry.score,
            final=entry.sharers is not None,
            groups=[
                CoalitionGroup(verdict=Verdict.of(group), players=players)
                for group, players in zip(entry.groups, sharers, strict=True)
            ],
            share_text=entry.share_text,
        )


async def _entry(info: Info, player_id: UUID, day: date) -> CoalitionEntry | None:
    found = await info.context.runtime.categories.entry(player_id, day)
    return CoalitionEntry.of(found) if found else None


@strawberry.type(description="Coalition. Its `score` leaves out rarity, which `entry` adds.")
class CoalitionPlay(SortingPlay):
    entrant: strawberry.Private[tuple[UUID, date]]

    @classmethod
    def of(cls, state: Sorting, scene: Scene) -> Self:
        entrant = scene.viewer_id, scene.room.game.dealt_on
        return cls(**scene.common, **cls.sorting(state), entrant=entrant)

    @resolved("Null until a sort is accepted.")
    async def entry(self, info: Info) -> CoalitionEntry | None:
        return await _entry(info, *self.entrant)


@strawberry.type(description="One day of Coalition.")
class CoalitionDay:
    day: date = about("In UTC.")
    words: list[str] = about("The board.")
    closes_at: datetime = about("When entries are counted and shown.")
    solution: list[WordGroup] | None = about("The sort that it was made from. Null until then.")

    @resolved("The viewer's own.")
    async def my_entry(self, info: Info) -> CoalitionEntry | None:
        return await _entry(info, await info.context.require_player(), self.day)

    @resolved(
        "From the best. Empty until the day closes. Another player's own name for a group reads "
        f'"{WITHHELD}" until an operator has approved it.'
    )
    async def entries(
        self, info: Info, first: First = None, after: After = None
    ) -> Connection[CoalitionEntry]:
        page = read_page(first, after, _BY_PLACE, item_cost=6 * ROW)
        games, viewer_id = info.context.runtime.categories, await info.context.require_player()
        found = await games.public_entries(viewer_id, self.day, page.after, page.limit)
        return page.connection(found, lambda each: (each.score, each.room_id), CoalitionEntry.of)


@strawberry.type(description="A word on the bench, and who was first to it.")
class BenchClaim(OfPlayer):
    number: int = about("From 1 each day, without gaps.")
    word: str = about("In lower case.")

    @classmethod
    def of(cls, claim: Claim) -> Self:
        return cls(player_id=claim.player_id, number=claim.number, word=claim.word)


@strawberry.type(description="One day of Bench.")
class BenchDay:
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


@strawberry.type(description="Bench: a point for each word that the viewer was first to.")
class BenchPlay(CategoryPlay):
    category: str = about("What the words must fit.")
    found: list[str] = about("The viewer's claims, in order.")
    rejected: list[str] = about("In order.")
    rejections_left: int = about("The viewer's day ends at 0.")

    @classmethod
    def of(cls, state: Bench, scene: Scene) -> Self:
        return cls(
            **scene.common,
            category=state.category,
            found=list(state.found),
            rejected=list(state.rejected),
            rejections_left=state.rejections_left,
        )
