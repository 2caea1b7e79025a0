"""When a token expires, and putting that off."""

from datetime import datetime

import strawberry

from api.common.context import Info
from api.common.costs import READ, charge
from api.common.errors import Payload, mutation
from api.common.fields import about, resolved
from domain.players import tokens


@strawberry.type(description="The outcome of renewing a token.")
class RenewTokenPayload(Payload):
    token_expires_at: datetime | None = about("Null for a guest, or if refused.", default=None)


@strawberry.type
class RenewalQueries:
    @resolved("When the request's token expires. Null if signed out; a guest's never does.")
    async def token_expires_at(self, info: Info) -> datetime | None:
        charge(READ)
        db, token = info.context.services.db, info.context.token
        return await db.read(tokens.expiry_of, token) if token else None


@strawberry.type
class RenewalMutations:
    @mutation(f"Makes the request's token last {tokens.LIFETIME.days} days from now.")
    async def renew_token(self, info: Info) -> RenewTokenPayload:
        await info.context.require_player()
        expires_at = await info.context.services.db.write(tokens.renew, str(info.context.token))
        return RenewTokenPayload(token_expires_at=expires_at)
