"""Codes, whatever their game."""

import strawberry

from api.common.context import Info
from api.common.fields import resolved
from domain.code_lookup import game_of_code


@strawberry.type
class CodeQueries:
    @resolved(
        "What a code is for: `THINKLINK` for an invitation in any status, `PACK`, "
        "`PARTY`, `SYNC_THINK` or a `CategoryGame` for an open room, or null. "
        "No sign-in is needed."
    )
    async def game_of_code(self, info: Info, code: str) -> str | None:
        game = await game_of_code(info.context.services, info.context.address, code)
        return game and game.upper()
