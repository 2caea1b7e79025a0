"""Parses and validates each distinct document once, at its sender's cost."""

import time
from collections.abc import AsyncIterator
from dataclasses import dataclass

from cachetools import LRUCache
from graphql import DocumentNode, GraphQLError, GraphQLSchema, parse, validate
from graphql.validation.rules import overlapping_fields_can_be_merged
from graphql.validation.validate import ValidationAbortedError
from strawberry.extensions import SchemaExtension

from api.context import Context
from api.costs import METER, REQUEST, Meter, as_error, too_complex
from api.document_limits import check_variables, parse_within_limits
from api.errors import EXPECTED

_CACHED_CHARACTERS = 500_000
_TOKEN_COST = 6
_CHARACTERS_A_UNIT = 16
_COST_A_SECOND = 250_000

# The library's own setting. Its default lets one document take seconds to validate.
overlapping_fields_can_be_merged.MAX_COMPLEXITY_BUDGET = 30_000


@dataclass(frozen=True)
class Checked:
    document: DocumentNode
    errors: list[GraphQLError]
    characters: int = 0

    @property
    def cost(self) -> int:
        tokens = self.document.token_count
        return tokens * _TOKEN_COST + self.characters // _CHARACTERS_A_UNIT


_NOTHING = parse("{ __typename }")
_CACHE = LRUCache[str, Checked](_CACHED_CHARACTERS, lambda checked: max(checked.characters, 500))


class CheckedDocuments(SchemaExtension):
    async def on_operation(self) -> AsyncIterator[None]:
        execution = self.execution_context
        if execution.query:
            checked = await admit(
                execution.context,
                execution.schema._schema,  # noqa: SLF001
                execution.query,
                execution.variables,
            )
            execution.graphql_document = checked.document
            execution.pre_execution_errors = list(checked.errors)
            if checked.document is _NOTHING:
                execution._provided_operation_name = None  # noqa: SLF001
        yield


async def admit(
    context: Context, schema: GraphQLSchema, query: str, variables: object = None
) -> Checked:
    """Starts the request's meter. A caller who is past their budget gets nothing parsed."""
    limiter = context.services.limiter
    try:
        caller = await context.caller(is_mutating=query.lstrip().startswith("mutation"))
        if past_budget := limiter.charge(caller, REQUEST):
            raise past_budget
        check_variables(variables)
    except (GraphQLError, *EXPECTED) as error:
        return Checked(_NOTHING, [as_error(error)])
    if (checked := _CACHE.get(query)) is None:
        began = time.thread_time()  # timed, since a document's size says too little about this
        checked = _CACHE[query] = _check(schema, query)
        limiter.charge(caller, round((time.thread_time() - began) * _COST_A_SECOND))
    METER.set(Meter(limiter, caller, checked.cost))
    return checked


def _check(schema: GraphQLSchema, query: str) -> Checked:
    try:
        document = parse_within_limits(query)
        errors = validate(schema, document, max_errors=10)
        if errors and isinstance(errors[0], ValidationAbortedError):
            raise too_complex("The document selects the same fields too many times over.")
        return Checked(document, errors, len(query))
    except GraphQLError as error:
        # Rebuilt as a plain error: a socket then fails the one operation, and stays open.
        fault = GraphQLError(
            error.message,
            source=error.source,
            positions=error.positions,
            extensions=error.extensions,
        )
    except RecursionError:
        fault = too_complex("The document is nested too deeply.")
    return Checked(_NOTHING, [fault], len(query))
