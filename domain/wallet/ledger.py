"""The only code that changes a balance."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import select

from adapters.columns import table_of
from adapters.transaction import Transaction
from domain.common.idempotency import Command
from domain.common.refusals import Code, Refusal
from domain.wallet.tables import Balance, LedgerEntry, Movement

STARTING_COINS = 1000
TOP_UP_TO = 300

balances = table_of(Balance)
entries = table_of(LedgerEntry)

_APPEND = entries.insert()
_ADJUST = (
    balances.update()
    .where(
        balances.c.player_id == sa.bindparam("owner"),
        balances.c.wallet + sa.bindparam("to_wallet") >= 0,
    )
    .values(
        wallet=balances.c.wallet + sa.bindparam("to_wallet"),
        vault=balances.c.vault + sa.bindparam("to_vault"),
    )
)


@dataclass(frozen=True)
class Coins:
    wallet: int
    vault: int
    can_top_up: bool
    next_top_up_at: datetime | None


def open_wallet(tx: Transaction, player_id: UUID) -> None:
    tx.run(balances.insert(), {"player_id": player_id, "wallet": 0, "vault": 0})
    move(tx, player_id, Movement.WELCOME, "", wallet=STARTING_COINS)


def discard_wallet(tx: Transaction, player_id: UUID) -> None:
    """For a wallet that holds its starting coins and has never been used."""
    for table in entries, balances:
        tx.run(table.delete().where(table.c.player_id == player_id))


def move(
    tx: Transaction,
    player_id: UUID,
    movement: Movement,
    reference: str,
    *,
    wallet: int,
    vault: int = 0,
) -> None:
    """The database rejects a second movement with the same reference."""
    if not tx.run(_ADJUST, {"owner": player_id, "to_wallet": wallet, "to_vault": vault}).rowcount:
        raise _cannot_pay(-wallet)
    entry = {
        "player_id": player_id,
        "movement": movement,
        "reference": reference,
        "wallet_change": wallet,
        "vault_change": vault,
        "created_at": tx.now(),
    }
    tx.run(_APPEND, entry)


def coins_of(tx: Transaction, player_id: UUID) -> Coins:
    return _coins(tx, player_id, tx.now().date().isoformat())


def check_funds(tx: Transaction, player_id: UUID, cost: int) -> None:
    if coins_of(tx, player_id).wallet < cost:
        raise _cannot_pay(cost)


def ledger_of(
    tx: Transaction, player_id: UUID, before: int | None, limit: int
) -> Sequence[LedgerEntry]:
    """Newest first."""
    older = sa.true() if before is None else entries.c.entry_id < before
    theirs = select(LedgerEntry).where(entries.c.player_id == player_id, older)
    return tx.exec(theirs.order_by(entries.c.entry_id.desc()).limit(limit)).all()


def top_up(tx: Transaction, player_id: UUID, key: str | None) -> int:
    """Returns the coins added."""
    tx.lock(sa.select(balances).where(balances.c.player_id == player_id).with_for_update())
    command = Command(player_id, "top-up", key)
    if first := command.earlier_outcome(tx):
        return int(first)
    today = tx.now().date().isoformat()
    coins = _coins(tx, player_id, today)
    if coins.wallet >= TOP_UP_TO:
        raise Refusal(
            Code.TOP_UP_UNAVAILABLE,
            "Top-ups are for wallets below {ceiling} coins.",
            reason="WALLET_NOT_LOW",
            ceiling=TOP_UP_TO,
        )
    if not coins.can_top_up:
        raise Refusal(
            Code.TOP_UP_UNAVAILABLE,
            "You have had today's top-up. The next comes at midnight UTC.",
            reason="USED_TODAY",
        )
    added = TOP_UP_TO - coins.wallet
    move(tx, player_id, Movement.TOP_UP, today, wallet=added)
    command.keep_outcome(tx, added)
    return added


def _coins(tx: Transaction, player_id: UUID, today: str) -> Coins:
    topped_up_today = sa.exists().where(
        entries.c.player_id == player_id,
        entries.c.movement == Movement.TOP_UP,
        entries.c.reference == today,
    )
    wallet, vault, topped_up = tx.run(
        sa.select(balances.c.wallet, balances.c.vault, topped_up_today).where(
            balances.c.player_id == player_id
        )
    ).one()
    tomorrow = datetime.fromisoformat(today).replace(tzinfo=UTC) + timedelta(days=1)
    return Coins(
        wallet, vault, wallet < TOP_UP_TO and not topped_up, tomorrow if topped_up else None
    )


def _cannot_pay(cost: int) -> Refusal:
    return Refusal(
        Code.INSUFFICIENT_COINS,
        "That costs {cost} coins, which is more than you have.",
        cost=cost,
    )
