"""What players are called in one party. Their accounts keep their own names."""

from itertools import count
from uuid import UUID

import sqlalchemy as sa

from adapters.transaction import Transaction
from domain.common.refusals import Refusal
from domain.players.look_alikes import look_alike_key
from domain.players.names import approve_name
from domain.players.tables import Player
from domain.services import Services
from domain.thinklink.party.store import party_players


async def approve(services: Services, typed: str | None) -> str | None:
    if not (typed and typed.strip()):
        return None
    try:
        return await approve_name(services, typed)
    except Refusal as refusal:
        refusal.field = "name"
        raise


def add_player(tx: Transaction, room_id: UUID, player_id: UUID, wanted: str | None) -> None:
    """The second Sam is "Sam 2". The caller holds the room's lock."""
    wanted = wanted or tx.get_one(Player, player_id).username
    keys = sa.select(party_players.c.look_alike_key).filter_by(room_id=room_id)
    taken = set(tx.run(keys).scalars())
    names = (wanted if place == 1 else f"{wanted} {place}" for place in count(1))
    name = next(each for each in names if look_alike_key(each) not in taken)
    values = {"name": name, "look_alike_key": look_alike_key(name), "joined_at": tx.now()}
    tx.run(party_players.insert(), {"room_id": room_id, "player_id": player_id} | values)


def drop_player(tx: Transaction, room_id: UUID, player_id: UUID) -> None:
    tx.run(party_players.delete().filter_by(room_id=room_id, player_id=player_id))
