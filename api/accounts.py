"""Signing in and out."""

from typing import Self

import strawberry

from api.context import Info
from api.errors import Payload, mutation
from api.fields import about
from api.viewer import WithViewer
from domain.players import accounts, names, passwords, tokens

_NAME = f"{names.MIN_LENGTH} to {names.MAX_LENGTH} Latin letters, digits, spaces or `._-`."


@strawberry.input(description="A guest's choices.")
class SignInAsGuestInput:
    username: str | None = about(f"{_NAME} One is made up when absent.", default=None)


@strawberry.input(description="An account's name and password.")
class CredentialsInput:
    username: str = about(_NAME)
    password: str = about(f"{passwords.MIN_LENGTH} to {passwords.MAX_LENGTH} characters.")


@strawberry.type(description="The outcome of signing in or registering.")
class SignInPayload(Payload, WithViewer):
    token: str | None = about(
        "Send it as `Authorization: Bearer <token>`. Null if refused.", default=None
    )

    @classmethod
    def of(cls, signed_in: accounts.SignedIn) -> Self:
        return cls(token=signed_in.token, player_id=signed_in.player_id)


@strawberry.type(description="The outcome of signing out.")
class SignOutPayload(Payload):
    signed_out: bool = about("Whether the token was revoked.", default=False)


@strawberry.type
class AccountMutations:
    @mutation("Creates a player with starting coins. The token is a guest's only way back in.")
    async def sign_in_as_guest(
        self, info: Info, input: SignInAsGuestInput | None = None
    ) -> SignInPayload:
        context = info.context
        username = input.username if input else None
        return SignInPayload.of(
            await accounts.sign_in_as_guest(context.services, context.address, username)
        )

    @mutation("Creates an account. Sent with a guest's token, it keeps their coins and history.")
    async def register(self, info: Info, input: CredentialsInput) -> SignInPayload:
        context = info.context
        guest_id = await context.require_player() if context.token else None
        return SignInPayload.of(
            await accounts.register(
                context.services, context.address, guest_id, input.username, input.password
            )
        )

    @mutation("Gives an account a new token. Its other tokens keep working.")
    async def sign_in(self, info: Info, input: CredentialsInput) -> SignInPayload:
        context = info.context
        return SignInPayload.of(
            await accounts.sign_in(
                context.services, context.address, input.username, input.password
            )
        )

    @mutation("Revokes the token that the request came with.")
    async def sign_out(self, info: Info) -> SignOutPayload:
        await info.context.require_player()
        await info.context.services.db.write(tokens.revoke, str(info.context.token))
        return SignOutPayload(signed_out=True)
