"""The daily prompt."""

from datetime import date, datetime
from typing import Annotated

import strawberry

from api.common.context import Info
from api.common.costs import READ, charge
from api.common.errors import mutation
from api.common.fields import KeyInput, about, argument, key_in, resolved
from api.common.ids import Cached, global_id, part_id
from api.thinklink.prompts import Prompt
from api.thinklink.round_and_challenge import Round
from api.thinklink.round_operations import RoundPayload
from domain.common.refusals import Code, Refusal
from domain.thinklink.corpus.prompts import find_prompt
from domain.thinklink.daily import results
from domain.thinklink.daily.commands import start_daily_round
from domain.thinklink.daily.days import GRACE, midnight_after, past_prompt_id
from domain.thinklink.daily.streaks import Streak, streaks_of
from domain.thinklink.reading import daily_round
from domain.thinklink.rounds import round as domain

_LONGEST_LINK = 500


@strawberry.type(description="Where a finished daily round stands among that day's, so far.")
class DailyStanding(Cached):
    points: int = about("Its coverage in per cent.")
    rank: int = about("1 is best. Equal points share a rank.")
    ahead_of: float = about("The share of the other players who have fewer points, from 0 to 1.")


@strawberry.type(description="Days in a row on which a player has started the daily round.")
class DailyStreak(Cached):
    days: int = about("It falls to 0 once a whole day has been missed.")
    best: int = about("The longest so far.")


@strawberry.type(description="One UTC day's prompt, which is the same for everyone.")
class DailyPrompt(Cached):
    own: strawberry.Private[domain.Round | None]
    day: date = about("In UTC.")
    next_at: datetime = about("When the next day's can be started.")
    closes_at: datetime = about("When its open rounds end, and its board can be seen.")

    @resolved("The viewer's round. Null if they have not started one, or are signed out.")
    def round(self) -> Round | None:
        return Round.of(self.own) if self.own else None

    @resolved("Null until the viewer has started it or the day has closed, or if nobody played.")
    async def prompt(self, info: Info) -> Prompt | None:
        if self.own:
            return Prompt.of(self.own.prompt)
        charge(2 * READ)
        db = info.context.services.db
        prompt_id = await db.read(past_prompt_id, self.day)
        card = await db.read(find_prompt, prompt_id) if prompt_id else None
        return Prompt.of(card) if card else None

    @resolved("How many have finished it.")
    async def players(self, info: Info) -> int:
        charge(2 * READ)
        return (await info.context.services.db.read(results.field_of, self.day)).players

    @resolved("Null until the viewer has finished it.")
    async def standing(self, info: Info) -> DailyStanding | None:
        if not (self.own and self.own.result):
            return None
        charge(2 * READ)
        points = results.points_of(self.own)
        field = await info.context.services.db.read(results.field_of, self.day, points)
        others = max(field.players - 1, 1)
        return DailyStanding(
            id=part_id("standing", self.id),
            points=points,
            rank=field.ahead + 1,
            ahead_of=field.behind / others,
        )

    @resolved("The viewer's, as it is today. Null if they are signed out.")
    async def streak(self, info: Info) -> DailyStreak | None:
        player_id = await info.context.player_id()
        if player_id is None:
            return None
        streak = await info.context.load(streaks_of, player_id) or Streak()
        return DailyStreak(id=global_id("streak", player_id), days=streak.days, best=streak.best)

    @resolved("A few lines to post, which give nothing away. Null until the viewer has finished.")
    async def share_text(
        self,
        info: Info,
        link: Annotated[str | None, argument("Your own page. Else it is this server's.")] = None,
    ) -> str | None:
        if link and len(link) > _LONGEST_LINK:
            raise Refusal(
                Code.INVALID_INPUT,
                "`link` has at most {most} characters.",
                reason="LINK",
                most=_LONGEST_LINK,
            )
        if not (self.own and self.own.result):
            return None
        streak = await info.context.load(streaks_of, self.own.player_id) or Streak()
        days = streak.days if streak.last_day == self.day else 0
        return results.share_text(self.own, days, link or f"{info.context.base_url}#/daily")


@strawberry.type
class DailyQueries:
    @resolved("A day's prompt. No sign-in is needed. Null for a day that has not come.")
    async def daily_prompt(
        self, info: Info, day: Annotated[date | None, argument("Today when absent.")] = None
    ) -> DailyPrompt | None:
        game = info.context.thinklink
        today = game.db.clock().date()
        if (day := day or today) > today:
            return None
        player_id = await info.context.player_id()
        return DailyPrompt(
            id=global_id("daily", day.isoformat()),
            own=await daily_round(game, player_id, day) if player_id else None,
            day=day,
            next_at=midnight_after(day),
            closes_at=midnight_after(day) + GRACE,
        )


@strawberry.type
class DailyMutations:
    @mutation("Deals today's free round. If the viewer has had it, the result is that round.")
    async def start_daily_round(self, info: Info, input: KeyInput | None = None) -> RoundPayload:
        player_id = await info.context.require_player()
        started = await start_daily_round(info.context.thinklink, player_id, key_in(input))
        return RoundPayload(round=Round.of(started), player_id=player_id)
