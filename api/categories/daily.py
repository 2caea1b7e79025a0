"""What the daily games share."""

from datetime import date
from typing import Annotated

from pydantic import Field

from api.common.context import Info
from api.common.fields import argument

SmallNumber = Annotated[int, Field(ge=0, lt=2**31)]


Day = Annotated[date | None, argument("In UTC; today if absent.")]


def today(info: Info) -> date:
    return info.context.services.db.clock().date()
