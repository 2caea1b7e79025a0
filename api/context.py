"""Who is asking, and what resolvers need to answer."""

from collections.abc import Callable, Collection, Hashable, Mapping
from functools import partial
from typing import Any, TypeVar
from uuid import UUID

import strawberry
from strawberry.dataloader import DataLoader

from adapters.database import Transaction
from domain.players import tokens
from domain.refusals import Code, Refusal
from domain.runtime import Runtime
from domain.thinklink.rounds.store import rounds_by_id

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")


class Context:
    """One for each HTTP request or socket. It caches nothing, since a socket lives for hours."""

    def __init__(self, runtime: Runtime, address: str, authorization: str) -> None:
        self.services = runtime.services
        self.thinklink = runtime.thinklink
        self._bearers = runtime.bearers
        self.address = address
        self.token = bearer_token(authorization)
        self.rounds_by_id = partial(rounds_by_id, runtime.thinklink)
        self._loaders: dict[object, DataLoader[Any, Any]] = {}

    async def player_id(self) -> UUID | None:
        return await self.services.db.read(tokens.holder, self.token) if self.token else None

    async def require_player(self) -> UUID:
        if player_id := await self.player_id():
            return player_id
        raise self._signed_out()

    async def require_bearer(self) -> tokens.Bearer:
        if self.token and (bearer := await self._bearers.of(self.token)):
            return bearer
        raise self._signed_out()

    def _signed_out(self) -> Refusal:
        return Refusal(
            Code.UNAUTHENTICATED,
            "That token has expired or was revoked. Sign in again."
            if self.token
            else "Sign in, and send the token as `Authorization: Bearer <token>`.",
        )

    async def load(
        self, find: Callable[[Transaction, Collection[Key]], Mapping[Key, Value]], key: Key
    ) -> Value | None:
        """Keys that resolvers ask of `find` at the same moment share one call to it."""
        if find not in self._loaders:

            async def batch(keys: list[Key]) -> list[Value | None]:
                found = await self.services.db.read(find, set(keys))
                return [found.get(each) for each in keys]

            self._loaders[find] = DataLoader(batch, cache=False)
        value: Value | None = await self._loaders[find].load(key)
        return value


Info = strawberry.Info[Context, None]


def bearer_token(authorization: str) -> str | None:
    scheme, _, token = authorization.strip().partition(" ")
    return token.strip() if scheme.lower() == "bearer" and token else None
