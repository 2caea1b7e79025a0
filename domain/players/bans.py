"""How a ban reaches the connections that its player holds."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from uuid import UUID

import sqlalchemy as sa

from adapters.database import Database
from adapters.retries import Retries
from adapters.transaction import Transaction
from domain.common.refusals import Code, Refusal
from domain.players.lookup import players

BANS_TOPIC = "bans"
IS_BANNED = players.c.banned_at.is_not(None)

# With no Redis, no hint comes from the command line's process.
_POLL_SECONDS = 1
# A ban is stamped before it commits, and by another machine's clock.
_OVERLAP = timedelta(minutes=5)


def banned() -> Refusal:
    return Refusal(Code.BANNED, "This player has been banned.")


class BanWatch:
    """One for a process, so that a connection needs no task, timer or read of its own."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._endings: dict[UUID, list[Callable[[], None]]] = {}
        self._checked_at = db.clock()

    @contextmanager
    def on_ban(self, player_id: UUID, end: Callable[[], None]) -> Iterator[None]:
        """Calls `end` once if the player is banned while the block runs."""
        theirs = self._endings.setdefault(player_id, [])
        theirs.append(end)
        try:
            yield
        finally:
            theirs.remove(end)
            if not theirs and self._endings.get(player_id) is theirs:
                del self._endings[player_id]

    async def keep_watching(self, retries: Retries) -> None:
        with self._db.events.watch(BANS_TOPIC) as watch:
            while True:
                await watch.wait(_POLL_SECONDS)
                await retries.attempt(self._check, "bans")

    async def _check(self) -> None:
        now = self._db.clock()
        if self._endings:
            for player_id in await self._db.read(_banned_since, self._checked_at - _OVERLAP):
                for end in self._endings.pop(player_id, ()):
                    end()
        self._checked_at = now


def _banned_since(tx: Transaction, since: datetime) -> list[UUID]:
    lately = sa.select(players.c.player_id).where(players.c.banned_at >= since)
    return list(tx.run(lately).scalars())
