"""How often anyone may do each thing."""

from dataclasses import dataclass
from datetime import timedelta
from math import ceil

from adapters.clock import Clock
from adapters.rate_limits import LocalCounters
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


@dataclass(frozen=True)
class Limiter:
    counters: LocalCounters
    clock: Clock
    enabled: bool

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
