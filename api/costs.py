"""What a request costs, counted as it runs. The unit is the time that one plain field takes."""

from contextvars import ContextVar
from typing import Any

import orjson
from graphql import ExecutionResult, GraphQLError, OperationType, Undefined
from strawberry.schema.schema import StrawberryGraphQLCoreExecutionContext

from domain.limits import Caller, Limiter
from domain.refusals import Code, Refusal

MAX_COST = 25_000  # the standard introspection query costs about 13,000
MAX_REPLY_BYTES = 2_000_000

REQUEST = 100
MUTATION = 200
READ = 150  # a trip to the database
ROW = 8  # an object that is loaded
_WAIT = 12  # a field whose value has to be awaited
_ERROR = 250
_BILLED_EVERY = 1000


class Meter:
    """One request's cost, or one event's."""

    def __init__(self, limiter: Limiter, caller: Caller, document_cost: int) -> None:
        self._limiter = limiter
        self._caller = caller
        self._cost = self._billed = document_cost  # billed only when it has to be parsed
        self._has_hashed = False
        self.is_query = False  # only a query can be dropped halfway with no harm
        self.refusal: Exception | None = None

    def add(self, cost: int) -> None:
        self._cost += cost
        if self._cost - self._billed >= _BILLED_EVERY:
            self.bill()

    def bill(self) -> None:
        past_budget = self._limiter.charge(self._caller, self._cost - self._billed)
        self._billed = self._cost
        if self._cost > MAX_COST:
            self.refusal = too_complex(f"The request costs more than {MAX_COST:,}. Ask for less.")
        elif past_budget and self.is_query:
            self.refusal = past_budget

    def restart(self) -> None:
        self._cost, self._billed, self.refusal = REQUEST, 0, None

    def allow_password(self) -> None:
        """Checking one is slow on purpose."""
        if self._has_hashed:
            raise Refusal(Code.NOT_ALLOWED, "Send each password in a request of its own.")
        self._has_hashed = True


METER: ContextVar[Meter] = ContextVar("meter")


def charge(cost: int) -> None:
    """For a resolver whose work is more than its fields show. It stops one that is past a limit."""
    meter = METER.get()
    meter.add(cost)
    if meter.refusal:
        raise GraphQLError("The request was stopped.")  # the reply gives the meter's reason


def too_complex(message: str) -> GraphQLError:
    return GraphQLError(message, extensions={"code": "QUERY_TOO_COMPLEX"})


class MeteredExecutor(StrawberryGraphQLCoreExecutionContext):
    """Counts each field and each item of each list, and stops at the limit."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._meter = METER.get()
        self._meter.is_query = self.operation.operation is OperationType.QUERY

    def build_per_event_executor(self, payload: Any) -> Any:
        self._meter.restart()
        METER.set(self._meter)
        return super().build_per_event_executor(payload)

    def execute_root_grouped_field_set(self, root: Any, value: Any, fields: Any, *args: Any) -> Any:
        self._meter.add(READ * len(fields))  # nearly all of these read
        return super().execute_root_grouped_field_set(root, value, fields, *args)

    def execute_field(self, *args: Any) -> Any:
        if self._meter.refusal:
            return Undefined
        self._meter.add(1)
        return super().execute_field(*args)

    def complete_list_item_value(self, *args: Any) -> Any:
        self._meter.add(1)
        return super().complete_list_item_value(*args)

    def complete_awaitable_value(self, *args: Any) -> Any:
        self._meter.add(_WAIT)
        return super().complete_awaitable_value(*args)

    def handle_field_error(self, *args: Any) -> None:
        if not self._meter.refusal:
            self._meter.add(_ERROR)
            super().handle_field_error(*args)

    def build_response(self, data: dict[str, Any] | None) -> Any:
        self._meter.is_query = False  # the work is done, so the budget has nothing left to save
        self._meter.bill()
        refusal = self._meter.refusal
        if (
            not refusal and len(orjson.dumps(data)) > MAX_REPLY_BYTES * 0.9
        ):  # the rest is for errors
            refusal = too_complex("The reply would be too large. Ask for less.")
        return (
            ExecutionResult(None, [as_error(refusal)]) if refusal else super().build_response(data)
        )


def as_error(refusal: Exception) -> GraphQLError:
    if isinstance(refusal, GraphQLError):
        return refusal
    return GraphQLError(str(refusal), original_error=refusal)
