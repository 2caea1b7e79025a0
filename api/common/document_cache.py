"""Parses and validates each distinct document once, at its sender's cost."""

from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass

from cachetools import LRUCache
from graphql import (
    DocumentNode,
    GraphQLError,
    NameNode,
    OperationDefinitionNode,
    OperationType,
    SelectionSetNode,
)
from strawberry.extensions import SchemaExtension

from api.common.context import Context
from api.common.costs import METER, REQUEST, Meter, as_error
from api.common.document_limits import check_variables, cost_of, parse_within_limits, within_limits
from api.common.errors import EXPECTED
from domain.common.limits import Caller

_CACHED_CHARACTERS = 500_000
_HEAVY_COST = 5000


@dataclass
class Parsed:
    document: DocumentNode | None  # None if it was refused
    errors: list[GraphQLError] | None  # None until it has been validated
    characters: int = 0
    most_cost: int | None = None  # of the requests that have run it


_CACHE = LRUCache[str, Parsed](_CACHED_CHARACTERS, lambda parsed: max(parsed.characters, 500))


class CachedDocuments(SchemaExtension):
    async def on_parse(self) -> AsyncIterator[None]:
        execution = self.execution_context
        self._parsed = await start_request(
            execution.context, execution.query or "", execution.variables
        )
        # An error raised here would close a socket, so a stand-in carries it to validation.
        execution.graphql_document = self._parsed.document or _stand_in(execution.operation_name)
        yield

    def on_validate(self) -> Iterator[None]:
        execution, parsed = self.execution_context, self._parsed
        if parsed.errors is not None:
            execution.pre_execution_errors = list(parsed.errors)
            yield
            return
        with METER.get().timing():
            yield
        errors = execution.pre_execution_errors or []
        errors[:] = parsed.errors = within_limits(errors)

    def on_execute(self) -> Iterator[None]:
        meter = METER.get()
        yield
        self._parsed.most_cost = max(self._parsed.most_cost or 0, meter.cost)


async def admit(context: Context, *, is_mutating: bool) -> Caller:
    """Charges what any request costs, and refuses a caller who is past their budget."""
    caller = await context.caller(is_mutating=is_mutating)
    if past_budget := context.services.limiter.charge(caller, REQUEST):
        raise past_budget
    return caller


async def start_request(context: Context, query: str, variables: object = None) -> Parsed:
    """Starts the request's meter. A caller who is past their budget gets nothing parsed."""
    limiter = context.services.limiter
    try:
        caller = await admit(context, is_mutating=query.lstrip().startswith("mutation"))
        check_variables(variables)
        known = _CACHE.get(query)
        if known is None or known.most_cost is None or known.most_cost > _HEAVY_COST:
            await limiter.take_turn(caller)
    except (GraphQLError, *EXPECTED) as error:
        return Parsed(None, [as_error(error)])
    meter = Meter(limiter, caller)
    METER.set(meter)
    if (parsed := _CACHE.get(query)) is None:
        with meter.timing():
            parsed = _CACHE[query] = _parse(query)
    if parsed.document:
        meter.count_unbilled(cost_of(parsed.document, len(query)))
    return parsed


def _parse(query: str) -> Parsed:
    try:
        return Parsed(parse_within_limits(query), None, len(query))
    except GraphQLError as error:
        # Rebuilt as a plain error: a socket then fails the one operation, and stays open.
        fault = GraphQLError(
            error.message,
            source=error.source,
            positions=error.positions,
            extensions=error.extensions,
        )
        return Parsed(None, [fault], len(query))


def _stand_in(operation_name: str | None) -> DocumentNode:
    operation = OperationDefinitionNode(
        operation=OperationType.QUERY,
        name=NameNode(value=operation_name) if operation_name is not None else None,
        selection_set=SelectionSetNode(selections=()),
    )
    return DocumentNode(definitions=(operation,))
