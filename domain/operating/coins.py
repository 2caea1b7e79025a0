"""Giving coins and taking them. Each ledger entry is backed by a logged change."""

from dataclasses import dataclass
from uuid import UUID, uuid4

import sqlalchemy as sa

from adapters.columns import table_of
from adapters.errors import OperatorError
from adapters.transaction import Transaction
from domain.common.idempotency import Command, stored_key
from domain.operating.operator import Author, Operator
from domain.operating.players import lock_account, subject_of
from domain.operating.tables import Change
from domain.players.lookup import mark_as_having_played
from domain.wallet.ledger import coins_of, entries, move
from domain.wallet.tables import Movement

MOST_AT_ONCE = 1_000_000
FULLEST_WALLET = 1_000_000_000  # which leaves room for winnings in a 32-bit number

_ACTIONS = {Movement.GRANT: "grant coins", Movement.DEDUCTION: "take coins"}
_SIGNS = {Movement.GRANT: 1, Movement.DEDUCTION: -1}

changes = table_of(Change)


@dataclass(frozen=True)
class Moved:
    wallet: int  # just after the coins moved
    was_resent: bool


async def grant(operator: Operator, player_id: UUID, coins: int, key: str | None) -> Moved:
    return await operator.db.write(
        _move_once, operator.author, player_id, Movement.GRANT, coins, key
    )


async def take(operator: Operator, player_id: UUID, coins: int, key: str | None) -> Moved:
    return await operator.db.write(
        _move_once, operator.author, player_id, Movement.DEDUCTION, coins, key
    )


def is_logged(movement: Movement) -> sa.ColumnElement[bool]:
    """For the audit: whether the log has this very ledger entry, for its player and its amount."""
    player_hex = sa.func.replace(sa.cast(entries.c.player_id, sa.String), "-", "", type_=sa.String)
    coins = sa.cast(entries.c.wallet_change * _SIGNS[movement], sa.String)
    return sa.exists().where(
        changes.c.action == _ACTIONS[movement],
        changes.c.subject == "player_" + player_hex,
        changes.c.details["entry"].as_string() == entries.c.reference,
        sa.cast(changes.c.details["coins"].as_string(), sa.String) == coins,
    )


def _move_once(
    tx: Transaction,
    author: Author,
    player_id: UUID,
    movement: Movement,
    coins: int,
    key: str | None,
) -> Moved:
    if not 1 <= coins <= MOST_AT_ONCE:
        raise OperatorError(f"Give a number of coins from 1 to {MOST_AT_ONCE:,}.")
    if key is not None and not (key and key.isprintable()):
        raise OperatorError("An idempotency key is one line of text, such as an order's id.")
    change = coins * _SIGNS[movement]
    # The receipt has an id of its own, so that its key cannot be used again for another player.
    owner = UUID(stored_key(key)) if key else player_id
    command = Command(owner, "operator's coins", key, (player_id.hex, change))
    tx.lock_name(f"coins {owner}")
    if first := command.earlier_outcome(tx):
        return Moved(int(first), was_resent=True)
    player = lock_account(tx, player_id)
    wallet = coins_of(tx, player_id).wallet
    if wallet + change < 0:
        raise OperatorError(f"{player.username} has only {wallet:,} coins. Nothing was taken.")
    if change > 0 and wallet + change > FULLEST_WALLET:
        raise OperatorError(f"A grant cannot raise a wallet above {FULLEST_WALLET:,} coins.")
    reference = uuid4().hex
    move(tx, player_id, movement, reference, wallet=change)
    mark_as_having_played(tx, player_id)  # a guest who has paid must never be cleared away
    author.log(tx, _ACTIONS[movement], subject_of(player_id), coins=coins, entry=reference)
    command.keep_outcome(tx, wallet + change)
    return Moved(wallet + change, was_resent=False)
