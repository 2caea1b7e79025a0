"""A player's own change of name."""

from uuid import UUID

from adapters.transaction import Transaction
from domain.common import limits
from domain.common.idempotency import Command
from domain.common.refusals import not_found
from domain.players.accounts import rename
from domain.players.lookup import claim_name, lock_players
from domain.players.names import approve_name
from domain.players.tables import Player
from domain.services import Services


async def change_name(services: Services, player_id: UUID, typed: str, key: str | None) -> None:
    """Only a change that is made counts as one of the day's."""
    db, limiter = services.db, services.limiter
    command = Command(player_id, "rename", key, typed)
    if await db.read(command.earlier_outcome) is not None:
        return
    await limiter.spend(limits.NAME_TRIES, player_id)
    current = await db.read(lambda tx: tx.get_one(Player, player_id).username)
    name = await approve_name(services, typed, current)
    if name == current:
        return
    is_changed = False
    try:
        await limiter.spend(limits.RENAMES, player_id)
        is_changed = await db.write(_rename_once, command, name)
    finally:
        if not is_changed:
            await limiter.give_back(limits.RENAMES, player_id)


def _rename_once(tx: Transaction, command: Command, name: str) -> bool:
    claim_name(tx, name, command.player_id)  # its lock comes before the player's
    lock_players(tx, command.player_id)
    if command.earlier_outcome(tx) is not None:
        return False
    if tx.get_one(Player, command.player_id, populate_existing=True).is_deleted:
        raise not_found("player")
    rename(tx, command.player_id, name)
    command.keep_outcome(tx)
    return True
