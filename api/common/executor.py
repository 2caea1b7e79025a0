"""Runs a document while counting its cost."""

from typing import Any

import orjson
from graphql import ExecutionResult, OperationType, Undefined
from strawberry.schema.schema import StrawberryGraphQLCoreExecutionContext

from api.common.costs import METER, READ, as_error, too_complex

MAX_REPLY_BYTES = 2_000_000


_AWAITED_FIELD = 12  # a field whose value has to be awaited


_ERROR = 250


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
        if self._meter.is_query:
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
        self._meter.add(_AWAITED_FIELD)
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
            refusal = too_complex("The reply would be too large. Ask for less.", reason="REPLY")
        return (
            ExecutionResult(None, [as_error(refusal)]) if refusal else super().build_response(data)
        )
