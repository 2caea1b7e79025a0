"""One statement checks a guess's token, takes its locks, and says if memory is stale."""

from uuid import UUID

import sqlalchemy as sa

from adapters.transaction import Transaction
from domain.common.refusals import not_found
from domain.players import tokens
from domain.players.bans import IS_BANNED
from domain.players.lookup import players
from domain.thinklink.rounds.round import Round
from domain.thinklink.rounds.store import IS_OPEN, find_round, rounds
from domain.thinklink.services import ThinkLink

_CHECK = (
    sa.select(
        rounds.c.guess_count,
        rounds.c.expires_at.label("ends_at"),
        IS_OPEN,
        tokens.tokens.c.expires_at,
    )
    .select_from(players.join(rounds).join(tokens.tokens))
    .where(rounds.c.round_id == sa.bindparam("round_id"))
    .where(tokens.tokens.c.digest == sa.bindparam("digest"), ~IS_BANNED)
)
# Locking the round too makes PostgreSQL read it again after any wait for the player's lock.
_LOCK = _CHECK.with_for_update(key_share=True, of=[players, rounds])


def current_round(
    tx: Transaction,
    game: ThinkLink,
    owner: tokens.TokenOwner,
    round_id: UUID,
    remembered: Round | None,
    *,
    lock: bool,
) -> Round:
    """`remembered` is the round as this process last saw it committed, if it has."""
    row = tx.run(_LOCK if lock else _CHECK, {"round_id": round_id, "digest": owner.digest}).first()
    if row is None or tokens.has_expired(tx, row.expires_at):
        raise not_found("round", "round_id")
    guess_count, ends_at, is_open, _ = row
    if (
        remembered
        and is_open
        and (len(remembered.guesses), remembered.expires_at) == (guess_count, ends_at)
    ):
        return remembered
    return get_own_round(tx, game, owner.player_id, round_id)


def get_own_round(tx: Transaction, game: ThinkLink, player_id: UUID, round_id: UUID) -> Round:
    round_ = find_round(tx, game, player_id, round_id)
    if round_ is None:
        raise not_found("round", "round_id")
    return round_
