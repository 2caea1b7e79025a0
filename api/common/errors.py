"""Refusals as data in a payload, and everything else as a reference to the log."""

import secrets
from collections.abc import Awaitable, Callable
from datetime import timedelta
from enum import Enum
from functools import wraps
from math import ceil
from typing import TYPE_CHECKING, Any, ParamSpec, Self, TypeVar, get_type_hints

import strawberry
import structlog
from graphql import GraphQLError
from strawberry.exceptions import MissingQueryError
from strawberry.scalars import JSON
from strawberry.schema.exceptions import CannotGetOperationTypeError, InvalidOperationTypeError
from strawberry.utils.str_converters import to_camel_case

from adapters import metrics
from adapters.errors import BusyError, ProviderError, RateLimitedError, UnavailableError
from api.common.costs import METER, MUTATION, charge
from api.common.fields import about, member
from api.common.texts import cut_texts
from domain.common.refusals import Code, Refusal

log = structlog.get_logger()

EXPECTED = (Refusal, ProviderError, RateLimitedError, UnavailableError)
_CLIENTS_MISTAKES = (
    GraphQLError,
    CannotGetOperationTypeError,
    InvalidOperationTypeError,
    MissingQueryError,
)
_LONGEST_MESSAGE = 500
_RETRY_SOON = timedelta(seconds=1)

if TYPE_CHECKING:
    ErrorCode = Code
else:
    ErrorCode = strawberry.enum(
        Enum("ErrorCode", {code.name: member(code.name, code.value) for code in Code}),
        description="Why a request was refused. Expect new members.",
    )


@strawberry.type(description="A refusal. It changed nothing, and it is never a strike.")
class UserError:
    code: ErrorCode = about("For the client to branch on.")
    reason: str | None = about("Which of its code's messages this is. docs/errors.md lists them.")
    parameters: JSON = about("Every value in the message, by name: an object of texts and numbers.")
    message: str = about("In English, fit to show to the player as plain text.")
    field: list[str] | None = about("The path of the argument at fault, if one is.")
    retry_after_ms: int | None = about("How long to wait, when waiting will help.")

    @classmethod
    def of(cls, error: Exception) -> Self:
        refusal = _as_refusal(error)
        metrics.REFUSALS.labels(refusal.code.name).inc()
        wait = refusal.retry_after
        return cls(
            code=ErrorCode.__members__[refusal.code.name],
            reason=refusal.reason,
            parameters=JSON(refusal.parameters),
            message=refusal.message,
            field=["input", to_camel_case(refusal.field)] if refusal.field else None,
            retry_after_ms=ceil(wait.total_seconds() * 1000) if wait else None,
        )


@strawberry.type
class Payload:
    user_errors: list[UserError] = about("Empty on success.", default_factory=list)


P = ParamSpec("P")
PayloadType = TypeVar("PayloadType", bound=Payload)


def mutation(
    description: str, *, is_billed: bool = True
) -> Callable[[Callable[P, Awaitable[PayloadType]]], Any]:
    """Declares a mutation whose refusals come back in its payload's `userErrors`."""

    def declare(resolver: Callable[P, Awaitable[PayloadType]]) -> Any:
        payload: type[PayloadType] = get_type_hints(resolver)["return"]
        timer = metrics.MUTATIONS.labels(to_camel_case(resolver.__name__))

        @wraps(resolver)
        async def resolve(*args: P.args, **kwargs: P.kwargs) -> PayloadType:
            if is_billed:
                charge(MUTATION)
            else:
                METER.get().count_unbilled(MUTATION)
            cut_texts(kwargs.get("input"))
            try:
                with timer.time():
                    return await resolver(*args, **kwargs)
            except EXPECTED as error:
                return payload(user_errors=[UserError.of(error)])

        return strawberry.mutation(resolve, description=description)

    return declare


def make_presentable(error: GraphQLError) -> None:
    """Rewrites a top-level error in place."""
    if len(error.message) > _LONGEST_MESSAGE:  # it quotes the request
        error.message = error.message[:_LONGEST_MESSAGE] + "…"
    cause = error.original_error
    if cause is None or isinstance(cause, _CLIENTS_MISTAKES):
        return
    if isinstance(cause, EXPECTED):
        refused = UserError.of(cause)
        error.message = refused.message
        details = {
            "code": refused.code.name,
            "reason": refused.reason,
            "parameters": refused.parameters,
            "retryAfterMs": refused.retry_after_ms,
        }
        error.extensions = {name: value for name, value in details.items() if value}
        return
    metrics.INTERNAL_ERRORS.inc()
    reference = secrets.token_hex(6)
    log.error("Internal error", reference=reference, path=error.path, exc_info=cause)
    error.message = f"Something went wrong on the server. Reference: {reference}"
    error.extensions = {"code": "INTERNAL_ERROR", "reference": reference}


def _as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, BusyError):
        return Refusal(
            Code.PROVIDER_UNAVAILABLE,
            "The judge is too busy for that just now. It cost you nothing. Try again shortly.",
            reason="BUSY",
            retry_after=error.retry_after,
        )
    if isinstance(error, ProviderError):
        log.warning("A provider failed", cause=str(error))
        asked = error.retry_after if isinstance(error, RateLimitedError) else _RETRY_SOON
        return Refusal(
            Code.PROVIDER_UNAVAILABLE,
            "That could not be checked just now, and cost you nothing. Try again.",
            retry_after=max(asked, _RETRY_SOON),
        )
    log.warning("A request could not be served", cause=str(error))
    return Refusal(
        Code.SERVICE_UNAVAILABLE,
        "The server cannot do that just now. Try again.",
        retry_after=_RETRY_SOON,
    )
