"""A chat model at Ollama, through its own API."""

import asyncio
import os
from contextlib import suppress
from typing import Any

from adapters.background import BackgroundTasks
from adapters.chat.base import TOP_TOKENS, Call, Chat, Completion
from adapters.errors import ProviderError
from adapters.provider_causes import plain_cause
from adapters.settings import Environment

_CONTEXT = 8192  # the same in every request, since a change makes Ollama load the model again
_MOST_TOKENS = 1024
_MOST_TOKENS_WITH_THINKING = 4096
_KEEP_ALIVE = "24h"  # from the last call. Ollama still unloads it to make room for another.
_LOADING_SECONDS = 600
_NOT_FOUND = 404


class OllamaChat(Chat):
    def __init__(
        self, environment: Environment, model: str, effort: str | None, *, kept_loaded: bool
    ) -> None:
        import ollama  # slow to import, and seldom wanted

        self.model = model
        self._host = environment.get("OLLAMA_HOST", "")
        self._client = ollama.AsyncClient(self._host or None)
        self._keep_alive = _KEEP_ALIVE if kept_loaded else None
        self._think: bool | str = effort if effort and effort != "none" else False
        if "gpt-oss" in model.lower():  # it takes only levels, and ignores `false`
            self._think = self._think or "low"
        # Gemma 4 has been seen to ignore `format` with thinking off, and to hang on it.
        self._takes_format = "gemma4" not in model.lower()
        self._background = BackgroundTasks()
        self._loading: asyncio.Task[None] | None = None

    def wake(self) -> None:
        if self._loading is None or self._loading.done():
            self._loading = self._background.start(self._load())

    async def _load(self) -> None:
        with suppress(ProviderError, TimeoutError):  # the next call reports the cause
            async with asyncio.timeout(_LOADING_SECONDS):
                await self._send([], {})

    async def _complete(self, call: Call) -> Completion:
        if call.with_odds and self._think:
            return Completion("")
        most_tokens = _MOST_TOKENS_WITH_THINKING if self._think else _MOST_TOKENS
        fields: dict[str, Any] = {"think": self._think}
        if call.form and self._takes_format:
            fields["format"] = call.form.model_json_schema()
        if call.with_odds:
            fields |= {"logprobs": True, "top_logprobs": TOP_TOKENS}
        options = {
            "num_predict": call.most_tokens or most_tokens,
            "temperature": call.temperature or 0,
        }
        try:
            reply = await self._send(call.messages, options, **fields)
        except asyncio.CancelledError:
            self.wake()  # Ollama stops loading a model when its caller stops waiting
            raise
        if reply.message.thinking and not self._think:
            self._think = "low"  # it cannot stop thinking, like gpt-oss under another name
            return await self._complete(call)
        first = reply.logprobs[0].top_logprobs or () if reply.logprobs else ()
        return Completion(
            reply.message.content or "", [(each.token, each.logprob) for each in first]
        )

    async def _send(
        self, messages: list[dict[str, str]], options: dict[str, float], **fields: Any
    ) -> Any:
        """With no messages, it only loads the model."""
        try:
            return await self._client.chat(
                self.model,
                messages,
                stream=False,
                keep_alive=self._keep_alive,
                options={"num_ctx": _CONTEXT} | options,
                **fields,
            )
        except Exception as error:  # noqa: BLE001 (it lets HTTP and parsing errors through)
            raise ProviderError(self._explain(error)) from None

    def _explain(self, error: Exception) -> str:
        from ollama import ResponseError

        key = os.environ.get("OLLAMA_API_KEY", "")  # where the client itself looks
        if not isinstance(error, ResponseError):
            cause = plain_cause(str(error) or type(error).__name__, key, self._host)
            return f"Ollama gave no usable answer: {cause}. Check OLLAMA_HOST"
        cause = plain_cause(str(error.error), key, self._host)
        advice = f". Try `ollama pull {self.model}`" if error.status_code == _NOT_FOUND else ""
        return f"Ollama answered with HTTP {error.status_code}: {cause}{advice}"

    async def aclose(self) -> None:
        await self._background.aclose()
        await self._client.close()  # type: ignore[no-untyped-call]
