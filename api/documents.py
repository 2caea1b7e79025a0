"""Parses, measures and validates each distinct document once."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from cachetools import LRUCache, cached
from graphql import (
    DocumentNode,
    FieldNode,
    FragmentDefinitionNode,
    FragmentSpreadNode,
    GraphQLError,
    GraphQLSchema,
    InlineFragmentNode,
    IntValueNode,
    OperationDefinitionNode,
    OperationType,
    SelectionSetNode,
    get_operation_ast,
    parse,
    validate,
)
from strawberry.extensions import SchemaExtension

from api.paging import DEFAULT_PAGE, MAX_PAGE

MAX_TOKENS = 3000
MAX_DEPTH = 15
MAX_ALIASES = 30
MAX_COST = 10_000
MAX_REPEATS = 100  # validation compares every two fields of one name

_CACHED_CHARACTERS = 500_000
_PAGE_FIELDS = {"edges", "nodes"}


@dataclass(frozen=True)
class _Checked:
    document: DocumentNode
    errors: list[GraphQLError]
    characters: int


_NOTHING = parse("{ __typename }")


class CheckedDocuments(SchemaExtension):
    def on_operation(self) -> Iterator[None]:
        context = self.execution_context
        if context.query:
            checked = _check(context.schema._schema, context.query)  # noqa: SLF001
            context.graphql_document = checked.document
            context.pre_execution_errors = list(checked.errors)
            if checked.document is _NOTHING:
                context._provided_operation_name = None  # noqa: SLF001
        yield


def is_subscription(schema: GraphQLSchema, query: str, operation_name: str | None) -> bool:
    operation = get_operation_ast(_check(schema, query).document, operation_name)
    return operation is not None and operation.operation is OperationType.SUBSCRIPTION


@cached(LRUCache(_CACHED_CHARACTERS, lambda checked: max(checked.characters, 500)))
def _check(schema: GraphQLSchema, query: str) -> _Checked:
    try:
        if re.search(r"(?<!\d)\d{1000}", query):  # Python refuses to read such a number
            raise _too("holds a number with too many digits")
        document = parse(query, max_tokens=MAX_TOKENS)
        _Meter(document).check()
        return _Checked(document, validate(schema, document, max_errors=10), len(query))
    except GraphQLError as error:
        # Rebuilt as a plain error: a socket then fails the one operation, and stays open.
        fault = GraphQLError(
            error.message,
            source=error.source,
            positions=error.positions,
            extensions=error.extensions,
        )
    except RecursionError:
        fault = _too("is nested too deeply")
    return _Checked(_NOTHING, [fault], len(query))


@dataclass(frozen=True)
class _Size:
    depth: int = 0
    aliases: int = 0
    cost: int = 0


class _Meter:
    """Cost is the number of fields, with those in a page counted once for each item."""

    def __init__(self, document: DocumentNode) -> None:
        self._definitions = document.definitions
        self._fragments = {
            each.name.value: each
            for each in document.definitions
            if isinstance(each, FragmentDefinitionNode)
        }
        self._measured: dict[tuple[str, int], _Size] = {}
        self._fields: dict[int, str] = {}

    def check(self) -> None:
        for each in self._definitions:
            if not isinstance(each, OperationDefinitionNode | FragmentDefinitionNode):
                continue
            size = self._measure(each.selection_set, DEFAULT_PAGE)
            if size.depth > MAX_DEPTH:
                raise _too(f"is {size.depth} fields deep; the limit is {MAX_DEPTH}")
            if size.aliases > MAX_ALIASES:
                raise _too(f"has {size.aliases} aliases; the limit is {MAX_ALIASES}")
            if size.cost > MAX_COST:
                raise _too(f"costs {size.cost}; the limit is {MAX_COST}")
        for name, repeats in Counter(self._fields.values()).most_common(1):
            if repeats > MAX_REPEATS:
                raise _too(f"names `{name}` {repeats} times; the limit is {MAX_REPEATS}")

    def _measure(self, selections: SelectionSetNode | None, page: int) -> _Size:
        sizes = []
        for selection in selections.selections if selections else ():
            if isinstance(selection, FieldNode):
                sizes.append(self._measure_field(selection, page))
            elif isinstance(selection, InlineFragmentNode):
                sizes.append(self._measure(selection.selection_set, page))
            elif isinstance(selection, FragmentSpreadNode):
                sizes.append(self._measure_fragment(selection.name.value, page))
        return _Size(
            depth=max((size.depth for size in sizes), default=0),
            aliases=sum(size.aliases for size in sizes),
            cost=sum(size.cost for size in sizes),
        )

    def _measure_field(self, field: FieldNode, page: int) -> _Size:
        self._fields[id(field)] = (field.alias or field.name).value
        inner = self._measure(field.selection_set, _page_size(field))
        items = page if field.name.value in _PAGE_FIELDS else 1
        return _Size(inner.depth + 1, inner.aliases + bool(field.alias), 1 + items * inner.cost)

    def _measure_fragment(self, name: str, page: int) -> _Size:
        if (name, page) not in self._measured:
            self._measured[name, page] = _Size()  # validation reports a cycle or an unknown name
            if fragment := self._fragments.get(name):
                self._measured[name, page] = self._measure(fragment.selection_set, page)
        return self._measured[name, page]


def _page_size(field: FieldNode) -> int:
    first = next((each.value for each in field.arguments or () if each.name.value == "first"), None)
    if first is None:
        return DEFAULT_PAGE
    if isinstance(first, IntValueNode) and len(first.value) < 4:
        return min(max(int(first.value), 1), MAX_PAGE)
    return MAX_PAGE


def _too(fault: str) -> GraphQLError:
    return GraphQLError(f"The document {fault}.", extensions={"code": "QUERY_TOO_COMPLEX"})
