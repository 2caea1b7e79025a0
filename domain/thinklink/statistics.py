"""Players' records, kept in the transactions that pay their rounds and end their challenges."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple
from uuid import UUID

import sqlalchemy as sa

from adapters.columns import table_of
from adapters.transaction import Transaction, insert_into
from domain.players.bots import BOTS
from domain.thinklink.challenges.tables import Challenge
from domain.thinklink.rounds.round import Round
from domain.thinklink.rounds.tables import StatisticsRow

totals = table_of(StatisticsRow)

_OF_PLAYERS = sa.select(
    totals.c.player_id,
    totals.c.rounds_played,
    totals.c.total_coverage / totals.c.rounds_played,
    *totals.c["best_payout", "challenges_won", "challenges_lost", "challenges_tied"],
).where(totals.c.player_id.in_(sa.bindparam("ids", expanding=True)))


@dataclass(frozen=True)
class Statistics:
    rounds_played: int = 0
    average_coverage: float = 0
    best_payout: int = 0
    challenges_won: int = 0
    challenges_lost: int = 0
    challenges_tied: int = 0


class _Gain(NamedTuple):
    player_id: UUID
    rounds_played: int = 0
    total_coverage: float = 0
    best_payout: int = 0
    challenges_won: int = 0
    challenges_lost: int = 0
    challenges_tied: int = 0


def statistics_of(tx: Transaction, player_ids: Collection[UUID]) -> dict[UUID, Statistics]:
    found = tx.run(_OF_PLAYERS, {"ids": list(player_ids)})
    return {player_id: Statistics(*values) for player_id, *values in found}


def count_paid_round(tx: Transaction, round_: Round, gross_payout: int) -> None:
    tx.at_commit(_add, _Gain(round_.player_id, 1, round_.coverage, gross_payout))


def count_paid_challenge(tx: Transaction, challenge: Challenge) -> None:
    winner = challenge.winner_player_id
    for player_id in challenge.player_ids:
        if player_id not in BOTS:
            gain = _Gain(
                player_id,
                challenges_won=int(winner == player_id),
                challenges_lost=int(winner not in {None, player_id}),
                challenges_tied=int(winner is None),
            )
            tx.at_commit(_add, gain)


def _add(tx: Transaction, gains: Sequence[_Gain]) -> None:
    """Last and in order, since a challenge changes the row of a player whom it has not locked."""
    for gain in sorted(gains):
        tx.run(_adding(tx.is_sqlite), gain._asdict())


@cache
def _adding(is_sqlite: bool) -> sa.Executable:
    insert = insert_into(totals, is_sqlite)
    sums = {name: totals.c[name] + insert.excluded[name] for name in _Gain._fields[1:]}
    held, offered = totals.c.best_payout, insert.excluded.best_payout
    best = {"best_payout": sa.case((offered > held, offered), else_=held)}
    return insert.on_conflict_do_update(index_elements=["player_id"], set_=sums | best)
