"""Signing in and out."""

from collections.abc import Awaitable, Callable
from datetime import datetime
from functools import partial
from typing import Any, Self

import strawberry

from api.common.context import Info
from api.common.costs import METER, READ, charge
from api.common.errors import Payload, mutation
from api.common.fields import about, resolved
from api.viewer import WithViewer
from domain.account_deletion import delete_account
from domain.players import accounts, names, passwords, tokens
from domain.players.resending import SHORTEST_SECRET_KEY, AccountCommand, SignedIn

_NAME = f"{names.SHAPE} It may not be abusive, pose as staff, or look like another's name."


def secret_key() -> Any:
    return about(
        f"Random, of {SHORTEST_SECRET_KEY} characters or more, such as a UUID. The same request "
        "with it gets the same token again, so keep it secret.",
        default=None,
    )


@strawberry.input(description="A guest's choices.")
class SignInAsGuestInput:
    username: str | None = about(f"{_NAME} One is made up when absent.", default=None)
    idempotency_key: str | None = secret_key()


@strawberry.input(description="An account's name and password.")
class CredentialsInput:
    username: str = about(_NAME)
    password: str = about(f"{passwords.MIN_LENGTH} to {passwords.MAX_LENGTH} characters.")
    idempotency_key: str | None = secret_key()


@strawberry.input(description="A change of password.")
class ChangePasswordInput:
    current_password: str = about("To prove that it is the player who asks.")
    new_password: str = about(f"{passwords.MIN_LENGTH} to {passwords.MAX_LENGTH} characters.")
    idempotency_key: str | None = secret_key()


@strawberry.input(description="Confirms a deletion.")
class DeleteAccountInput:
    password: str | None = about("Needed if the player has one.", default=None)
    idempotency_key: str | None = secret_key()


@strawberry.type(description="The outcome of signing in or registering.")
class SignInPayload(Payload, WithViewer):
    token: str | None = about(
        "Send it as `Authorization: Bearer <token>`. Null if refused.", default=None
    )

    @resolved("When `token` expires unless it is renewed. Null for a guest's, which never does.")
    async def token_expires_at(self, info: Info) -> datetime | None:
        charge(READ)
        db = info.context.services.db
        return await db.read(tokens.expiry_of, self.token) if self.token else None

    @classmethod
    async def of(
        cls, info: Info, command: AccountCommand, work: Callable[[], Awaitable[SignedIn]]
    ) -> Self:
        signed_in = await command.once(info.context.services.db, work)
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
        context, wanted = info.context, input or SignInAsGuestInput()
        command = AccountCommand(wanted.idempotency_key, "guest", wanted.username)
        work = partial(
            accounts.sign_in_as_guest, context.services, command, context.address, wanted.username
        )
        return await SignInPayload.of(info, command, work)

    @mutation("Creates an account. Sent with a guest's token, it keeps their coins and history.")
    async def register(self, info: Info, input: CredentialsInput) -> SignInPayload:
        METER.get().allow_password()
        context, credentials = info.context, (input.username, input.password)
        guest_id = await context.require_player() if context.token else None
        command = AccountCommand(input.idempotency_key, "register", context.token, *credentials)
        work = partial(
            accounts.register, context.services, command, context.address, guest_id, *credentials
        )
        return await SignInPayload.of(info, command, work)

    @mutation("Gives an account a new token. Its other tokens keep working.")
    async def sign_in(self, info: Info, input: CredentialsInput) -> SignInPayload:
        METER.get().allow_password()
        context, credentials = info.context, (input.username, input.password)
        command = AccountCommand(input.idempotency_key, "sign in", *credentials)
        work = partial(accounts.sign_in, context.services, command, context.address, *credentials)
        return await SignInPayload.of(info, command, work)

    @mutation("Revokes the token that the request came with, unless it is revoked already.")
    async def sign_out(self, info: Info) -> SignOutPayload:
        if await info.context.player_id():
            await info.context.services.db.write(tokens.revoke, str(info.context.token))
        elif info.context.token is None:
            await info.context.require_player()
        return SignOutPayload(signed_out=True)

    @mutation("Sets a new password. Every token is revoked, and the payload holds a new one.")
    async def change_password(self, info: Info, input: ChangePasswordInput) -> SignInPayload:
        METER.get().allow_password()
        context, given = info.context, (input.current_password, input.new_password)
        command = AccountCommand(input.idempotency_key, "change password", context.token, *given)

        async def work() -> SignedIn:
            player_id = await context.require_player()
            return await accounts.change_password(context.services, command, player_id, *given)

        return await SignInPayload.of(info, command, work)

    @mutation(
        "Erases the player's name, ways of signing in, scores and reports, for good. Their rounds "
        "stay, under no name."
    )
    async def delete_account(self, info: Info, input: DeleteAccountInput) -> SignOutPayload:
        METER.get().allow_password()
        context, runtime = info.context, info.context.runtime
        command = AccountCommand(input.idempotency_key, "delete", context.token)
        if not await context.services.db.read(command.was_done):
            player_id, rooms = await context.require_player(), runtime.room_services.values()
            await delete_account(runtime.thinklink, rooms, command, player_id, input.password or "")
        return SignOutPayload(signed_out=True)
