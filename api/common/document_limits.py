"""What a document may be, checked before it is validated or run."""

import re
from collections import Counter
from dataclasses import dataclass

from graphql import (
    DocumentNode,
    FieldNode,
    FragmentDefinitionNode,
    FragmentSpreadNode,
    GraphQLError,
    InlineFragmentNode,
    IntValueNode,
    OperationDefinitionNode,
    SelectionSetNode,
    TokenKind,
    parse,
)
from graphql.validation.rules import overlapping_fields_can_be_merged
from graphql.validation.validate import ValidationAbortedError

from api.common.costs import too_complex
from api.common.paging import DEFAULT_PAGE, MAX_PAGE

MAX_TOKENS = 3000
MAX_LINES = 5000  # each error counts them to find its place
MAX_NAME_LENGTH = 100  # a reply repeats a name for every item
MAX_DEPTH = 15
MAX_ALIASES = 30
MAX_FIELDS = 10_000
MAX_REPEATS = 100  # validation compares every two fields of one name
MAX_VARIABLE_VALUES = 1000
MAX_ERRORS = 10

# The library's own setting. Its default lets one document take seconds to validate.
overlapping_fields_can_be_merged.MAX_COMPLEXITY_BUDGET = 30_000

_LARGEST_COUNT = 2**53  # fragments can multiply a count past what JSON carries
_TOKEN_COST = 6
_CHARACTERS_A_UNIT = 16
_PAGE_FIELDS = {"edges", "nodes"}


def parse_within_limits(query: str) -> DocumentNode:
    if re.search(r"(?<!\d)\d{1000}", query):  # Python refuses to read such a number
        raise too_complex("The document holds a number with too many digits.", reason="DIGITS")
    if max(query.count("\n"), query.count("\r")) > MAX_LINES:
        raise too_complex(
            "The document has more than {most} lines.", reason="LINES", most=MAX_LINES
        )
    try:
        document = parse(query, max_tokens=MAX_TOKENS)
        _check_names(document)
        _Sizes(document).check()
    except RecursionError:
        raise too_complex("The document is nested too deeply.", reason="NESTING") from None
    return document


def cost_of(document: DocumentNode, characters: int) -> int:
    return document.token_count * _TOKEN_COST + characters // _CHARACTERS_A_UNIT


def within_limits(validation_errors: list[GraphQLError]) -> list[GraphQLError]:
    if validation_errors and isinstance(validation_errors[0], ValidationAbortedError):
        return [
            too_complex(
                "The document selects the same fields too many times over.", reason="OVERLAP"
            )
        ]
    return validation_errors[:MAX_ERRORS]


def check_variables(variables: object) -> None:
    values = [variables]
    for value in values:
        if isinstance(value, dict | list):
            values += value.values() if isinstance(value, dict) else value
        if len(values) > MAX_VARIABLE_VALUES:
            raise too_complex(
                "The variables hold more than {most} values.",
                reason="VARIABLES",
                most=MAX_VARIABLE_VALUES,
            )


def _check_names(document: DocumentNode) -> None:
    token = document.loc.start_token if document.loc else None
    while token:
        if token.kind is TokenKind.NAME and token.end - token.start > MAX_NAME_LENGTH:
            raise too_complex(
                "The document has a name of more than {most} characters.",
                reason="NAME",
                most=MAX_NAME_LENGTH,
            )
        token = token.next


@dataclass(frozen=True)
class _Size:
    depth: int = 0
    aliases: int = 0
    fields: int = 0


class _Sizes:
    """Counts the fields that a document asks for, with those in a page once for each item."""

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
                raise too_complex(
                    "The document is {count} fields deep; the limit is {most}.",
                    reason="DEPTH",
                    count=size.depth,
                    most=MAX_DEPTH,
                )
            if size.aliases > MAX_ALIASES:
                raise too_complex(
                    "The document has {count} aliases; the limit is {most}.",
                    reason="ALIASES",
                    count=min(size.aliases, _LARGEST_COUNT),
                    most=MAX_ALIASES,
                )
            if size.fields > MAX_FIELDS:
                raise too_complex(
                    "The document asks for {count} fields; the limit is {most}.",
                    reason="FIELDS",
                    count=min(size.fields, _LARGEST_COUNT),
                    most=MAX_FIELDS,
                )
        for name, repeats in Counter(self._fields.values()).most_common(1):
            if repeats > MAX_REPEATS:
                raise too_complex(
                    "The document names `{name}` {count} times; the limit is {most}.",
                    reason="REPEATS",
                    name=name,
                    count=repeats,
                    most=MAX_REPEATS,
                )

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
            fields=sum(size.fields for size in sizes),
        )

    def _measure_field(self, field: FieldNode, page: int) -> _Size:
        self._fields[id(field)] = (field.alias or field.name).value
        inner = self._measure(field.selection_set, _page_size(field))
        items = page if field.name.value in _PAGE_FIELDS else 1
        return _Size(inner.depth + 1, inner.aliases + bool(field.alias), 1 + items * inner.fields)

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
