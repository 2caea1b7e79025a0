"""Forward-only connections, paged by key."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Generic, TypeVar

import strawberry

from api.fields import about, argument
from api.ids import global_id, number_in
from domain.refusals import Code, Refusal

DEFAULT_PAGE = 20
MAX_PAGE = 100

First = Annotated[int | None, argument(f"At most {MAX_PAGE}; {DEFAULT_PAGE} when absent.")]
After = Annotated[str | None, argument("The `endCursor` of the page before.")]

Item = TypeVar("Item")
NodeType = TypeVar("NodeType")


@strawberry.type(description="Where a page ends.")
class PageInfo:
    has_next_page: bool = about("Whether more items follow.")
    end_cursor: str | None = about("Pass it as `after` for the next page. Null on an empty page.")


@strawberry.type(description="An item with its place in a list.")
class Edge(Generic[NodeType]):
    cursor: str = about("Pass it as `after` for the items that follow this one.")
    node: NodeType = about("The item.")


@strawberry.type(description="One page of a list.")
class Connection(Generic[NodeType]):
    edges: list[Edge[NodeType]] = about("The items, each with its cursor.")
    nodes: list[NodeType] = about("The items alone.")
    page_info: PageInfo = about("Where this page ends.")


@dataclass(frozen=True)
class Page:
    size: int
    after: int | None

    @classmethod
    def of(cls, first: int | None, after: str | None) -> "Page":
        size = DEFAULT_PAGE if first is None else first
        if not 0 <= size <= MAX_PAGE:
            raise Refusal(Code.INVALID_INPUT, f"`first` must be from 0 to {MAX_PAGE}.")
        key = None if after is None else number_in("cursor", after)
        if after is not None and key is None:
            raise Refusal(Code.INVALID_INPUT, "`after` is not a cursor from this list.")
        return cls(size, key)

    @property
    def limit(self) -> int:
        """One more than is shown, to learn whether a next page exists."""
        return self.size + 1

    def connection(
        self, items: Sequence[Item], key: Callable[[Item], int], node: Callable[[Item], NodeType]
    ) -> Connection[NodeType]:
        edges = [
            Edge(cursor=global_id("cursor", key(item)), node=node(item))
            for item in items[: self.size]
        ]
        return Connection(
            edges=edges,
            nodes=[edge.node for edge in edges],
            page_info=PageInfo(
                has_next_page=len(items) > self.size,
                end_cursor=edges[-1].cursor if edges else None,
            ),
        )
