"""How the service is doing."""

from datetime import date, datetime
from typing import Annotated, Any, Self

import strawberry

from api.common.fields import about, argument, resolved
from api.common.ids import global_id
from api.operator.context import Info
from domain.operating.stats import reading

_NEXT_DAY = "The share of new players who played on the day after their first."
_NEXT_WEEK = "The share of new players who played 7 to 13 days after their first."
_PENDING = " It leaves out those who still have time to, and is null if that leaves nobody."


@strawberry.type(description="How much a game was played.")
class StatsPlays:
    game: str = about(
        '"thinklink", "race", "practice", "daily_prompt", "party", "sync_think", or a category '
        "game."
    )
    plays: int = about("One for each person in each game.")


@strawberry.type(description="What one kind of ledger entry did, to wallets and vaults together.")
class StatsCoins:
    movement: str = about('Such as "payout".')
    made: float = about("Coins given to players. A whole number, which may be too large for Int.")
    spent: float = about("Coins taken from players, likewise.")


@strawberry.type(description="One day, in UTC.")
class StatsDay:
    day: date = about("Which.")
    players: int = about("People who began a game.")
    new_players: int = about("Those who had never played before.")
    next_day_return: float | None = about(_NEXT_DAY + _PENDING)
    next_week_return: float | None = about(_NEXT_WEEK + _PENDING)
    plays: list[StatsPlays] = about("The games that were played, most played first.")
    coins: list[StatsCoins] = about("The movements that there were.")

    @classmethod
    def of(cls, day: reading.Day) -> Self:
        return cls(**vars(day) | _lists(day))


@strawberry.type(description="A guess that matched nothing in paid rounds.")
class StatsMiss:
    prompt_id: strawberry.ID = about("The prompt that it was given for.")
    prompt: str = about("That prompt's text.")
    text: str = about("Players' own words, which nobody has reviewed.")
    times: int = about("How often it was a strike or a close call.")
    last_day: date = about("When it last was.")

    @classmethod
    def of(cls, miss: reading.Miss) -> Self:
        fields: dict[str, Any] = vars(miss) | {"prompt_id": global_id("prompt", miss.prompt_id)}
        return cls(**fields)


@strawberry.type(description="A player whose play looks looked up. It is a hint, and no proof.")
class StatsFlag:
    player_id: strawberry.ID = about("Who.")
    username: str = about("Their name now.")
    why: str = about("What their latest rounds show, in a sentence.")

    @classmethod
    def of(cls, flag: reading.Flag) -> Self:
        return cls(**vars(flag) | {"player_id": global_id("player", flag.player_id)})


@strawberry.type(description="How the service is doing. Bots are left out.")
class Stats:
    days: list[StatsDay] = about("Oldest first, and ending with today.")
    new_players: int = about("People who first played in these days.")
    next_day_return: float | None = about(_NEXT_DAY + _PENDING)
    next_week_return: float | None = about(_NEXT_WEEK + _PENDING)
    plays: list[StatsPlays] = about("Every game over these days, most played first.")
    coins: list[StatsCoins] = about("The movements that there were in these days.")
    misses: list[StatsMiss] = about("The commonest of all time.")
    flags: list[StatsFlag] = about("Those who played last come first.")
    uncounted_since: datetime | None = about(
        "Null unless counting is behind, as after an upgrade. Figures from then on are too low."
    )

    @classmethod
    def of(cls, stats: reading.Stats) -> Self:
        parts: dict[str, Any] = {
            "days": list(map(StatsDay.of, stats.days)),
            "misses": list(map(StatsMiss.of, stats.misses)),
            "flags": list(map(StatsFlag.of, stats.flags)),
        }
        return cls(**vars(stats) | _lists(stats) | parts)


def _lists(period: reading.Day | reading.Stats) -> dict[str, Any]:
    return {
        "plays": [StatsPlays(**vars(each)) for each in period.plays],
        "coins": [StatsCoins(**vars(each)) for each in period.coins],
    }


@strawberry.type
class Queries:
    @resolved("Players, plays, coins, misses, and play that looks looked up.")
    async def stats(
        self,
        info: Info,
        days: Annotated[int, argument(f"How many, up to {reading.MOST_DAYS}.")] = 30,
        limit: Annotated[
            int, argument(f"The most misses, and the most flags, up to {reading.MOST_LISTED}.")
        ] = 20,
    ) -> Stats:
        return Stats.of(await reading.read_stats(info.context.operator, days, limit))
