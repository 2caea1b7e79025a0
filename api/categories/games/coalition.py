"""Coalition: a player's own play, and the day that everyone shares."""

from datetime import date, datetime
from typing import Self
from uuid import UUID

import strawberry
from pydantic import TypeAdapter

from api.categories.daily import Day, SmallNumber, today
from api.categories.judge import Verdict
from api.categories.lookup import view_of_state
from api.categories.moves import PlayPayload, move
from api.categories.plays import PlayContext, WordGroup
from api.categories.sorting import SortingPlay, SortInput
from api.common.context import Info
from api.common.costs import ROW
from api.common.errors import mutation
from api.common.fields import about, resolved
from api.common.ids import Cached, global_id
from api.common.paging import After, Connection, First, read_page
from api.players.player import OfPlayer
from domain.categories.daily.boards import counted_by
from domain.categories.daily.entries import COALITION, Entry, Place
from domain.categories.daily.group_names import WITHHELD
from domain.categories.games.coalition import Coalition
from domain.categories.rules.sorting import Sorting

_BY_PLACE: TypeAdapter[Place] = TypeAdapter(tuple[SmallNumber, UUID])


@strawberry.type(description="One group of a Coalition entry.")
class CoalitionGroup:
    verdict: Verdict = about("Its category, words and tightness.")
    players: int | None = about("All who grouped these words together. Null until the day closes.")


@strawberry.type(description="An accepted sort of the day's board.")
class CoalitionEntry(OfPlayer, Cached):
    score: int = about("20 times the mean tightness, plus, once final, 20 times the mean rarity.")
    final: bool = about("Whether the day has closed, and rarity has been counted.")
    groups: list[CoalitionGroup] = about("In the order given.")
    share_text: str = about("A few lines to post, which give away no answer.")

    @classmethod
    def of(cls, entry: Entry) -> Self:
        sharers = entry.sharers or [None] * len(entry.groups)
        return cls(
            id=global_id("entry", entry.room_id),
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


@view_of_state(Coalition)
@strawberry.type(description="Coalition. Its `score` leaves out rarity, which `entry` adds.")
class CoalitionPlay(SortingPlay):
    entrant: strawberry.Private[tuple[UUID, date]]

    @classmethod
    def of(cls, state: Sorting, context: PlayContext) -> Self:
        entrant = context.viewer_id, context.room.game.dealt_on
        return cls(**context.common, **cls.sorting(state), entrant=entrant)

    @resolved("Null until a sort is accepted.")
    async def entry(self, info: Info) -> CoalitionEntry | None:
        return await _entry(info, *self.entrant)


@strawberry.type(description="One day of Coalition.")
class CoalitionDay(Cached):
    day: date = about("In UTC.")
    words: list[str] = about("The board.")
    closes_at: datetime = about("When entries are counted and shown.")
    solution: list[WordGroup] | None = about("The sort that it was made from. Null until then.")
    other_solution: list[WordGroup] | None = about(
        "A second sort that the decks accept. Null until then, or if it was dealt without one."
    )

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


@strawberry.type
class Queries:
    @resolved("Null for a day to come, or one without a board. It needs a sign-in.")
    async def coalition(self, info: Info, day: Day = None) -> CoalitionDay | None:
        await info.context.require_player()
        games, day = info.context.runtime.categories, day or today(info)
        if (board := await games.board(COALITION, day)) is None:
            return None
        first, second = (
            list(map(WordGroup.of, sort)) if sort and games.is_counted(day) else None
            for sort in (board.solution, board.other_solution)
        )
        return CoalitionDay(
            id=global_id("day", f"{COALITION}_{day}"),
            day=day,
            words=list(board.board),
            closes_at=counted_by(day, games.shared.daily),
            solution=first,
            other_solution=second,
        )


@strawberry.type
class Mutations:
    @mutation("Coalition: the first sort that is accepted is the viewer's one entry for the day.")
    async def submit_coalition_sort(
        self, info: Info, input: SortInput
    ) -> PlayPayload[CoalitionPlay]:
        return await move(info, CoalitionPlay, input, input.read)
