"""Signing in with an OpenID Connect ID token."""

from uuid import UUID

from adapters.oidc.id_tokens import Fault, IdTokenError, IdTokens
from domain.common import limits
from domain.common.refusals import Code, Refusal
from domain.players import identities
from domain.players.resending import AccountCommand, SignedIn
from domain.services import Services


async def sign_in_with_id_token(
    services: Services,
    id_tokens: IdTokens,
    command: AccountCommand,
    address: str,
    sender_id: UUID | None,
    id_token: str,
    nonce: str | None,
    username: str | None,
) -> SignedIn:
    await services.limiter.spend(limits.SIGN_INS, address)
    try:
        identity = identities.Identity(*await id_tokens.verify(id_token, nonce))
    except IdTokenError as error:
        raise _refusal(error.fault) from None
    return await identities.arrive(
        services,
        username,
        lambda tx, name: identities.admit(tx, command, identity, sender_id, name),
    )


def _refusal(fault: Fault) -> Refusal:
    match fault:
        case Fault.MALFORMED:
            return Refusal(
                Code.INVALID_ID_TOKEN,
                "That is not an OpenID Connect ID token.",
                reason="MALFORMED",
                field="id_token",
            )
        case Fault.ISSUER:
            return Refusal(
                Code.INVALID_ID_TOKEN,
                "This server does not accept that ID token's issuer.",
                reason="ISSUER",
                field="id_token",
            )
        case Fault.ALGORITHM:
            return Refusal(
                Code.INVALID_ID_TOKEN,
                "That ID token is not signed with a public-key algorithm.",
                reason="ALGORITHM",
                field="id_token",
            )
        case Fault.SIGNATURE:
            return Refusal(
                Code.INVALID_ID_TOKEN,
                "That ID token is not signed with any known key of its issuer.",
                reason="SIGNATURE",
                field="id_token",
            )
        case Fault.AUDIENCE:
            return Refusal(
                Code.INVALID_ID_TOKEN,
                "That ID token was made for another app.",
                reason="AUDIENCE",
                field="id_token",
            )
        case Fault.EXPIRED:
            return Refusal(
                Code.INVALID_ID_TOKEN,
                "That ID token has expired. Get a new one.",
                reason="EXPIRED",
                field="id_token",
            )
        case Fault.EARLY:
            return Refusal(
                Code.INVALID_ID_TOKEN,
                "That ID token is not valid yet.",
                reason="EARLY",
                field="id_token",
            )
        case Fault.NONCE:
            return Refusal(
                Code.INVALID_ID_TOKEN,
                "That ID token does not have that nonce.",
                reason="NONCE",
                field="nonce",
            )
