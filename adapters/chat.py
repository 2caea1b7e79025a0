"""A chat model at OpenAI, or at any server that speaks its API."""

import re
from typing import TypeVar

import orjson
from pydantic import BaseModel, ValidationError

from adapters.errors import ProviderError
from adapters.openai_client import connect, reporting_failures
from adapters.settings import Environment

Reply = TypeVar("Reply", bound=BaseModel)


class UnusableReplyError(ProviderError):
    """The model answered, but not in the form asked for. Asking again may help."""


class OpenAIChat:
    def __init__(self, environment: Environment, model: str) -> None:
        self.model = model
        # No hidden retries: callers say how many calls they make.
        self._client = connect(environment, "A chat model").with_options(max_retries=0)

    async def ask(self, instructions: str, question: object, form: type[Reply]) -> Reply:
        """The question goes as JSON, apart from the instructions, so that it stays data."""
        with reporting_failures("The chat model"):
            completion = await self._client.chat.completions.create(
                model=self.model,
                messages=[
                    {"role": "system", "content": instructions},
                    {"role": "user", "content": orjson.dumps(question).decode()},
                ],
            )
            content = completion.choices[0].message.content or ""
            # Models like to wrap their JSON in a code fence or a greeting.
            braced = re.search(r"\{.*\}", content, re.DOTALL)
        try:
            return form.model_validate_json(braced[0] if braced else content)
        except ValidationError:
            raise UnusableReplyError("The chat model did not reply in the form asked for") from None

    async def aclose(self) -> None:
        await self._client.close()
