"""Says which texts are abusive."""

from collections.abc import Sequence
from typing import Protocol

from adapters.moderation.local import LocalModerator
from adapters.moderation.openai import OpenAIModerator
from adapters.settings import Environment, Settings


class Moderator(Protocol):
    async def flag(self, texts: Sequence[str]) -> list[bool]:
        """True for each text that must be refused, or a ProviderError."""

    async def aclose(self) -> None: ...


def open_moderator(settings: Settings, environment: Environment) -> Moderator:
    if settings.moderation == "openai":
        return OpenAIModerator(environment)
    return LocalModerator()
