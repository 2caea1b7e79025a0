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
from domain.common.refusals import Code, Refusal


@dataclass(frozen=True)
class Rate:
    what: str
    most: int
    seconds: int


# Rates by address leave room for a classroom behind one router.
SIGN_UPS = Rate("sign-ups from this address", 200, 600)
SIGN_INS = Rate("sign-ins from this address", 200, 600)
PASSWORD_TRIES = Rate("tries at this account's password", 10, 60)
STRANGERS_TRIES = Rate("tries at this account's password from new addresses", 10, 60)
SPARE_TRIES_OF_ADDRESS = Rate("tries at this account's password from this address", 3, 3600)
SPARE_TRIES = Rate("further tries at this account's password", 600, 3600)
ROUNDS = Rate("new rounds", 60, 60)
GUESSES = Rate("guesses", 120, 60)
CHALLENGES = Rate("challenges", 30, 60)
REPORTS = Rate("reports", 30, 3600)
ROOMS = Rate("new rooms", 10, 60)
JOINS = Rate("tries at joining a room", 20, 60)
ROOM_MOVES = Rate("moves", 120, 60)
CATEGORY_GAMES = Rate("new category games", 30, 60)
CODE_TRIES = Rate("codes from this address", 200, 600)

# What requests may cost, as the API measures it. These guard a process's own time, so each
# process counts alone.
COST_OF_ONE = Rate("costly requests", 250_000, 10)
COST_OF_ADDRESS = Rate("costly requests from this address", 1_000_000, 10)
ASSURED_COST = 10_000  # what a player may spend, whatever others at their address have

# For one player on one process.
MAX_SOCKETS = 10
MAX_SUBSCRIPTIONS = 50


@dataclass(frozen=True)
class Caller:
    address: str
    player_id: UUID | None
    # Signed out, these have a budget to themselves, so that queries never stop a sign-in.
    is_mutating: bool = False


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
            raise _too_many(rate, elapsed)

    def charge(self, caller: Caller, cost: int) -> Refusal | None:
        """Counts work that has been done. The result says whether there may be more."""
        if not self.enabled:
            return None
        window, elapsed = divmod(self.clock().timestamp(), COST_OF_ONE.seconds)
        who = caller.player_id or f"{caller.address}:{caller.is_mutating}"
        own = self.counters.add_here(f"{COST_OF_ONE.what}:{who}", int(window), cost)
        if caller.player_id:
            key = f"{COST_OF_ADDRESS.what}:{caller.address}"
            shared = self.counters.add_here(key, int(window), cost)
            if shared > COST_OF_ADDRESS.most and own > ASSURED_COST:
                return _too_many(COST_OF_ADDRESS, elapsed)
        return _too_many(COST_OF_ONE, elapsed) if own > COST_OF_ONE.most else None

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


def _too_many(rate: Rate, elapsed: float) -> Refusal:
    wait = rate.seconds - elapsed
    message = f"Too many {rate.what}. Try again in {ceil(wait)} s."
    return Refusal(Code.RATE_LIMITED, message, retry_after=timedelta(seconds=wait))
