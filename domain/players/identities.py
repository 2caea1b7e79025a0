"""Players whom somebody else vouches for: an OpenID Connect issuer, or the team's backend."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from enum import StrEnum, auto
from uuid import UUID

import sqlalchemy as sa

from adapters.columns import table_of
from adapters.transaction import Transaction
from domain.common.refusals import Code, Refusal
from domain.players import accounts, names
from domain.players.lookup import lock_players
from domain.players.resending import AccountCommand, SignedIn
from domain.players.tables import IdentityRow, Player
from domain.services import Services

BACKEND = "backend"  # every other issuer is an address

identities = table_of(IdentityRow)


class Arrival(StrEnum):
    CREATED = auto()
    LINKED = auto()
    RETURNED = auto()
    SWITCHED = auto()


@dataclass(frozen=True)
class Identity:
    issuer: str
    subject: str


async def arrive(
    services: Services,
    username: str | None,
    admit: Callable[[Transaction, str | None], SignedIn | None],
) -> SignedIn:
    """Finds a name only if `admit` turns out to need one."""
    name, invented = None, names.invented_names(services)
    while True:
        try:
            if signed_in := await services.db.write(admit, name):
                return signed_in
        except Refusal as refusal:
            if refusal.code is not Code.USERNAME_TAKEN or username is not None:
                raise
        name = next(invented) if username is None else await names.approve_name(services, username)


def admit(
    tx: Transaction,
    command: AccountCommand,
    identity: Identity,
    sender_id: UUID | None,
    name: str | None,
) -> SignedIn | None:
    """None if it takes a new player and there is no name for one."""
    tx.lock_name(f"identity {identity.issuer} {identity.subject}")
    if name is None:  # a new player's name is locked before any player
        lock_players(tx, *filter(None, [_owner_of(tx, identity), sender_id]))
    if owner_id := _owner_of(tx, identity):  # again, since they may just have been deleted
        lock_players(tx, owner_id)
        arrival = Arrival.RETURNED if sender_id in {None, owner_id} else Arrival.SWITCHED
        return command.sign_in(tx, tx.get_one(Player, owner_id), arrival)
    if name is not None:
        player, arrival = accounts.add_player(tx, name), Arrival.CREATED
    elif sender_id and (sender := tx.get(Player, sender_id)) and not sender.is_deleted:
        player, arrival = sender, Arrival.LINKED
    else:
        return None
    if not player.is_guest:  # or a stolen token could give its thief a lasting way in
        raise accounts.already_registered()
    player.has_identity, player.unused_since = True, None
    tx.add(IdentityRow(**asdict(identity), player_id=player.player_id))
    return command.sign_in(tx, player, arrival)


def forget_identity(tx: Transaction, player: Player) -> None:
    player.has_identity = False
    tx.run(identities.delete().where(identities.c.player_id == player.player_id))


def _owner_of(tx: Transaction, identity: Identity) -> UUID | None:
    return tx.run(sa.select(identities.c.player_id).filter_by(**asdict(identity))).scalar()
