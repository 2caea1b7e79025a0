"""Says which texts are abusive."""

from collections.abc import Sequence

from adapters.moderation.local import ENGLISH, NAME, LocalModerator, is_false_friend
from adapters.moderation.openai import OpenAIModerator
from adapters.moderation.readings import spaced
from adapters.settings import Environment, Settings


class Moderator:
    """The word lists always, and then OpenAI if it is chosen: it has no category for profanity."""

    def __init__(self, local: LocalModerator, remote: OpenAIModerator | None) -> None:
        self.local = local
        self._remote = remote

    async def flag(self, texts: Sequence[str], kind: str = ENGLISH) -> list[bool]:
        """True for each text that must be refused, or a ProviderError."""
        abusive = {text for text in texts if self.local.is_abusive(text, kind)}
        if self._remote:
            asked = [
                (text, form)
                for text in texts
                if not (text in abusive or self.local.is_allowed(text))
                if not is_false_friend(text, kind)
                for form in dict.fromkeys([text, spaced(text) if kind == NAME else text])
            ]
            flags = await self._remote.flag([form for _, form in asked])
            abusive |= {text for (text, _), flag in zip(asked, flags, strict=True) if flag}
        return [text in abusive for text in texts]

    async def aclose(self) -> None:
        if self._remote:
            await self._remote.aclose()


def open_moderator(
    settings: Settings, environment: Environment, *, preload: bool = True
) -> Moderator:
    local = LocalModerator(settings.block_list, settings.allow_list, preload=preload)
    remote = OpenAIModerator(environment) if settings.moderation == "openai" else None
    return Moderator(local, remote)
