"""Text that a player wrote, and that others see only once an operator has approved it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class PlayerText:
    id: str
    text: str
    players: int  # who wrote it
    place: str  # where it would be shown
    effect: str  # of approving it
