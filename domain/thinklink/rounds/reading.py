"""What a player may see of rounds. A read ends a round that is past its time."""

from collections.abc import Collection
from datetime import datetime
from uuid import UUID

import sqlalchemy as sa

from adapters.database import Transaction
from domain.players.roster import lock_players
from domain.thinklink.game import ThinkLink
from domain.thinklink.rounds import store
from domain.thinklink.rounds.lifecycle import end_round
from domain.thinklink.rounds.round import Round
from domain.thinklink.rounds.store import IS_OPEN, rounds


async def get_round(game: ThinkLink, player_id: UUID, round_id: UUID) -> Round | None:
    round_ = await game.db.read(store.find_round, game, player_id, round_id)
    return round_ and await _up_to_date(game, round_)


async def active_round(game: ThinkLink, player_id: UUID) -> Round | None:
    round_ = await game.db.read(store.find_open_round, game, player_id)
    round_ = round_ and await _up_to_date(game, round_)
    return None if round_ is None or round_.result else round_


async def round_history(
    game: ThinkLink, player_id: UUID, before: int | None, limit: int
) -> list[Round]:
    found = await game.db.read(store.history, game, player_id, before, limit)
    return [await _up_to_date(game, round_) for round_ in found]


def sealed_boards(
    tx: Transaction, boards: Collection[tuple[UUID, int]]
) -> dict[tuple[UUID, int], bool]:
    """No result shows a player the board of a prompt on which coins are still at stake."""
    at_stake = sa.select(rounds.c.player_id, rounds.c.prompt_id).where(
        rounds.c.player_id.in_({player_id for player_id, _ in boards}),
        IS_OPEN,
        ~rounds.c.is_practice,
    )
    return dict.fromkeys(tx.run(at_stake), True)


def idle_rounds(tx: Transaction, now: datetime, limit: int) -> list[str]:
    due = sa.select(rounds.c.round_id).where(IS_OPEN, rounds.c.expires_at <= now)
    return [key.hex for key in tx.run(due.order_by(rounds.c.expires_at).limit(limit)).scalars()]


def end_idle_round(tx: Transaction, game: ThinkLink, key: str) -> None:
    round_id = UUID(key)
    owner = tx.run(sa.select(rounds.c.player_id).where(rounds.c.round_id == round_id)).scalar_one()
    _end_if_overdue(tx, game, owner, round_id)


async def _up_to_date(game: ThinkLink, round_: Round) -> Round:
    if not round_.is_overdue(game.db.clock()):
        return round_
    return await game.db.write(_end_if_overdue, game, round_.player_id, round_.id) or round_


def _end_if_overdue(
    tx: Transaction, game: ThinkLink, player_id: UUID, round_id: UUID
) -> Round | None:
    lock_players(tx, player_id)
    round_ = store.find_round(tx, game, player_id, round_id)
    now = tx.now()
    return end_round(tx, game, round_, now) if round_ and round_.is_overdue(now) else round_
