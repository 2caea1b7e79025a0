"""A chat model at a server that speaks OpenAI's API."""

from typing import Any

from adapters.chat.base import TOP_TOKENS, Call, Chat, Completion
from adapters.openai_client import calling, connect
from adapters.openai_limits import within_limits
from adapters.settings import Environment

# What a call can do without, and the words by which a server's refusal names it.
_OPTIONAL = {
    "temperature": ("temperature",),
    "logprobs": ("logprobs",),
    "max_tokens": ("max_tokens",),
    "response_format": ("response_format", "json_schema"),
}
_REFUSALS = (400, 403, 422)


class OpenAIChat(Chat):
    def __init__(self, environment: Environment, model: str, effort: str | None = None) -> None:
        self.model = model
        self._effort = effort
        self._client = connect(environment, "A chat model")
        # Learned from the server, since a model's name does not say what it takes.
        self._refused: set[str] = set()

    async def _complete(self, call: Call) -> Completion:
        from openai import APIStatusError

        options, dropped = self._options(call), set[str]()
        with calling("The chat model", self._client):
            while True:
                try:
                    completion = await self._send(call, options)
                except APIStatusError as error:
                    refused = _named_in(error.message) & options.keys()
                    if error.status_code not in _REFUSALS or not refused:
                        raise
                    if "logprobs" in refused:
                        return Completion("")
                    dropped |= refused
                    options = {name: each for name, each in options.items() if name not in refused}
                else:
                    self._refused |= dropped  # only now is it sure that they were the cause
                    return completion

    def _options(self, call: Call) -> dict[str, Any]:
        from openai.lib import type_to_response_format_param

        options = {
            "temperature": call.temperature,
            "reasoning_effort": self._effort,
            "max_tokens": call.most_tokens,
            "response_format": call.form and type_to_response_format_param(call.form),
        }
        if call.with_odds:
            options |= {"logprobs": True, "top_logprobs": TOP_TOKENS}
        return {
            name: each
            for name, each in options.items()
            if each is not None and name not in self._refused
        }

    async def _send(self, call: Call, options: dict[str, Any]) -> Completion:
        messages: Any = call.messages
        completion = await within_limits(
            lambda: self._client.chat.completions.create(
                model=self.model, messages=messages, extra_body=options
            )
        )
        choice = completion.choices[0]
        tokens = choice.logprobs.content if choice.logprobs else None
        first = tokens[0].top_logprobs or () if tokens else ()
        return Completion(
            str(choice.message.content or ""),
            [(str(each.token), float(each.logprob)) for each in first],
        )

    async def aclose(self) -> None:
        await self._client.close()


def _named_in(message: str) -> set[str]:
    return {
        name for name, words in _OPTIONAL.items() if any(word in message.lower() for word in words)
    }
