"""OpenAI's embedding model."""

from collections.abc import Sequence

import numpy as np

from adapters.columns import Vector
from adapters.openai_client import calling, connect
from adapters.openai_limits import within_limits
from adapters.settings import Environment

MODEL = "text-embedding-3-small"

_DIMENSIONS = 1536
_BATCH = 2048  # the most that the API takes


class OpenAIEmbedder:
    def __init__(self, environment: Environment) -> None:
        self.model = MODEL
        self._client = connect(environment, "THINKLINK_EMBEDDINGS=openai")

    async def embed(self, texts: Sequence[str]) -> Vector:
        starts = range(0, len(texts), _BATCH)
        return np.concatenate([await self._request(texts[at : at + _BATCH]) for at in starts])

    async def aclose(self) -> None:
        await self._client.close()

    async def _request(self, texts: Sequence[str]) -> Vector:
        with calling("OpenAI embeddings", self._client):
            reply = await within_limits(
                lambda: self._client.embeddings.create(model=MODEL, input=list(texts))
            )
            by_index = {item.index: item.embedding for item in reply.data}
            vectors = np.array([by_index[index] for index in range(len(texts))], dtype=np.float32)
            lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
            usable = np.isfinite(lengths).all() and lengths.all()
            if not usable or vectors.shape != (len(reply.data), _DIMENSIONS):
                raise ValueError(f"expected {len(texts)} vectors of {_DIMENSIONS} numbers")
        vectors /= lengths
        return vectors
