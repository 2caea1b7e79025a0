"""Players as others see them."""

from typing import Annotated, Self
from uuid import UUID

import strawberry

from api.context import Info
from api.fields import about, argument, resolved
from api.ids import Node, global_id
from api.paging import BY_NAME, After, Connection, First, read_page
from domain.players import tables
from domain.players.roster import find_players, search_players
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


async def find_player(info: Info, player_id: UUID | None) -> Player | None:
    found = await info.context.load(find_players, player_id) if player_id else None
    return Player.of(found) if found else None


async def get_player(info: Info, player_id: UUID) -> Player:
    if player := await find_player(info, player_id):
        return player
    raise not_found("player")


@strawberry.type
class PlayerQueries:
    @resolved("Players in order of name. It needs a sign-in.")
    async def players(
        self,
        info: Info,
        search: Annotated[str, argument("The start of a name, in any letter case.")],
        first: First = None,
        after: After = None,
    ) -> Connection[Player]:
        await info.context.require_player()
        page = read_page(first, after, BY_NAME)
        found = await info.context.services.db.read(search_players, search, page.after, page.limit)
        return page.connection(found, lambda player: player.username_key, Player.of)
