"""Reading the category games."""

from datetime import date
from typing import Annotated

import strawberry

from api.categories.daily import BenchDay, CoalitionDay
from api.categories.judge import Judge
from api.categories.plays import CategoryGame, CategoryPlay, WordGroup
from api.categories.views import VIEWS, find_play
from api.context import Info
from api.fields import about, argument, resolved
from domain.categories.daily.boards import closing_of, counting_of
from domain.categories.daily.claims import BENCH
from domain.categories.daily.entries import COALITION

Day = Annotated[date | None, argument("In UTC; today if absent.")]


@strawberry.type(description="A category game on offer.")
class CategoryGameInfo:
    game: CategoryGame = about("Which one.")
    play_type: str = about("The `__typename` of its plays, by which to choose a screen.")
    summary: str = about("Its rule, in a sentence.")
    seconds: int | None = about("Its time limit. Null where it runs by day or by turn.")
    daily: bool = about("Whether everyone gets one board, and one play, each UTC day.")


@strawberry.type
class CategoryQueries:
    @resolved("The judge of the category games. No sign-in is needed.")
    def judge(self, info: Info) -> Judge:
        return Judge.of(info)

    @resolved("Every category game. No sign-in is needed.")
    def category_games(self, info: Info) -> list[CategoryGameInfo]:
        return [
            CategoryGameInfo(
                game=CategoryGame.__members__[name.upper()],
                play_type=VIEWS[runner.game.state_type].__name__,
                summary=runner.game.summary,
                seconds=runner.game.seconds,
                daily=runner.game.daily,
            )
            for name, runner in info.context.runtime.categories.runners.items()
        ]

    @resolved("One of the viewer's plays, or null.")
    async def category_play(self, info: Info, id: strawberry.ID) -> CategoryPlay | None:
        return await find_play(info, id)

    @resolved("Null for a day to come, or one without a board. It needs a sign-in.")
    async def bench(self, info: Info, day: Day = None) -> BenchDay | None:
        await info.context.require_player()
        parlor, day = info.context.runtime.categories, day or today(info)
        if (board := await parlor.board(BENCH, day)) is None:
            return None
        closes_at = closing_of(day, parlor.court.rules)
        return BenchDay(day=day, category=board.category, closes_at=closes_at)

    @resolved("Null for a day to come, or one without a board. It needs a sign-in.")
    async def coalition(self, info: Info, day: Day = None) -> CoalitionDay | None:
        await info.context.require_player()
        parlor, day = info.context.runtime.categories, day or today(info)
        if (board := await parlor.board(COALITION, day)) is None:
            return None
        return CoalitionDay(
            day=day,
            words=list(board.board),
            closes_at=counting_of(day, parlor.court.rules),
            solution=list(map(WordGroup.of, board.solution)) if parlor.is_counted(day) else None,
        )


def today(info: Info) -> date:
    return info.context.services.db.clock().date()
