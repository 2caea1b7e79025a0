"""Getting back in without the password."""

from functools import partial

import strawberry

from api.common.context import Info
from api.common.costs import METER
from api.common.errors import Payload, mutation
from api.common.fields import about, idempotency_key
from api.players.accounts import SignInPayload, secret_key
from api.viewer import WithViewer
from domain.players import passwords, recovery
from domain.players.resending import AccountCommand


@strawberry.input(description="Asks for a recovery code.")
class CreateRecoveryCodeInput:
    password: str = about("To prove that it is the player who asks.")
    idempotency_key: str | None = idempotency_key()


@strawberry.type(description="The outcome of asking for a recovery code.")
class CreateRecoveryCodePayload(Payload, WithViewer):
    recovery_code: str | None = about("It is not shown again. Null if refused.", default=None)


@strawberry.input(description="A recovery code, and the password to set with it.")
class RecoverAccountInput:
    username: str = about("The account's name.")
    recovery_code: str = about("Letter case, spaces and hyphens do not matter.")
    new_password: str = about(f"{passwords.MIN_LENGTH} to {passwords.MAX_LENGTH} characters.")
    idempotency_key: str | None = secret_key()


@strawberry.type
class RecoveryMutations:
    @mutation("Makes a code for `recoverAccount`. Another code, or a new password, ends it.")
    async def create_recovery_code(
        self, info: Info, input: CreateRecoveryCodeInput
    ) -> CreateRecoveryCodePayload:
        METER.get().allow_password()
        context = info.context
        player_id = await context.require_player()
        code = await recovery.create_code(
            context.services, player_id, str(context.token), input.password, input.idempotency_key
        )
        return CreateRecoveryCodePayload(recovery_code=code, player_id=player_id)

    @mutation(
        "Uses up a recovery code to set a new password. Every token is revoked, and the payload "
        "holds a new one."
    )
    async def recover_account(self, info: Info, input: RecoverAccountInput) -> SignInPayload:
        METER.get().allow_password()
        context, given = info.context, (input.username, input.recovery_code, input.new_password)
        command = AccountCommand(input.idempotency_key, "recover", *given)
        work = partial(recovery.recover, context.services, command, context.address, *given)
        return await SignInPayload.of(info, command, work)
