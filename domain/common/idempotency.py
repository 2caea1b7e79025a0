"""Keys that make a command safe to send twice."""

import hashlib
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from adapters.columns import table_of
from adapters.transaction import Transaction
from domain.common.refusals import Code, Refusal
from domain.common.tables import ReceiptRow

KEPT_FOR = timedelta(days=7)

receipts = table_of(ReceiptRow)


@dataclass(frozen=True)
class Command:
    """Look up and keep its outcome in one transaction, under a lock that a resend takes too."""

    player_id: UUID
    scope: str  # a key may be used once in each
    key: str | None
    input: object = None

    def earlier_outcome(self, tx: Transaction) -> str | None:
        row = tx.run(receipts.select().filter_by(**self._identity)).first() if self.key else None
        if row and row.input not in {None, self._input}:
            raise conflict()
        return row.outcome if row else None

    def keep_outcome(self, tx: Transaction, outcome: object = "") -> None:
        if self.key:
            kept = {"input": self._input, "outcome": str(outcome), "created_at": tx.now()}
            tx.run(receipts.insert(), self._identity | kept)

    @property
    def _identity(self) -> dict[str, object]:
        return {"player_id": self.player_id, "scope": self.scope, "key": stored_key(self.key)}

    @property
    def _input(self) -> str | None:
        return stored_key(repr(self.input))


def clear_old_receipts(tx: Transaction, player_id: UUID) -> None:
    is_old = receipts.c.created_at <= tx.now() - KEPT_FOR
    tx.run(receipts.delete().where(receipts.c.player_id == player_id, is_old))


def stored_key(key: str | None) -> str | None:
    """A digest, so that a key of any length or content fits an index."""
    return hashlib.sha256(key.encode()).hexdigest()[:32] if key else None


def conflict() -> Refusal:
    return Refusal(
        Code.IDEMPOTENCY_CONFLICT,
        "This idempotency key was used with different input. Make a new key for each action.",
        field="idempotency_key",
    )
