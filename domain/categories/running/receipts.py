"""What makes a move safe to send twice."""

from dataclasses import dataclass
from uuid import UUID

from pydantic import TypeAdapter

from adapters.columns import table_of
from adapters.transaction import Transaction
from domain.categories.judging.verdicts import Verdict
from domain.categories.running.tables import ReceiptRow
from domain.idempotency import conflict, stored_key
from domain.values import Value

receipts = table_of(ReceiptRow)

_VERDICTS = TypeAdapter(tuple[Verdict, ...])


@dataclass(frozen=True)
class Sent:
    room_id: UUID
    player_id: UUID
    move: Value
    key: str | None

    def earlier_outcome(self, tx: Transaction) -> tuple[Verdict, ...] | None:
        row = tx.run(receipts.select().filter_by(**self._place)).first() if self.key else None
        if row and row.move != self._digest:
            raise conflict()
        return _VERDICTS.validate_json(row.verdicts) if row else None

    def keep_outcome(self, tx: Transaction, verdicts: tuple[Verdict, ...]) -> None:
        if self.key:
            outcome = {"move": self._digest, "verdicts": _VERDICTS.dump_json(verdicts).decode()}
            tx.run(receipts.insert(), self._place | outcome)

    @property
    def _place(self) -> dict[str, object]:
        return {"room_id": self.room_id, "player_id": self.player_id, "key": stored_key(self.key)}

    @property
    def _digest(self) -> str | None:
        return stored_key(repr(self.move))
