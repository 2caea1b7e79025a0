"""Blocking a player."""

import strawberry

from api.common.context import Info
from api.common.errors import Payload, mutation
from api.common.fields import about
from api.common.ids import require_uuid
from api.viewer import WithViewer
from domain.blocking import block
from domain.players.blocks import remove_block


@strawberry.input(description="The player to act on.")
class PlayerInput:
    player_id: strawberry.ID = about("Their id.")


@strawberry.type(description="The outcome of blocking or unblocking.")
class BlockPayload(Payload, WithViewer):
    pass


@strawberry.type
class BlockMutations:
    @mutation("Keeps a player and the viewer out of each other's challenges and rooms.")
    async def block_player(self, info: Info, input: PlayerInput) -> BlockPayload:
        player_id = await info.context.require_player()
        blocked_id = require_uuid("player", input.player_id, "player_id")
        await info.context.services.db.write(block, player_id, blocked_id)
        return BlockPayload(player_id=player_id)

    @mutation("Lifts the viewer's block on a player.")
    async def unblock_player(self, info: Info, input: PlayerInput) -> BlockPayload:
        player_id = await info.context.require_player()
        blocked_id = require_uuid("player", input.player_id, "player_id")
        await info.context.services.db.write(remove_block, player_id, blocked_id)
        return BlockPayload(player_id=player_id)
