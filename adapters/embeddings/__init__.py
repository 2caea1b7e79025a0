"""Turns texts into unit vectors."""

from collections.abc import Sequence
from typing import Protocol

from adapters.columns import Vector
from adapters.embeddings.local import LocalEmbedder
from adapters.embeddings.openai import OpenAIEmbedder
from adapters.settings import Environment, Settings


class Embedder(Protocol):
    model: str

    async def embed(self, texts: Sequence[str]) -> Vector:
        """One float32 row of length 1 for each text, or a ProviderError."""

    async def aclose(self) -> None: ...


def open_embedder(
    settings: Settings, environment: Environment, *, preload: bool = True
) -> Embedder:
    if settings.embeddings == "openai":
        return OpenAIEmbedder(environment)
    return LocalEmbedder(settings.model_dir, preload=preload)
