"""A finished daily round: its points, its place among the day's, and a text to share."""

from datetime import date
from typing import NamedTuple
from uuid import UUID

import sqlalchemy as sa

from adapters.transaction import Transaction
from domain.leaderboards.scores import Period, award
from domain.leaderboards.standings import Standings
from domain.thinklink.daily.days import dailies, start_of
from domain.thinklink.rounds.round import Outcome, Round

DAILY_BOARD = "daily_prompt"

_MARKS = {Outcome.HIT: "🟩", Outcome.CLOSE: "🟨", Outcome.STRIKE: "🟥"}
_NO_MARK = "⬜"
_MARKS_A_LINE = 10


class Field(NamedTuple):
    """Those who have finished a day's round, seen from one score."""

    ahead: int
    behind: int
    players: int


def points_of(round_: Round) -> int:
    """Its coverage in per cent. Finding anything is worth a point."""
    return max(round(100 * round_.coverage), 1) if round_.found else 0


def record_result(tx: Transaction, player_id: UUID, day: date, points: int) -> None:
    if points:
        award(tx, DAILY_BOARD, player_id, points, start_of(day))
    else:
        tx.run(dailies.update().filter_by(day=day).values(scoreless=dailies.c.scoreless + 1))


def field_of(tx: Transaction, day: date, points: int = 0) -> Field:
    standings = Standings(DAILY_BOARD, Period.DAY.containing(start_of(day)))
    scoreless = sa.select(dailies.c.scoreless).filter_by(day=day).scalar_subquery()
    ahead, not_behind, scored, unscored = tx.run(
        sa.select(
            *map(standings.count_above, [points, max(points - 1, 0), 0]),
            sa.func.coalesce(scoreless, 0),
        )
    ).one()
    players = scored + unscored
    return Field(ahead, players - not_behind if points else 0, players)


def share_text(round_: Round, streak: int, link: str) -> str:
    """Without the prompt, or anything that was guessed."""
    marks = [_MARKS.get(guess.outcome, _NO_MARK) for guess in round_.guesses]
    rows = ["".join(marks[at : at + _MARKS_A_LINE]) for at in range(0, len(marks), _MARKS_A_LINE)]
    in_a_row = f", {streak} days in a row" if streak > 1 else ""
    return "\n".join([f"ThinkLink {round_.day}: {points_of(round_)}%{in_a_row}", *rows, link])
