"""Signing in and out."""

from typing import Self

import strawberry

from api.common.context import Info
from api.common.costs import METER
from api.common.errors import Payload, mutation
from api.common.fields import about
from api.viewer import WithViewer
from domain.account_deletion import delete_account
from domain.players import accounts, names, passwords, tokens

_NAME = f"{names.SHAPE} It may not be abusive, pose as staff, or look like another's name."


@strawberry.input(description="A guest's choices.")
class SignInAsGuestInput:
    username: str | None = about(f"{_NAME} One is made up when absent.", default=None)


@strawberry.input(description="An account's name and password.")
class CredentialsInput:
    username: str = about(_NAME)
    password: str = about(f"{passwords.MIN_LENGTH} to {passwords.MAX_LENGTH} characters.")


@strawberry.input(description="A change of password.")
class ChangePasswordInput:
    current_password: str = about("To prove that it is the player who asks.")
    new_password: str = about(f"{passwords.MIN_LENGTH} to {passwords.MAX_LENGTH} characters.")


@strawberry.input(description="Confirms a deletion.")
class DeleteAccountInput:
    password: str | None = about("Needed unless the player is a guest.", default=None)


@strawberry.type(description="The outcome of signing in or registering.")
class SignInPayload(Payload, WithViewer):
    token: str | None = about(
        "Send it as `Authorization: Bearer <token>`. Null if refused.", default=None
    )

    @classmethod
    def of(cls, signed_in: accounts.SignedIn) -> Self:
        return cls(token=signed_in.token, player_id=signed_in.player_id)


@strawberry.type(description="The outcome of signing out or deleting an account.")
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
        METER.get().allow_password()
        context = info.context
        guest_id = await context.require_player() if context.token else None
        return SignInPayload.of(
            await accounts.register(
                context.services, context.address, guest_id, input.username, input.password
            )
        )

    @mutation("Gives an account a new token. Its other tokens keep working.")
    async def sign_in(self, info: Info, input: CredentialsInput) -> SignInPayload:
        METER.get().allow_password()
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

    @mutation("Sets a new password. Every token is revoked, and the payload holds a new one.")
    async def change_password(self, info: Info, input: ChangePasswordInput) -> SignInPayload:
        METER.get().allow_password()
        player_id = await info.context.require_player()
        return SignInPayload.of(
            await accounts.change_password(
                info.context.services, player_id, input.current_password, input.new_password
            )
        )

    @mutation(
        "Erases the player's name, password, tokens, scores and reports, for good. Their rounds "
        "stay, under no name."
    )
    async def delete_account(self, info: Info, input: DeleteAccountInput) -> SignOutPayload:
        METER.get().allow_password()
        player_id = await info.context.require_player()
        runtime = info.context.runtime
        await delete_account(
            runtime.thinklink, runtime.room_services.values(), player_id, input.password or ""
        )
        return SignOutPayload(signed_out=True)
