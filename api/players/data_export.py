"""A player's data, a page at a time. They and their operator get the same."""

from typing import Annotated
from uuid import UUID

import strawberry
from pydantic import Field, TypeAdapter
from strawberry.scalars import JSON

from api.common.costs import READ, ROW, charge
from api.common.fields import about
from api.common.paging import Connection, read_page
from domain.data_export import KINDS, Place, export_page
from workers.runtime import Runtime

_Part = Annotated[int, Field(ge=0, lt=2**53)] | Annotated[str, Field(pattern=r"^[^\x00]{1,100}$")]
_BY_PLACE: TypeAdapter[Place] = TypeAdapter(tuple[str, list[_Part]])


@strawberry.type(description="One thing that is kept about a player.")
class DataRecord:
    kind: str = about(f"One of {', '.join(KINDS)}. Expect new kinds.")
    data: JSON = about("An object, whose fields depend on the kind.")


async def export_connection(
    runtime: Runtime, player_id: UUID, first: int | None, after: str | None
) -> Connection[DataRecord]:
    page, rooms = read_page(first, after, _BY_PLACE, 3 * ROW), runtime.room_services.values()
    charge(READ * (len(KINDS) + len(rooms)))
    found = await runtime.services.db.read(export_page, rooms, player_id, page.after, page.limit)
    return page.connection(
        found,
        lambda each: (each.kind, list(each.key)),
        lambda each: DataRecord(kind=each.kind, data=JSON(each.data)),
    )
