"""How many days in a row a player has taken the daily round."""

from collections.abc import Collection
from datetime import date, timedelta
from typing import NamedTuple
from uuid import UUID

from adapters.columns import table_of
from adapters.transaction import Transaction
from domain.thinklink.daily.tables import StreakRow

_A_DAY = timedelta(days=1)

streaks = table_of(StreakRow)


class Streak(NamedTuple):
    days: int = 0  # it lasts until a whole day has been missed
    best: int = 0
    last_day: date | None = None


def extend_streak(tx: Transaction, player_id: UUID, day: date) -> None:
    """The caller holds the player's lock."""
    row = tx.get(StreakRow, player_id) or StreakRow(
        player_id=player_id, last_day=day, days=0, best=0
    )
    row.days = row.days + 1 if row.last_day == day - _A_DAY else 1
    row.last_day, row.best = day, max(row.best, row.days)
    tx.add(row)


def streaks_of(tx: Transaction, player_ids: Collection[UUID]) -> dict[UUID, Streak]:
    yesterday = tx.now().date() - _A_DAY
    return {
        row.player_id: Streak(row.days if row.last_day >= yesterday else 0, row.best, row.last_day)
        for row in tx.run(streaks.select().where(streaks.c.player_id.in_(player_ids)))
    }
