"""Keys that make a command safe to send twice."""

import hashlib

from domain.refusals import Code, Refusal


def stored_key(key: str | None) -> str | None:
    """A digest, so that a key of any length or content fits an index."""
    return hashlib.sha256(key.encode()).hexdigest()[:32] if key else None


def conflict() -> Refusal:
    return Refusal(
        Code.IDEMPOTENCY_CONFLICT,
        "This idempotency key was used with different input. Make a new key for each action.",
        field="idempotency_key",
    )
