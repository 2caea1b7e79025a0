"""What a request costs, counted as it runs. The unit is the time that one plain field takes."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import LiteralString

from graphql import GraphQLError

from domain.common.limits import Caller, Limiter
from domain.common.refusals import Code, Refusal

MAX_COST = 25_000  # a little more than the standard introspection query

REQUEST = 100
MUTATION = 350
READ = 150  # a trip to the database
ROW = 8  # an object that is loaded
_BILLED_EVERY = 1000
_COST_A_SECOND = 250_000


class Meter:
    """One request's cost, or one event's."""

    def __init__(self, limiter: Limiter, caller: Caller) -> None:
        self._limiter = limiter
        self._caller = caller
        self.cost = self._billed = 0
        self._has_hashed = False
        self.is_query = False  # only a query can be dropped halfway with no harm
        self.refusal: Exception | None = None

    def add(self, cost: int) -> None:
        self.cost += cost
        if self.cost - self._billed >= _BILLED_EVERY:
            self.bill()

    def count_unbilled(self, cost: int) -> None:
        """Towards the request's limit alone, for work that a cache may have saved."""
        self.cost, self._billed = self.cost + cost, self._billed + cost

    @contextmanager
    def timing(self) -> Iterator[None]:
        """Bills the budget alone, by the clock, for work that cannot be counted."""
        began = time.thread_time()
        yield
        self._limiter.charge(self._caller, round((time.thread_time() - began) * _COST_A_SECOND))

    def bill(self) -> None:
        past_budget = self._limiter.charge(self._caller, self.cost - self._billed)
        self._billed = self.cost
        if self.cost > MAX_COST:
            self.refusal = too_complex(
                "The request costs more than {most:,}. Ask for less.", reason="COST", most=MAX_COST
            )
        elif past_budget and self.is_query:
            self.refusal = past_budget

    def restart(self) -> None:
        self.cost, self._billed, self.refusal = REQUEST, 0, None

    def allow_password(self) -> None:
        """Checking one is slow on purpose."""
        if self._has_hashed:
            raise Refusal(
                Code.NOT_ALLOWED,
                "Send each password in a request of its own.",
                reason="SECOND_PASSWORD",
            )
        self._has_hashed = True


METER: ContextVar[Meter] = ContextVar("meter")


def charge(cost: int) -> None:
    """For a resolver whose work is more than its fields show. It stops one that is past a limit."""
    meter = METER.get()
    meter.add(cost)
    if meter.refusal:
        raise GraphQLError("The request was stopped.")  # the reply gives the meter's reason


def too_complex(template: LiteralString, *, reason: str, **parameters: str | int) -> GraphQLError:
    extensions = {"code": "QUERY_TOO_COMPLEX", "reason": reason, "parameters": parameters}
    return GraphQLError(template.format_map(parameters), extensions=extensions)


def as_error(refusal: Exception) -> GraphQLError:
    if isinstance(refusal, GraphQLError):
        return refusal
    return GraphQLError(str(refusal), original_error=refusal)
