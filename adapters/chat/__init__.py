"""A chat model, at Ollama or at any server that speaks OpenAI's API."""

from adapters.chat.base import Chat, UnusableReplyError
from adapters.chat.ollama import OllamaChat
from adapters.chat.openai import OpenAIChat
from adapters.settings import Environment, Settings

__all__ = ["Chat", "OpenAIChat", "UnusableReplyError", "open_chat"]


def open_chat(
    settings: Settings, environment: Environment, model: str | None = None
) -> Chat | None:
    """The judge's model, or another one on the judge's server."""
    effort, named = settings.judge_reasoning_effort, model or settings.judge_model
    if settings.chat_server == "openai":
        return OpenAIChat(environment, named or "gpt-4o-mini", effort)
    if settings.chat_server == "ollama":
        return OllamaChat(environment, named or "gemma4:latest", effort, kept_loaded=not model)
    return None
