"""Players as others see them."""

from typing import Self
from uuid import UUID

import strawberry

from api.context import Info
from api.fields import about
from api.ids import Node, global_id
from domain.players import tables
from domain.players.roster import find_players
from domain.refusals import not_found


@strawberry.type(description="Someone who plays.")
class Player(Node):
    username: str = about("Unique, whatever its letter case.")
    is_guest: bool = about("True until the player registers.")

    @classmethod
    def of(cls, player: tables.Player) -> Self:
        return cls(
            id=global_id("player", player.player_id),
            username=player.username,
            is_guest=player.is_guest,
        )


async def find_player(info: Info, player_id: UUID) -> Player | None:
    found = await info.context.load(find_players, player_id)
    return Player.of(found) if found else None


async def get_player(info: Info, player_id: UUID) -> Player:
    if player := await find_player(info, player_id):
        return player
    raise not_found("player")
