"""Moderation by OpenAI."""

from collections.abc import Sequence

from adapters.openai_client import calling, connect
from adapters.openai_limits import within_limits
from adapters.settings import Environment

_MODEL = "omni-moderation-latest"
_BATCH = 32


class OpenAIModerator:
    def __init__(self, environment: Environment) -> None:
        self._client = connect(environment, "THINKLINK_MODERATION=openai")

    async def flag(self, texts: Sequence[str]) -> list[bool]:
        starts = range(0, len(texts), _BATCH)
        return [flag for at in starts for flag in await self._request(texts[at : at + _BATCH])]

    async def aclose(self) -> None:
        await self._client.close()

    async def _request(self, texts: Sequence[str]) -> list[bool]:
        with calling("OpenAI moderation", self._client):
            reply = await within_limits(
                lambda: self._client.moderations.create(model=_MODEL, input=list(texts))
            )
            flags = [result.flagged for result in reply.results]
            if len(flags) != len(texts) or not all(isinstance(flag, bool) for flag in flags):
                raise ValueError(f"expected {len(texts)} verdicts of true or false")
        return flags
