"""Who is ahead."""

from enum import Enum
from typing import TYPE_CHECKING, Annotated, Any, Self
from uuid import UUID

import strawberry
from pydantic import Field, TypeAdapter

from api.categories.plays import GAMES
from api.common.context import Info
from api.common.costs import READ, charge
from api.common.fields import about, argument, member, resolved
from api.common.ids import Cached, global_id
from api.common.paging import After, Connection, First, read_page
from api.players.player import Player, get_player
from domain.categories.runner.play import Game, by_best_game, by_wins
from domain.common.refusals import Code, Refusal
from domain.leaderboards.scores import Period
from domain.leaderboards.standings import Place, Standing, Standings
from domain.thinklink.challenges.progress import WINS_BOARD
from domain.thinklink.daily.results import DAILY_BOARD
from domain.thinklink.rounds.lifecycle import VAULT_BOARD

_BY_PLACE: TypeAdapter[Place] = TypeAdapter(tuple[Annotated[int, Field(ge=0, lt=2**31)], UUID])
_LONGEST_REACH = 10


def _measure(game: Game[Any]) -> str:
    if game.ranking is by_wins:
        return "Wins in that category game: one a day against each registered opponent."
    if game.ranking is by_best_game:
        return "The best score in that category game."
    return "The points from each day's first play of that category game."


_BOARDS = {
    "VAULT": member(VAULT_BOARD, "Coins added to the vault."),
    "CHALLENGE_WINS": member(WINS_BOARD, "Wins: one a day against each registered opponent."),
    "DAILY_PROMPT": member(DAILY_BOARD, "Points in daily rounds: coverage in per cent, added up."),
} | {game.name.upper(): member(game.name, _measure(game)) for game in GAMES}

if TYPE_CHECKING:
    LeaderboardKind = Enum
else:
    LeaderboardKind = strawberry.enum(
        Enum("LeaderboardKind", _BOARDS),
        description="What a leaderboard ranks. Bots are on none of them.",
    )


@strawberry.enum(description="The span that a leaderboard covers, in UTC.")
class LeaderboardPeriod(Enum):
    DAY = member("day", "Today.")
    WEEK = member("week", "Since Monday.")
    ALL_TIME = member("all_time", "Ever.")


@strawberry.type(description="A player's place on a leaderboard.")
class LeaderboardEntry:
    player_id: strawberry.Private[UUID]
    rank: int = about("1 is best. Equal scores share a rank.")
    score: int = about("Always above 0: players without a score are not listed.")

    @classmethod
    def of(cls, standing: Standing) -> Self:
        return cls(player_id=standing.player_id, rank=standing.rank, score=standing.score)

    @resolved("Whose place it is.")
    async def player(self, info: Info) -> Player:
        return await get_player(info, self.player_id)


@strawberry.type(description="One ranking over one period.")
class Leaderboard(Cached):
    standings: strawberry.Private[Standings]

    @resolved("From the top.")
    async def entries(
        self, info: Info, first: First = None, after: After = None
    ) -> Connection[LeaderboardEntry]:
        page = read_page(first, after, _BY_PLACE)
        found = await info.context.services.db.read(self.standings.page, page.after, page.limit)
        return page.connection(
            found, lambda each: (each.score, each.player_id), LeaderboardEntry.of
        )

    @resolved("The viewer among their neighbors. Empty if they are signed out or have no score.")
    async def around_viewer(
        self,
        info: Info,
        reach: Annotated[int, argument(f"Neighbors on each side, up to {_LONGEST_REACH}.")] = 3,
    ) -> list[LeaderboardEntry]:
        if not 0 <= reach <= _LONGEST_REACH:
            raise Refusal(
                Code.INVALID_INPUT,
                "`reach` must be from 0 to {most}.",
                reason="REACH",
                most=_LONGEST_REACH,
            )
        player_id = await info.context.player_id()
        if player_id is None:
            return []
        charge(4 * READ)
        found = await info.context.services.db.read(self.standings.around, player_id, reach)
        return [LeaderboardEntry.of(each) for each in found]


@strawberry.type
class LeaderboardQueries:
    @resolved("A ranking. No sign-in is needed.")
    def leaderboard(
        self,
        info: Info,
        kind: LeaderboardKind,
        period: LeaderboardPeriod = LeaderboardPeriod.ALL_TIME,
    ) -> Leaderboard:
        span = Period[period.name].containing(info.context.services.db.clock())
        return Leaderboard(
            id=global_id("leaderboard", f"{kind.value}_{span}"),
            standings=Standings(kind.value, span),
        )
