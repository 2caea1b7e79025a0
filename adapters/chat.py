"""A chat model, at Ollama or at any server that speaks OpenAI's API."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

import orjson
from pydantic import BaseModel, ValidationError

from adapters.errors import ProviderError
from adapters.openai_client import connect, reporting_failures
from adapters.settings import Environment, Settings

Reply = TypeVar("Reply", bound=BaseModel)
T = TypeVar("T")

TRIES = 3
_WARMING = 0.1


class UnusableReplyError(ProviderError):
    """The model answered, but not in the form asked for. Asking again may help."""


class Chat(ABC):
    model: str

    async def ask(
        self,
        instructions: str,
        question: object,
        form: type[Reply],
        temperature: float | None = None,
    ) -> Reply:
        """The question goes as JSON, apart from the instructions, so that it stays data."""
        content = await self._complete(instructions, orjson.dumps(question).decode(), temperature)
        # Models like to think aloud, and to wrap their JSON in a code fence or a greeting.
        content = content.rpartition("</think>")[2]
        try:
            return form.model_validate_json(content[content.find("{") : content.rfind("}") + 1])
        except ValidationError:
            raise UnusableReplyError("The chat model did not reply in the form asked for") from None

    async def ask_until_usable(
        self,
        instructions: str,
        question: object,
        form: type[Reply],
        read: Callable[[Reply], T],
    ) -> T:
        """Asks again, a little warmer, while the reply is malformed or `read` finds it unusable."""
        for attempt in range(TRIES - 1):
            with suppress(UnusableReplyError):
                warmer = round(attempt * _WARMING, 2)
                return read(await self.ask(instructions, question, form, warmer))
        warmest = round((TRIES - 1) * _WARMING, 2)
        return read(await self.ask(instructions, question, form, warmest))

    @abstractmethod
    async def _complete(self, system: str, user: str, temperature: float | None) -> str: ...

    @abstractmethod
    async def aclose(self) -> None: ...


class OpenAIChat(Chat):
    def __init__(self, environment: Environment, model: str, effort: str | None = None) -> None:
        self.model = model
        self._effort = effort
        # No hidden retries: callers say how many calls they make.
        self._client = connect(environment, "A chat model").with_options(max_retries=0)

    async def _complete(self, system: str, user: str, temperature: float | None) -> str:
        options = {"temperature": temperature, "reasoning_effort": self._effort}
        with reporting_failures("The chat model"):
            completion = await self._client.chat.completions.create(
                model=self.model,
                messages=[{"role": "system", "content": system}, {"role": "user", "content": user}],
                extra_body={name: each for name, each in options.items() if each is not None},
            )
            return str(completion.choices[0].message.content)

    async def aclose(self) -> None:
        await self._client.close()


class OllamaChat(Chat):
    def __init__(self, environment: Environment, model: str) -> None:
        import ollama  # slow to import, and seldom wanted

        self.model = model
        self._client = ollama.AsyncClient(environment.get("OLLAMA_HOST"))

    async def _complete(self, system: str, user: str, temperature: float | None) -> str:
        try:
            # With thinking on, a model can spend the whole of `num_predict` before it answers.
            reply = await self._client.chat(
                self.model,
                [{"role": "system", "content": system}, {"role": "user", "content": user}],
                stream=False,
                think=False,
                options={"num_ctx": 4096, "num_predict": 1024, "temperature": temperature or 0},
            )
        except Exception as error:  # the client lets its HTTP and parsing errors through
            raise ProviderError(f"Ollama failed: {error}") from error
        return reply.message.content or ""

    async def aclose(self) -> None:
        await self._client.close()  # type: ignore[no-untyped-call]


def open_chat(
    settings: Settings, environment: Environment, model: str | None = None
) -> Chat | None:
    """The judge's model, or another one on the judge's server."""
    model = model or settings.judge_model
    if settings.judge == "openai":
        return OpenAIChat(environment, model or "gpt-4o-mini", settings.judge_reasoning_effort)
    if settings.judge == "ollama":
        return OllamaChat(environment, model or "gemma4:latest")
    return None
