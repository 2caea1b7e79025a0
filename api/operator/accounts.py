"""Tokens for a backend's own users."""

from datetime import datetime
from typing import Annotated

import strawberry

from api.common.fields import about, argument, resolved
from api.common.ids import global_id
from api.common.texts import cut_texts
from api.operator.context import Info, Reason, mutation
from api.players.id_tokens import Arrival
from domain.operating.accounts import issue_player_token
from domain.players.resending import SHORTEST_SECRET_KEY
from domain.players.tokens import expiry_of


@strawberry.type(description="A token to hand to the user's client.")
class IssuedPlayerToken:
    token: str = about("For the public schema, as `Authorization: Bearer <token>`.")
    player_id: strawberry.ID = about("Whose it is.")
    arrival: Arrival = about("How the user came to be this player.")

    @resolved("When the token expires, unless the client renews it.")
    async def token_expires_at(self, info: Info) -> datetime | None:
        return await info.context.operator.db.read(expiry_of, self.token)


@strawberry.type
class Mutations:
    @mutation("Signs in one of your own users. Their player is made, or linked, on first use.")
    async def issue_player_token(
        self,
        info: Info,
        user_id: Annotated[str, argument("Your own id for them, which must never be reused.")],
        reason: Reason,
        guest_token: Annotated[
            str | None, argument("The token of a guest, to keep their coins and history.")
        ] = None,
        username: Annotated[
            str | None, argument("For a new player only. One is made up when absent.")
        ] = None,
        idempotency_key: Annotated[
            str | None,
            argument(
                f"Random, of {SHORTEST_SECRET_KEY} characters or more. The same request with it "
                "gets the same token again."
            ),
        ] = None,
    ) -> IssuedPlayerToken:
        operator = info.context.operator.because(reason)
        signed_in = await issue_player_token(
            operator, user_id, guest_token, cut_texts(username), idempotency_key
        )
        return IssuedPlayerToken(
            token=signed_in.token,
            player_id=global_id("player", signed_in.player_id),
            arrival=Arrival(signed_in.note),
        )
