"""The way from an event or a payload to the viewer, whom it may have changed."""

from typing import TYPE_CHECKING, Annotated

import strawberry

from api.common.context import Info
from api.common.fields import resolved

if TYPE_CHECKING:
    from api.viewer import Viewer


@strawberry.type
class OfViewer:
    @resolved("The signed-in player as they now stand. Select it to keep a cache up to date.")
    async def viewer(self, info: Info) -> Annotated["Viewer", strawberry.lazy("api.viewer")] | None:
        from api.viewer import Viewer  # it holds the types that lead to it

        return await Viewer.signed_in(info)
