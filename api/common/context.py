"""Who is asking, and what resolvers need to answer."""

from uuid import UUID

import strawberry

from api.common.loaders import Loaders
from domain.common.limits import Caller
from domain.common.refusals import Code, Refusal
from domain.players import tokens
from domain.players.bans import banned
from workers.runtime import Runtime


class Context:
    """One for each HTTP request or socket. It caches nothing, since a socket lives for hours."""

    def __init__(
        self, runtime: Runtime, loaders: Loaders, address: str, authorization: str, base_url: str
    ) -> None:
        self.services = runtime.services
        self.thinklink = runtime.thinklink
        self.runtime = runtime
        self.address = address
        self.base_url = base_url  # where the caller reached this server, with a closing slash
        self.token = bearer_token(authorization)
        self.is_socket = False
        self.load = loaders.load
        self.rounds_by_id = loaders.rounds_by_id

    async def caller(self, *, is_mutating: bool = False) -> Caller:
        """Whose budget a request spends."""
        owner = await self.runtime.token_owners.of(self.token) if self.token else None
        return Caller(self.address, owner.player_id if owner else None, is_mutating)

    async def player_id(self) -> UUID | None:
        player_id = await self.load(tokens.holders, self.token) if self.token else None
        if player_id:
            self.runtime.presence.note(player_id)
        return player_id

    async def require_player(self) -> UUID:
        if player_id := await self.player_id():
            return player_id
        raise await self._signed_out()

    async def require_token_owner(self) -> tokens.TokenOwner:
        if self.token and (owner := await self.runtime.token_owners.of(self.token)):
            return owner
        raise await self._signed_out()

    async def _signed_out(self) -> Refusal:
        if self.token:
            if await self.load(tokens.of_banned_players, self.token) is not None:
                return banned()
            return Refusal(
                Code.UNAUTHENTICATED,
                "That token has expired or was revoked. Sign in again.",
                reason="BAD_TOKEN",
            )
        return Refusal(
            Code.UNAUTHENTICATED, "Sign in, and send the token as `Authorization: Bearer <token>`."
        )


Info = strawberry.Info[Context, None]


def bearer_token(authorization: str) -> str | None:
    scheme, _, token = authorization.strip().partition(" ")
    return token.strip() if scheme.lower() == "bearer" and token else None
