"""Shorthand for the schema, where everything has a description."""

from collections.abc import Callable
from typing import Any

import strawberry


def about(description: str, **options: Any) -> Any:
    return strawberry.field(description=description, **options)


def resolved(description: str) -> Callable[[Callable[..., object]], Any]:
    """Declares a field that a method works out."""
    return lambda resolver: strawberry.field(resolver, description=description)


def subscription(description: str) -> Callable[[Callable[..., object]], Any]:
    return lambda resolver: strawberry.subscription(resolver, description=description)


def argument(description: str) -> object:
    return strawberry.argument(description=description)


def member(value: object, description: str) -> Any:
    return strawberry.enum_value(value, description=description)


def idempotency_key() -> Any:
    return about(
        "Any text that is unique to this action. Sending it again returns the first outcome and "
        "changes nothing.",
        default=None,
    )


@strawberry.input(description="For a mutation that needs no other input.")
class KeyInput:
    idempotency_key: str | None = idempotency_key()


def key_in(input: KeyInput | None) -> str | None:
    return input.idempotency_key if input else None
