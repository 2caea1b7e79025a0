"""The key in use, and the log of changes."""

from datetime import datetime
from typing import Annotated, Self

import strawberry
from strawberry.scalars import JSON

from api.common.fields import about, argument, resolved
from api.common.paging import BY_NUMBER, After, Connection, First, read_page
from api.operator.context import Info
from domain.operating import tables
from domain.operating.operator import list_changes


@strawberry.type(description="An operator's key.")
class Key:
    name: str = about("As it stands in the log.")
    read_only: bool = about("Whether every mutation is closed to it.")


@strawberry.type(description="Something that an operator changed.")
class Change:
    key_name: str = about('Whose change it was, or "command line".')
    action: str = about('Such as "ban player".')
    subject: str = about("The id of what was changed.")
    details: JSON = about("The values that were given.")
    reason: str = about("Empty if none was given on the command line.")
    created_at: datetime = about("When.")

    @classmethod
    def of(cls, change: tables.Change) -> Self:
        return cls(**change.model_dump(exclude={"change_id"}))


@strawberry.type
class Queries:
    @resolved("The key that the request came with.")
    def key(self, info: Info) -> Key:
        return Key(name=info.context.key.name, read_only=info.context.key.is_read_only)

    @resolved("Every change, newest first.")
    async def changes(
        self,
        info: Info,
        subject: Annotated[str | None, argument("Only those to the thing with this id.")] = None,
        first: First = None,
        after: After = None,
    ) -> Connection[Change]:
        page = read_page(first, after, BY_NUMBER)
        found = await info.context.operator.db.read(list_changes, subject, page.after, page.limit)
        return page.connection(found, lambda change: change.change_id, Change.of)
