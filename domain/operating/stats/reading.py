"""The figures that an operator reads. No statement here visits a round that has been counted."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from uuid import UUID

import sqlalchemy as sa

from adapters.errors import OperatorError
from adapters.transaction import Transaction
from domain.operating.operator import Operator
from domain.operating.stats.attendance import RETURNS
from domain.operating.stats.looking_up import explain, recent_plays
from domain.operating.stats.tables import Measure
from domain.operating.stats.tallying import ENTRY_WAITS, PRACTICE, RACE, ROUND_WAITS, SOLO, misses
from domain.operating.stats.totals import totals
from domain.players.bans import IS_BANNED
from domain.players.lookup import players
from domain.rooms.store import starts
from domain.thinklink.corpus.snapshots import prompts
from domain.thinklink.rounds.store import rounds
from domain.wallet.ledger import entries

MOST_DAYS = 366
MOST_LISTED = 500

_LATE = timedelta(minutes=2)

_Counts = defaultdict[Measure, Counter[str]]


@dataclass(frozen=True)
class Plays:
    game: str
    plays: int


@dataclass(frozen=True)
class Coins:
    movement: str
    made: int
    spent: int


@dataclass(frozen=True)
class Day:
    day: date
    players: int
    new_players: int
    next_day_return: float | None
    next_week_return: float | None
    plays: list[Plays]
    coins: list[Coins]


@dataclass(frozen=True)
class Miss:
    prompt_id: int
    prompt: str
    text: str
    times: int
    last_day: date


@dataclass(frozen=True)
class Flag:
    player_id: UUID
    username: str
    why: str


@dataclass(frozen=True)
class Stats:
    days: list[Day]
    new_players: int
    next_day_return: float | None
    next_week_return: float | None
    plays: list[Plays]
    coins: list[Coins]
    misses: list[Miss]
    flags: list[Flag]
    uncounted_since: datetime | None


async def read_stats(operator: Operator, days: int, limit: int) -> Stats:
    if not 1 <= days <= MOST_DAYS:
        raise OperatorError(f"Ask for 1 to {MOST_DAYS} days.")
    if not 1 <= limit <= MOST_LISTED:
        raise OperatorError(f"The limit is from 1 to {MOST_LISTED}.")
    games = [SOLO, RACE, PRACTICE, *(service.store.game for service in operator.room_services)]
    return await operator.db.read(_read, games, days, limit)


def _read(tx: Transaction, games: list[str], days: int, limit: int) -> Stats:
    today = tx.now().date()
    first = today - timedelta(days=days - 1)
    by_day = {first + timedelta(days=later): _Counts(Counter) for later in range(days)}
    whole = _Counts(Counter)
    whole[Measure.PLAYS].update(dict.fromkeys(games, 0))
    for day, measure, name, total in tx.run(
        sa.select(totals).where(totals.c.day.between(first, today))
    ):
        by_day[day][measure][name] = total
        whole[measure][name] += total

    def returned(measure: Measure, cohorts: Iterable[date]) -> float | None:
        """Among those whose time to come back is over."""
        over = [by_day[day] for day in cohorts if (today - day).days >= RETURNS[measure].stop]
        new = sum(counts[Measure.NEW_PLAYERS].total() for counts in over)
        return sum(counts[measure].total() for counts in over) / new if new else None

    return Stats(
        days=[
            Day(
                day=day,
                players=counts[Measure.PLAYERS].total(),
                new_players=counts[Measure.NEW_PLAYERS].total(),
                next_day_return=returned(Measure.BACK_NEXT_DAY, [day]),
                next_week_return=returned(Measure.BACK_NEXT_WEEK, [day]),
                plays=_plays(counts),
                coins=_coins(counts),
            )
            for day, counts in by_day.items()
        ],
        new_players=whole[Measure.NEW_PLAYERS].total(),
        next_day_return=returned(Measure.BACK_NEXT_DAY, by_day),
        next_week_return=returned(Measure.BACK_NEXT_WEEK, by_day),
        plays=_plays(whole),
        coins=_coins(whole),
        misses=_commonest_misses(tx, limit),
        flags=_flags(tx, limit),
        uncounted_since=_uncounted_since(tx),
    )


def _plays(counts: _Counts) -> list[Plays]:
    return [Plays(*each) for each in counts[Measure.PLAYS].most_common()]


def _coins(counts: _Counts) -> list[Coins]:
    made, spent = counts[Measure.COINS_MADE], counts[Measure.COINS_SPENT]
    return [Coins(name, made[name], spent[name]) for name in sorted({*made, *spent})]


def _commonest_misses(tx: Transaction, limit: int) -> list[Miss]:
    order = "times", "prompt_id", "text"
    top = sa.select(misses).order_by(*(misses.c[name].desc() for name in order)).limit(limit)
    page = top.subquery()
    found = sa.select(page.c.prompt_id, prompts.c.text, *page.c["text", "times", "last_day"]).join(
        prompts, prompts.c.prompt_id == page.c.prompt_id
    )
    return [Miss(*row) for row in tx.run(found.order_by(*(page.c[name].desc() for name in order)))]


def _flags(tx: Transaction, limit: int) -> list[Flag]:
    """The name is read now, so that the stats never hold one."""
    flagged = (
        sa.select(players.c.player_id, players.c.username, recent_plays.c.rounds)
        .join(recent_plays, recent_plays.c.player_id == players.c.player_id)
        .where(recent_plays.c.flagged_at.is_not(None), ~players.c.is_deleted, ~IS_BANNED)
        .order_by(recent_plays.c.flagged_at.desc())
    )
    return [Flag(id_, name, explain(latest)) for id_, name, latest in tx.run(flagged.limit(limit))]


def _uncounted_since(tx: Transaction) -> datetime | None:
    oldest = (
        sa.select(sa.func.min(rounds.c.ended_at)).where(ROUND_WAITS),
        sa.select(sa.func.min(entries.c.created_at)).where(ENTRY_WAITS),
        sa.select(sa.func.min(starts.c.started_at)),
    )
    times = tx.run(sa.select(*(each.scalar_subquery() for each in oldest))).one()
    return min((at for at in times if at and at < tx.now() - _LATE), default=None)
