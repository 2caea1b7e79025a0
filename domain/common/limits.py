"""How often anyone may do each thing."""

import asyncio
from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from datetime import timedelta
from math import ceil
from uuid import UUID
from weakref import WeakValueDictionary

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
RECOVERY_TRIES = Rate("tries at this account's recovery code", 10, 3600)
NAME_TRIES = Rate("tries at a new name", 20, 600)
RENAMES = Rate("changes of name", 3, 86_400)
ROUNDS = Rate("new rounds", 60, 60)
GUESSES = Rate("guesses", 120, 60)
CHALLENGES = Rate("challenges", 30, 60)
REPORTS = Rate("reports", 30, 3600)
ROOMS = Rate("new rooms", 10, 60)
JOINS = Rate("tries at joining a room", 20, 60)
ROOM_MOVES = Rate("moves", 120, 60)
CATEGORY_GAMES = Rate("new category games", 30, 60)
CODE_TRIES = Rate("wrong codes from this address", 200, 600)

# What requests may cost, as the API measures it. These guard a process's own time, so each
# process counts alone.
COST_OF_ONE = Rate("costly requests", 250_000, 10)
COST_OF_ADDRESS = Rate("costly requests from this address", 1_000_000, 10)
ASSURED_COST = 10_000  # what a player may spend, whatever others at their address have
MOST_COST_OF_ADDRESS = 1_500_000  # even so, since guests are free

# For one player on one process.
MAX_SOCKETS = 10
MAX_SUBSCRIPTIONS = 50
# An open subscription keeps its parsed document, which takes up to 60 bytes a character.
SUBSCRIBED_CHARACTERS = 100_000
SUBSCRIBED_CHARACTERS_OF_ADDRESS = 1_000_000

_SECONDS_BETWEEN_TURNS = 0.005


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
    _held: Counter[Hashable] = field(default_factory=Counter)
    _turns: WeakValueDictionary[str, asyncio.Lock] = field(default_factory=WeakValueDictionary)

    def holding_socket(self, player_id: UUID) -> AbstractContextManager[None]:
        return self._holding("sockets", player_id, MAX_SOCKETS)

    @contextmanager
    def holding_subscription(self, caller: Caller, document: str) -> Iterator[None]:
        with (
            self._holding("subscriptions", caller.player_id, MAX_SUBSCRIPTIONS),
            self._holding_document(caller.player_id, document, SUBSCRIBED_CHARACTERS),
            self._holding_document(caller.address, document, SUBSCRIBED_CHARACTERS_OF_ADDRESS),
        ):
            yield

    async def take_turn(self, caller: Caller) -> None:
        """Spaces out an address's heavy requests, so that everyone else's get in between."""
        if self.enabled:
            async with self._turns.setdefault(caller.address, asyncio.Lock()):
                await asyncio.sleep(_SECONDS_BETWEEN_TURNS)
            if past_budget := self.charge(caller, 0):
                raise past_budget

    async def spend(self, rate: Rate, who: object) -> None:
        if not self.enabled:
            return
        window, elapsed = divmod(self.clock().timestamp(), rate.seconds)
        if await self.counters.count(f"{rate.what}:{who}", int(window), rate.seconds) > rate.most:
            raise _too_many(rate, elapsed)

    async def give_back(self, rate: Rate, who: object) -> None:
        """For a try that proved right, where only the wrong ones are to be limited."""
        if self.enabled:
            window = int(self.clock().timestamp() // rate.seconds)
            await self.counters.count(f"{rate.what}:{who}", window, rate.seconds, -1)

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
            if shared > (COST_OF_ADDRESS.most if own > ASSURED_COST else MOST_COST_OF_ADDRESS):
                return _too_many(COST_OF_ADDRESS, elapsed)
        return _too_many(COST_OF_ONE, elapsed) if own > COST_OF_ONE.most else None

    @contextmanager
    def _holding_document(self, who: object, document: str, most: int) -> Iterator[None]:
        """Subscriptions that share one parsed document pay for it once."""
        users, total = (who, id(document)), ("characters", who)
        if not self._held[users]:
            if not self._has_room(total, len(document), most):
                raise Refusal(
                    Code.RATE_LIMITED,
                    "You have too many large subscriptions open. Close one.",
                    reason="LARGE_SUBSCRIPTIONS",
                )
            self._hold(total, len(document))
        self._hold(users, 1)
        try:
            yield
        finally:
            if not self._hold(users, -1):
                self._hold(total, -len(document))

    @contextmanager
    def _holding(self, kind: str, who: object, most: int) -> Iterator[None]:
        key = kind, who
        if not self._has_room(key, 1, most):
            raise Refusal(
                Code.RATE_LIMITED,
                "You have {most} {kind} open. Close one.",
                reason="TOO_MANY_OPEN",
                most=most,
                kind=kind,
            )
        self._hold(key, 1)
        try:
            yield
        finally:
            self._hold(key, -1)

    def _has_room(self, key: Hashable, amount: int, most: int) -> bool:
        return not self.enabled or self._held[key] + amount <= most

    def _hold(self, key: Hashable, amount: int) -> int:
        self._held[key] += amount
        return self._held[key] or self._held.pop(key)


def _too_many(rate: Rate, elapsed: float) -> Refusal:
    wait = rate.seconds - elapsed
    return Refusal(
        Code.RATE_LIMITED,
        "Too many {actions}. Try again in {seconds} s.",
        retry_after=timedelta(seconds=wait),
        actions=rate.what,
        seconds=ceil(wait),
        most=rate.most,
    )
