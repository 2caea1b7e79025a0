"""Who played on which days, and so who was new and who came back."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import date
from typing import NamedTuple, Self
from uuid import UUID

import sqlalchemy as sa

from adapters.columns import table_of
from adapters.transaction import Transaction
from domain.operating.stats.tables import Attendance, Measure
from domain.operating.stats.totals import Totals, add_totals

# In days after a player's first.
RETURNS = {Measure.BACK_NEXT_DAY: range(1, 2), Measure.BACK_NEXT_WEEK: range(7, 14)}

attendances = table_of(Attendance)


class Play(NamedTuple):
    player_id: UUID
    day: date
    game: str


class _Days(NamedTuple):
    first: date
    bits: int

    def including(self, day: date) -> Self:
        first = min(self.first, day)
        bits = self.bits << (self.first - first).days | 1 << (day - first).days
        return self._replace(first=first, bits=bits)

    def cohort_totals(self) -> Iterator[tuple[date, Measure, str]]:
        yield self.first, Measure.NEW_PLAYERS, ""
        for measure, window in RETURNS.items():
            if any(self.bits >> later & 1 for later in window):
                yield self.first, measure, ""


def count_plays(tx: Transaction, plays: Collection[Play]) -> None:
    """In any order: a play that is older than a player's first day moves them to its day."""
    changes = Totals((play.day, Measure.PLAYS, play.game) for play in plays)
    played: defaultdict[UUID, set[date]] = defaultdict(set)
    for play in plays:
        played[play.player_id].add(play.day)
    stored = {
        row.player_id: _Days(row.first_day, int.from_bytes(row.days, "little"))
        for row in tx.run(sa.select(attendances).where(attendances.c.player_id.in_(played)))
    }
    rows = []
    for player_id, new_days in played.items():
        before = stored.get(player_id)
        days = before or _Days(min(new_days), 0)
        for day in new_days:
            if (more := days.including(day)) != days:
                changes[day, Measure.PLAYERS, ""] += 1
                days = more
        if days != before:
            changes.subtract(before.cohort_totals() if before else ())
            changes.update(days.cohort_totals())
            packed = days.bits.to_bytes((days.bits.bit_length() + 7) // 8, "little")
            rows.append({"player_id": player_id, "first_day": days.first, "days": packed})
    if rows:
        insert = tx.insert(attendances)
        latest = {name: insert.excluded[name] for name in ("first_day", "days")}
        tx.run(insert.on_conflict_do_update(index_elements=["player_id"], set_=latest), rows)
    add_totals(tx, changes)
