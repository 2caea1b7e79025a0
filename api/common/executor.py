"""Runs a document while counting its cost."""

from collections.abc import Callable
from functools import cache
from typing import Any

import orjson
from graphql import (
    ExecutionResult,
    GraphQLError,
    GraphQLObjectType,
    OperationType,
    Undefined,
    get_nullable_type,
    is_leaf_type,
    is_non_null_type,
)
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

    def execute_field(self, parent: Any, source: Any, details: Any, *args: Any) -> Any:
        if self._meter.refusal:
            return Undefined
        self._meter.add(1)
        if read := _plain_fields(parent).get(details[0].node.name.value):
            try:
                return read(source)
            except (GraphQLError, TypeError, ValueError):
                pass  # the library meets the fault again, and reports it with its place
        return super().execute_field(parent, source, details, *args)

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


@cache
def _plain_fields(parent: GraphQLObjectType) -> dict[str, Callable[[object], object]]:
    """The scalars and enums that are only attributes, which need none of a resolver's set-up."""
    return {
        name: _reader(defined.python_name, field.type)
        for name, field in parent.fields.items()
        if (defined := field.extensions.get("strawberry-definition")) and defined.is_basic_field
        if is_leaf_type(get_nullable_type(field.type))
    }


def _reader(attribute: str, type_: Any) -> Callable[[object], object]:
    coerce, is_required = get_nullable_type(type_).coerce_output_value, is_non_null_type(type_)

    def read(source: object) -> object:
        if (value := getattr(source, attribute)) is not None:
            return coerce(value)
        if is_required:
            raise TypeError(attribute)
        return None

    return read
