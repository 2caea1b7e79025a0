"""How many moves that the judge is unsure of a play may have for nothing."""

from pydantic import Field

from domain.common.values import Value

_FREE_DOUBTS = 3


class DoubtSettings(Value):
    free_doubts: int = Field(default=_FREE_DOUBTS, ge=0, le=100)


class Doubts(Value):
    """Without a limit, a player could try every long shot at no risk."""

    most: int = _FREE_DOUBTS
    left: int = _FREE_DOUBTS
