"""Signing in through an OpenID Connect issuer."""

from enum import Enum

import strawberry

from api.common.context import Info
from api.common.errors import mutation
from api.common.fields import about, member
from api.players.accounts import SignInPayload, secret_key
from domain.players import tokens
from domain.players.bans import banned
from domain.players.id_tokens import sign_in_with_id_token
from domain.players.resending import AccountCommand, SignedIn


@strawberry.enum(description="How an outside identity came to its player.")
class Arrival(Enum):
    CREATED = member("created", "The identity is new here, and so is the player.")
    LINKED = member("linked", "The guest now has this identity, and keeps coins and history.")
    RETURNED = member("returned", "The player had this identity already.")
    SWITCHED = member(
        "switched",
        "The identity belongs to another player than the one whose token was sent, and the new "
        "token is that other's. Nothing was merged, and the old token still works.",
    )


@strawberry.input(description="Proof from an issuer that the server lists.")
class SignInWithIdTokenInput:
    id_token: str = about("The ID token, and not the access token.")
    nonce: str | None = about("If given, the ID token's `nonce` must equal it.", default=None)
    username: str | None = about("For a new player only. One is made up when absent.", default=None)
    idempotency_key: str | None = secret_key()


@strawberry.type(description="The outcome of signing in with an ID token.")
class SignInWithIdTokenPayload(SignInPayload):
    arrival: Arrival | None = about("Tell the player of `SWITCHED`. Null if refused.", default=None)


@strawberry.type
class IdTokenMutations:
    @mutation(
        "Signs in with an OpenID Connect ID token. Sent with a guest's token, a new identity keeps "
        "their coins and history."
    )
    async def sign_in_with_id_token(
        self, info: Info, input: SignInWithIdTokenInput
    ) -> SignInWithIdTokenPayload:
        context, given = info.context, (input.id_token, input.nonce, input.username)
        services, id_tokens = context.services, context.runtime.id_tokens
        command = AccountCommand(input.idempotency_key, "id token", context.token, *given)

        async def work() -> SignedIn:
            sender_id = await context.player_id()  # an expired token is no obstacle
            if not sender_id and await context.load(tokens.of_banned_players, context.token or ""):
                raise banned()
            return await sign_in_with_id_token(
                services, id_tokens, command, context.address, sender_id, *given
            )

        signed_in = await command.once(services.db, work)
        return SignInWithIdTokenPayload(
            token=signed_in.token, player_id=signed_in.player_id, arrival=Arrival(signed_in.note)
        )
