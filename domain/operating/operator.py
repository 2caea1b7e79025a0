"""Who is operating, and the log of what they change."""

import unicodedata
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self, TypeVar

import sqlalchemy as sa
from sqlmodel import col, select

from adapters.database import Database
from adapters.errors import OperatorError
from adapters.transaction import Transaction
from domain.categories.category_games import CategoryGames
from domain.operating.tables import Change
from domain.rooms.service import RoomService
from domain.thinklink.services import ThinkLink

T = TypeVar("T")

COMMAND_LINE = "command line"  # no key's name has a space
LONGEST_REASON = 500


@dataclass(frozen=True)
class Author:
    """Whose change it is, and why."""

    key_name: str
    reason: str = ""

    def __post_init__(self) -> None:
        has_control = any(unicodedata.category(each) in {"Cc", "Cs"} for each in self.reason)
        if len(self.reason) > LONGEST_REASON or has_control:
            raise OperatorError(f"A reason is one line of at most {LONGEST_REASON} characters.")

    def log(self, tx: Transaction, action: str, subject: str, **details: object) -> None:
        """In the transaction that makes the change. `details` must hold no secret."""
        tx.add(
            Change(
                key_name=self.key_name,
                action=action,
                subject=subject,
                details=details,
                reason=self.reason,
                created_at=tx.now(),
            )
        )


@dataclass(frozen=True)
class Operator:
    """What every operator's command is given."""

    author: Author
    thinklink: ThinkLink
    categories: CategoryGames
    room_services: Collection[RoomService[Any]]

    @property
    def db(self) -> Database:
        return self.thinklink.db

    def because(self, reason: str) -> Self:
        if not reason.strip():
            raise OperatorError("Give a reason, for the log.")
        return replace(self, author=replace(self.author, reason=reason.strip()))

    async def change(
        self, action: str, subject: str, work: Callable[[Transaction], T], **details: object
    ) -> T:
        """Does the work and logs it, or neither."""

        def logged(tx: Transaction) -> T:
            result = work(tx)
            self.author.log(tx, action, subject, **details)
            return result

        return await self.db.write(logged)


def list_changes(
    tx: Transaction, subject: str | None, before: int | None, limit: int
) -> Sequence[Change]:
    """Newest first."""
    page = select(Change).where(
        sa.true() if subject is None else Change.subject == subject.replace("\0", ""),
        sa.true() if before is None else Change.change_id < before,
    )
    return tx.exec(page.order_by(col(Change.change_id).desc()).limit(limit)).all()
