"""Coalition's entries. Their rarity is known, and they are shown, once the day has closed."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from statistics import fmean
from uuid import UUID

import sqlalchemy as sa

from adapters.columns import table_of
from adapters.transaction import Transaction
from domain.categories.daily.boards import counted_by, lock_day, opening_of
from domain.categories.daily.group_names import note_names
from domain.categories.daily.settings import DailySettings
from domain.categories.daily.tables import EnteredGroupRow, EntryRow
from domain.categories.judge.verdicts import Verdict
from domain.categories.rules.sorting import Sort, tightness_bar
from domain.categories.runner.play import PlayRoom
from domain.common.refusals import Code, Refusal
from domain.common.values import Value
from domain.leaderboards.scores import award
from domain.players.lookup import IS_SHOWN, lock_players, players

COALITION = "coalition"
COALITION_WEIGHT = 20  # of mean tightness, and of mean rarity

entries = table_of(EntryRow)
entered_groups = table_of(EnteredGroupRow)

Place = tuple[int, UUID]


class Entry(Value):
    room_id: UUID
    player_id: UUID
    day: date
    score: int
    groups: tuple[Verdict, ...]
    sharers: tuple[int, ...] | None = None  # for each group, all who made it; None until counted

    def renamed(self, names: Mapping[str, str]) -> "Entry":
        groups = (
            each.but(category=names.get(each.category, each.category)) for each in self.groups
        )
        return self.but(groups=tuple(groups))

    @property
    def share_text(self) -> str:
        """It gives away no word and no category."""
        lines = [f"Coalition {self.day}: {self.score}{'' if self.sharers else ' so far'}"]
        for place, group in enumerate(self.groups):
            row = tightness_bar(group)
            if self.sharers:
                others = self.sharers[place] - 1
                row += f" me and {others:,} more" if others else " only me"
            lines.append(row)
        return "\n".join(lines)


@dataclass(frozen=True)
class Entries:
    settings: DailySettings

    def check(self, tx: Transaction, room: PlayRoom, move: Sort) -> None:
        """A player's one play of the day ends with its entry, so there cannot be a second."""

    def record(self, tx: Transaction, room: PlayRoom, verdicts: Sequence[Verdict]) -> None:
        state, day = room.game.state, room.game.dealt_on
        if not state.is_solved:
            return
        lock_day(tx, COALITION, day)
        settles_at = counted_by(day, self.settings)
        if tx.now() >= settles_at:
            raise Refusal(Code.GAME_OVER, "The day has closed.", reason="DAY_CLOSED")
        entry = Entry(
            room_id=room.id,
            player_id=room.seats[0],
            day=day,
            score=state.score,
            groups=tuple(verdicts),
        )
        columns = entry.model_dump(include=set(entries.c.keys()))
        document = entry.model_dump_json()
        tx.run(entries.insert(), columns | {"document": document, "settles_at": settles_at})
        made = [{"day": day, "words": _key(group), "players": 1} for group in entry.groups]
        tx.add_to(entered_groups.c.players, made)
        note_names(tx, (group.category for group in entry.groups))


def settle_entry(tx: Transaction, room_id: UUID) -> Entry | None:
    """Adds the points for rarity, if it is time. Safe to run twice."""
    this = entries.c.room_id == room_id
    if (entry := _first(tx, this)) is None:
        return None
    lock_players(tx, entry.player_id)
    lock_day(tx, COALITION, entry.day)
    if _first(tx, this & (entries.c.settles_at <= tx.now())) is None:
        return _first(tx, this)
    counts = sa.select(entered_groups.c.players).filter_by(day=entry.day)
    sharers = tuple(
        tx.run(counts.filter_by(words=_key(each))).scalar_one() for each in entry.groups
    )
    bonus = round(COALITION_WEIGHT * fmean(1 / count for count in sharers))
    entry = entry.but(score=entry.score + bonus, sharers=sharers)
    final = {"score": entry.score, "document": entry.model_dump_json(), "settles_at": None}
    tx.run(entries.update().where(this).values(final))
    award(tx, COALITION, entry.player_id, bonus, opening_of(entry.day))
    return entry


def find_entries(
    tx: Transaction, keys: Collection[tuple[UUID, date]]
) -> dict[tuple[UUID, date], Entry]:
    """By player and day."""
    wanted = sa.select(entries.c.document).where(
        sa.tuple_(entries.c.player_id, entries.c.day).in_(keys)
    )
    return {(entry.player_id, entry.day): entry for entry in _load(tx, wanted)}


def final_entries(tx: Transaction, day: date, after: Place | None, limit: int) -> list[Entry]:
    """From the best."""
    order = (entries.c.score, entries.c.room_id)
    final = (
        sa.select(entries.c.document)
        .join(players)
        .where(entries.c.day == day, entries.c.settles_at.is_(None), IS_SHOWN)
    )
    page = final.where(sa.tuple_(*order) < after) if after else final
    return _load(tx, page.order_by(*(column.desc() for column in order)).limit(limit))


def _first(tx: Transaction, which: sa.ColumnElement[bool]) -> Entry | None:
    return next(iter(_load(tx, sa.select(entries.c.document).where(which))), None)


def _load(tx: Transaction, documents: sa.Executable) -> list[Entry]:
    return list(map(Entry.model_validate_json, tx.run(documents).scalars()))


def _key(group: Verdict) -> str:
    return ",".join(sorted(group.words))
