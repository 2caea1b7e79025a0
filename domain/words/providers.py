"""The embedding and moderation providers, behind a cache and a deadline."""

import threading
from collections.abc import Awaitable, Callable, Iterable, Sequence
from functools import partial
from typing import Generic, TypeVar

from cachetools import LRUCache

from adapters import metrics
from adapters.columns import Vector
from adapters.deadline import deadline
from adapters.embeddings import Embedder
from adapters.moderation import Moderator
from adapters.moderation.local import ENGLISH, NAME
from domain.words.languages import LANGUAGES

T = TypeVar("T")

_VECTOR_CACHE_BYTES = 64 * 2**20
_CACHED_VERDICTS = 100_000
_CACHED_OTHER_VERDICTS = 5_000
# A batch fits in what OpenAI's lowest tier allows a minute, and has time to wait for the next one.
_TEXTS_A_BATCH = 500
_SECONDS_A_BATCH = 120


class _Remembered(Generic[T]):
    """Asks about each text once, for as long as there is room to keep the reply."""

    def __init__(
        self,
        kind: str,
        ask: Callable[[Sequence[str]], Awaitable[Sequence[T]]],
        cache: LRUCache[str, T],
    ) -> None:
        self._timer = metrics.PROVIDER_CALLS.labels(kind)
        self._ask = ask
        self._cache = cache
        self._lock = threading.Lock()  # transactions look texts up from their own threads

    def cached(self, text: str) -> T | None:
        with self._lock:
            return self._cache.get(text)

    async def of(self, texts: Iterable[str]) -> dict[str, T]:
        wanted = dict.fromkeys(texts)
        with self._lock:
            known = {text: self._cache[text] for text in wanted if text in self._cache}
        if missing := [text for text in wanted if text not in known]:
            with self._timer.time():
                learned = dict(zip(missing, await self._ask(missing), strict=True))
            with self._lock:
                self._cache.update(learned)
            known |= learned
        return known


class Embeddings(_Remembered[Vector]):
    def __init__(self, embedder: Embedder) -> None:
        async def embed(texts: Sequence[str]) -> list[Vector]:
            # Copies, or one cached row would keep its whole batch in memory.
            return [row.copy() for row in await embedder.embed(texts)]

        super().__init__("embeddings", embed, LRUCache(_VECTOR_CACHE_BYTES, lambda row: row.nbytes))
        self.model = embedder.model


class Moderation:
    """A kind of text is a language's code, or NAME."""

    def __init__(self, moderator: Moderator) -> None:
        self.local = moderator.local
        self._verdicts = {
            kind: _Remembered(
                "moderation",
                partial(moderator.flag, kind=kind),
                LRUCache(_CACHED_VERDICTS if kind == ENGLISH else _CACHED_OTHER_VERDICTS),
            )
            for kind in (*LANGUAGES, NAME)
        }

    def cached(self, text: str) -> bool | None:
        return self._verdicts[ENGLISH].cached(text)

    async def abusive(self, texts: Iterable[str], kind: str = ENGLISH) -> set[str]:
        verdicts = await self._verdicts[kind].of(texts)
        return {text for text, flagged in verdicts.items() if flagged}

    async def abusive_in_file(self, texts: Iterable[str]) -> set[str]:
        """Any number of texts, with a deadline for each batch and none for the whole."""
        ordered, abusive = sorted(texts), set[str]()
        for start in range(0, len(ordered), _TEXTS_A_BATCH):
            async with deadline(_SECONDS_A_BATCH):
                abusive |= await self.abusive(ordered[start : start + _TEXTS_A_BATCH])
        return abusive
