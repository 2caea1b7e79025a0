"""Which model writes boards, and which criticises them."""

import re
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass, field
from time import perf_counter

from adapters.chat import Chat, open_chat
from adapters.deadline import deadline
from adapters.errors import OperatorError
from adapters.settings import Environment, Settings

_OLLAMA_WRITER = "gemma4:26b"
# A registry or vendor, the default tag, a snapshot's date, or the quantisation after a size.
_PACKAGING = re.compile(r"^.*/|:latest$|-\d{4}-\d\d-\d\d$|(?<=\db)-(it|instruct|q\d|b?fp?\d).*$")


@dataclass(frozen=True)
class TimedModel:
    chat: Chat
    seconds_allowed: float
    seconds_taken: list[float] = field(default_factory=list)  # by each call that was answered

    @asynccontextmanager
    async def call(self) -> AsyncIterator[Chat]:
        began = perf_counter()
        async with deadline(self.seconds_allowed):
            yield self.chat
        self.seconds_taken.append(perf_counter() - began)


@dataclass(frozen=True)
class WriterAndCritic:
    writer: TimedModel
    critic: TimedModel


@asynccontextmanager
async def open_writer_and_critic(
    settings: Settings, environment: Environment
) -> AsyncIterator[WriterAndCritic]:
    if settings.chat_server == "openai" and not settings.generator_model:
        raise OperatorError("Set THINKLINK_GENERATOR_MODEL to the model that is to write boards.")
    writer = open_chat(settings, environment, settings.generator_model or _OLLAMA_WRITER)
    critic = open_chat(settings, environment, settings.critic_model)
    if writer is None or critic is None:
        raise OperatorError(
            "The local judge cannot write boards. Set THINKLINK_JUDGE=ollama, or "
            "THINKLINK_JUDGE=openai with THINKLINK_GENERATOR_MODEL. Until then, boards are dealt "
            "from the decks."
        )
    async with aclosing(writer), aclosing(critic):
        if _identity(writer.model) == _identity(critic.model):
            raise OperatorError(
                f"{writer.model} would write the boards and {critic.model} criticise them, and a "
                "model may not grade its own work. Set THINKLINK_GENERATOR_MODEL or "
                "THINKLINK_CRITIC_MODEL to another one."
            )
        seconds = settings.generator_seconds
        yield WriterAndCritic(TimedModel(writer, seconds), TimedModel(critic, seconds))


def _identity(model: str) -> str:
    return _PACKAGING.sub("", model.lower())
