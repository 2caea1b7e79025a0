"""A chat model, at Ollama or at any server that speaks OpenAI's API."""

from abc import ABC, abstractmethod
from typing import TypeVar

import orjson
from pydantic import BaseModel, ValidationError

from adapters.errors import ProviderError
from adapters.openai_client import connect, reporting_failures
from adapters.settings import Environment, Settings

Reply = TypeVar("Reply", bound=BaseModel)


class UnusableReplyError(ProviderError):
    """The model answered, but not in the form asked for. Asking again may help."""


class Chat(ABC):
    model: str

    async def ask(self, instructions: str, question: object, form: type[Reply]) -> Reply:
        """The question goes as JSON, apart from the instructions, so that it stays data."""
        content = await self._complete(instructions, orjson.dumps(question).decode())
        try:
            # Models like to wrap their JSON in a code fence or a greeting.
            return form.model_validate_json(content[content.find("{") : content.rfind("}") + 1])
        except ValidationError:
            raise UnusableReplyError("The chat model did not reply in the form asked for") from None

    @abstractmethod
    async def _complete(self, system: str, user: str) -> str: ...

    @abstractmethod
    async def aclose(self) -> None: ...


class OpenAIChat(Chat):
    def __init__(self, environment: Environment, model: str) -> None:
        self.model = model
        # No hidden retries: callers say how many calls they make.
        self._client = connect(environment, "A chat model").with_options(max_retries=0)

    async def _complete(self, system: str, user: str) -> str:
        with reporting_failures("The chat model"):
            completion = await self._client.chat.completions.create(
                model=self.model,
                messages=[{"role": "system", "content": system}, {"role": "user", "content": user}],
            )
            return str(completion.choices[0].message.content)

    async def aclose(self) -> None:
        await self._client.close()


class OllamaChat(Chat):
    def __init__(self, environment: Environment, model: str) -> None:
        import ollama  # slow to import, and seldom wanted

        self.model = model
        self._client = ollama.AsyncClient(environment.get("OLLAMA_HOST"))

    async def _complete(self, system: str, user: str) -> str:
        try:
            # With thinking on, a model can spend the whole of `num_predict` before it answers.
            reply = await self._client.chat(
                self.model,
                [{"role": "system", "content": system}, {"role": "user", "content": user}],
                stream=False,
                think=False,
                options={"num_ctx": 4096, "num_predict": 512, "temperature": 0},
            )
        except Exception as error:  # the client lets its HTTP and parsing errors through
            raise ProviderError(f"Ollama failed: {error}") from error
        return reply.message.content or ""

    async def aclose(self) -> None:
        await self._client.close()  # type: ignore[no-untyped-call]


def open_chat(settings: Settings, environment: Environment) -> Chat | None:
    if settings.judge == "openai":
        return OpenAIChat(environment, settings.judge_model or "gpt-4o-mini")
    if settings.judge == "ollama":
        return OllamaChat(environment, settings.judge_model or "gemma4:latest")
    return None
