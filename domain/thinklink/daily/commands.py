"""Starting the day's round."""

from dataclasses import replace
from datetime import date
from uuid import UUID

import sqlalchemy as sa

from adapters.transaction import Transaction
from domain.common import limits
from domain.common.idempotency import Command
from domain.players.lookup import lock_players
from domain.thinklink.corpus.prompts import DRAW_KEYS
from domain.thinklink.corpus.snapshots import prompts
from domain.thinklink.daily.days import GRACE, dailies, midnight_after
from domain.thinklink.daily.streaks import extend_streak
from domain.thinklink.reading import settle_overdue
from domain.thinklink.rounds import lifecycle, store
from domain.thinklink.rounds.dealing import ANY, Deal, deal_prompt, no_prompts
from domain.thinklink.rounds.locking import get_own_round
from domain.thinklink.rounds.round import Round
from domain.thinklink.services import ThinkLink


async def start_daily_round(game: ThinkLink, player_id: UUID, key: str | None) -> Round:
    """Or gives the one that the player has had today."""
    await game.limiter.spend(limits.ROUNDS, player_id)
    await settle_overdue(game, player_id)
    return await game.db.write(_start_once, game, Command(player_id, "daily round", key))


def _start_once(tx: Transaction, game: ThinkLink, command: Command) -> Round:
    player_id = command.player_id
    lock_players(tx, player_id)
    if first := command.earlier_outcome(tx):  # a resend may come after midnight
        return get_own_round(tx, game, player_id, UUID(first))
    day = tx.now().date()
    round_ = store.find_daily_round(tx, game, player_id, day) or _start(tx, game, player_id, day)
    command.keep_outcome(tx, round_.id)
    return round_


def _start(tx: Transaction, game: ThinkLink, player_id: UUID, day: date) -> Round:
    lifecycle.end_replaceable_round(tx, game, player_id)
    dealt = replace(_deal_of(tx, game, day), is_free=True)
    extend_streak(tx, player_id, day)
    deadline = lifecycle.Deadline(midnight_after(day) + GRACE, day=day)
    return lifecycle.open_round(tx, game, player_id, dealt, deadline)


def _deal_of(tx: Transaction, game: ThinkLink, day: date) -> Deal:
    """The first player of the day sets it. It changes only if an operator takes it out of play."""
    today = dailies.c.day == day
    chosen = sa.select(dailies.c.prompt_id).join_from(dailies, prompts).where(today, ANY.covers)
    if (prompt_id := tx.run(chosen).scalar()) is None:
        drawn = _draw(tx, game)
        tx.insert_if_new(dailies, day=day, prompt_id=drawn, scoreless=0)
        tx.lock(dailies.select().where(today).with_for_update())
        if (prompt_id := tx.run(chosen).scalar()) is None:
            tx.run(dailies.update().where(today).values(prompt_id=(prompt_id := drawn)))
    if dealt := deal_prompt(tx, prompt_id):
        return dealt
    raise no_prompts()


def _draw(tx: Transaction, game: ThinkLink) -> int:
    """At random among those that have never been the daily prompt, and then in the same order."""
    last_day = sa.select(sa.func.max(dailies.c.day)).filter_by(prompt_id=prompts.c.prompt_id)
    in_order = sa.select(prompts.c.prompt_id).order_by(
        last_day.scalar_subquery().nulls_first(),
        prompts.c.draw_key < game.random.randrange(DRAW_KEYS),
        prompts.c.draw_key,
    )
    drawn: int | None = tx.run(in_order.where(ANY.covers).limit(1)).scalar()
    if drawn is None:
        raise no_prompts()
    return drawn
