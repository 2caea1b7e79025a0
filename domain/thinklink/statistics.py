"""Players' records, from their paid rounds and completed challenges."""

from collections.abc import Collection
from dataclasses import dataclass
from uuid import UUID

import sqlalchemy as sa

from adapters.transaction import Transaction
from domain.thinklink.challenges.store import challenges
from domain.thinklink.challenges.tables import Status
from domain.thinklink.rounds.store import IS_OPEN, rounds


@dataclass(frozen=True)
class Statistics:
    rounds_played: int = 0
    average_coverage: float = 0
    best_payout: int = 0
    challenges_won: int = 0
    challenges_lost: int = 0
    challenges_tied: int = 0


def statistics_of(tx: Transaction, player_ids: Collection[UUID]) -> dict[UUID, Statistics]:
    winner = challenges.c.winner_player_id
    by_player = (
        sa.select(
            rounds.c.player_id,
            sa.func.count(),
            sa.func.avg(rounds.c.final_coverage),
            sa.func.max(rounds.c.gross_payout),
            sa.func.count().filter(winner == rounds.c.player_id),
            sa.func.count().filter(winner != rounds.c.player_id),
            sa.func.count().filter(challenges.c.status == Status.COMPLETED, winner.is_(None)),
        )
        .outerjoin(challenges, challenges.c.challenge_id == rounds.c.challenge_id)
        .where(rounds.c.player_id.in_(player_ids), ~IS_OPEN, ~rounds.c.is_practice)
        .group_by(rounds.c.player_id)
    )
    return {player_id: Statistics(*values) for player_id, *values in tx.run(by_player)}
