"""Changing one's name."""

import strawberry

from api.common.context import Info
from api.common.errors import Payload, mutation
from api.common.fields import about, idempotency_key
from api.viewer import WithViewer
from domain.common.limits import RENAMES
from domain.players.renaming import change_name


@strawberry.input(description="A change of name.")
class ChangeUsernameInput:
    username: str = about("It meets the same rules as in `register`.")
    idempotency_key: str | None = idempotency_key()


@strawberry.type(description="The outcome of changing a name.")
class ChangeUsernamePayload(Payload, WithViewer):
    pass


@strawberry.type
class NameMutations:
    @mutation(
        f"Renames the player, up to {RENAMES.most} times a UTC day. They sign in by the new name."
    )
    async def change_username(
        self, info: Info, input: ChangeUsernameInput
    ) -> ChangeUsernamePayload:
        player_id = await info.context.require_player()
        await change_name(info.context.services, player_id, input.username, input.idempotency_key)
        return ChangeUsernamePayload(player_id=player_id)
