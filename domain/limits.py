"""How often anyone may do each thing."""

from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from datetime import timedelta
from math import ceil
from uuid import UUID

from adapters.clock import Clock
from adapters.rate_limits import Counters
from domain.refusals import Code, Refusal


@dataclass(frozen=True)
class Rate:
    what: str
    most: int
    seconds: int


# Rates by address leave room for a classroom behind one router.
SIGN_UPS = Rate("sign-ups from this address", 200, 600)
SIGN_INS = Rate("sign-ins from this address", 200, 600)
PASSWORD_TRIES = Rate("tries at this account's password", 10, 60)
ROUNDS = Rate("new rounds", 60, 60)
GUESSES = Rate("guesses", 120, 60)
CHALLENGES = Rate("challenges", 30, 60)
REPORTS = Rate("reports", 30, 3600)
ROOMS = Rate("new rooms", 10, 60)
JOINS = Rate("tries at joining a room", 20, 60)
ROOM_MOVES = Rate("moves", 120, 60)
CATEGORY_GAMES = Rate("new category games", 30, 60)
CODE_TRIES = Rate("codes from this address", 200, 600)

# For one player on one process.
MAX_SOCKETS = 10
MAX_SUBSCRIPTIONS = 50


@dataclass(frozen=True)
class Limiter:
    counters: Counters
    clock: Clock
    enabled: bool
    _held: Counter[tuple[str, UUID]] = field(default_factory=Counter)

    def holding_socket(self, player_id: UUID) -> AbstractContextManager[None]:
        return self._holding(("sockets", player_id), MAX_SOCKETS)

    def holding_subscription(self, player_id: UUID) -> AbstractContextManager[None]:
        return self._holding(("subscriptions", player_id), MAX_SUBSCRIPTIONS)

    async def spend(self, rate: Rate, who: object) -> None:
        if not self.enabled:
            return
        window, elapsed = divmod(self.clock().timestamp(), rate.seconds)
        if await self.counters.count(f"{rate.what}:{who}", int(window), rate.seconds) > rate.most:
            wait = rate.seconds - elapsed
            raise Refusal(
                Code.RATE_LIMITED,
                f"Too many {rate.what}. Try again in {ceil(wait)} s.",
                retry_after=timedelta(seconds=wait),
            )

    @contextmanager
    def _holding(self, key: tuple[str, UUID], most: int) -> Iterator[None]:
        if self.enabled and self._held[key] >= most:
            raise Refusal(Code.RATE_LIMITED, f"You have {most} {key[0]} open. Close one.")
        self._held[key] += 1
        try:
            yield
        finally:
            self._held[key] -= 1
            if not self._held[key]:
                del self._held[key]
