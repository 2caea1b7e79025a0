"""When a day's prompt is in play."""

from datetime import UTC, date, datetime, time, timedelta

import sqlalchemy as sa

from adapters.columns import table_of
from adapters.transaction import Transaction
from domain.thinklink.daily.tables import DailyPrompt

GRACE = timedelta(minutes=10)  # for a round that is dealt just before midnight

dailies = table_of(DailyPrompt)


def start_of(day: date) -> datetime:
    return datetime.combine(day, time(), UTC)


def midnight_after(day: date) -> datetime:
    return start_of(day) + timedelta(days=1)


def earliest_open_day(now: datetime) -> date:
    return (now - GRACE).date()


def dailies_since(day: date | sa.BindParameter[date]) -> sa.Select[int]:
    """The ids of their prompts."""
    return sa.select(dailies.c.prompt_id).where(dailies.c.day >= day)


def dailies_in_play(tx: Transaction) -> sa.Select[int]:
    return dailies_since(earliest_open_day(tx.now()))


def past_prompt_id(tx: Transaction, day: date) -> int | None:
    """None until the day has closed."""
    closed = dailies.c.day < earliest_open_day(tx.now())
    return tx.run(sa.select(dailies.c.prompt_id).filter_by(day=day).where(closed)).scalar()
