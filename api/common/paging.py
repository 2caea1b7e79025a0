"""Forward-only connections, paged by key."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Generic, TypeVar

import strawberry
from pydantic import Field, TypeAdapter

from api.common.costs import READ, ROW, charge
from api.common.fields import about, argument
from domain.common.refusals import Code, Refusal

DEFAULT_PAGE = 20
MAX_PAGE = 100

First = Annotated[int | None, argument(f"At most {MAX_PAGE}; {DEFAULT_PAGE} when absent.")]
After = Annotated[str | None, argument("The `endCursor` of the page before.")]

Item = TypeVar("Item")
Key = TypeVar("Key")
NodeType = TypeVar("NodeType")

# What a cursor may hold, since it comes from outside and goes to the database.
BY_NUMBER: TypeAdapter[int] = TypeAdapter(Annotated[int, Field(ge=0, lt=2**53)])
BY_NAME: TypeAdapter[str] = TypeAdapter(Annotated[str, Field(pattern=r"^[^\x00]{1,100}$")])


@strawberry.type(description="Where a page begins and ends.")
class PageInfo:
    has_next_page: bool = about("Whether more items follow.")
    has_previous_page: bool = about("Whether the page was asked for `after` an item.")
    start_cursor: str | None = about("The first item's cursor. Null on an empty page.")
    end_cursor: str | None = about("Pass it as `after` for the next page. Null on an empty page.")


@strawberry.type(description="An item with its place in a list.")
class Edge(Generic[NodeType]):
    cursor: str = about("Pass it as `after` for the items that follow this one.")
    node: NodeType = about("The item.")


@strawberry.type(description="One page of a list.")
class Connection(Generic[NodeType]):
    edges: list[Edge[NodeType]] = about("The items, each with its cursor.")
    nodes: list[NodeType] = about("The items alone.")
    page_info: PageInfo = about("Where this page begins and ends.")


@dataclass(frozen=True)
class Page(Generic[Key]):
    size: int
    after: Key | None
    keys: TypeAdapter[Key]

    @property
    def limit(self) -> int:
        """One more than is shown, to learn whether a next page exists."""
        return self.size + 1

    def connection(
        self, items: Sequence[Item], key: Callable[[Item], Key], node: Callable[[Item], NodeType]
    ) -> Connection[NodeType]:
        edges = [
            Edge(cursor=urlsafe_b64encode(self.keys.dump_json(key(item))).decode(), node=node(item))
            for item in items[: self.size]
        ]
        return Connection(
            edges=edges,
            nodes=[edge.node for edge in edges],
            page_info=PageInfo(
                has_next_page=len(items) > self.size,
                has_previous_page=self.after is not None,
                start_cursor=edges[0].cursor if edges else None,
                end_cursor=edges[-1].cursor if edges else None,
            ),
        )


def read_page(
    first: int | None, after: str | None, keys: TypeAdapter[Key], item_cost: int = ROW
) -> Page[Key]:
    """It is paid for before it is read, so that many aliases cannot all begin at once."""
    size = DEFAULT_PAGE if first is None else first
    if not 0 <= size <= MAX_PAGE:
        raise Refusal(
            Code.INVALID_INPUT,
            "`first` must be from 0 to {most}.",
            reason="PAGE_SIZE",
            most=MAX_PAGE,
        )
    try:
        key = None if after is None else keys.validate_json(urlsafe_b64decode(after))
    except ValueError:
        raise Refusal(
            Code.INVALID_INPUT, "`after` is not a cursor from this list.", reason="CURSOR"
        ) from None
    charge(READ + size * item_cost)
    return Page(size, key, keys)
