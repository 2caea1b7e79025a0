"""Automatic persisted queries: a client sends a document's hash, and its text only on a miss."""

import sys
from hashlib import sha256

from cachetools import LRUCache
from graphql import GraphQLError

from api.common.context import Context
from api.common.document_cache import admit, start_request

MAX_BYTES = 8_000_000
_BYTES_AN_ENTRY = 400  # its key, and the cache's own records


class PersistedQueries:
    """Apart from the parsed documents, so that no hash finds what was never sent to be kept."""

    def __init__(self) -> None:
        self._texts = LRUCache[str, str](
            MAX_BYTES, lambda text: sys.getsizeof(text) + _BYTES_AN_ENTRY
        )

    async def text_of(
        self, context: Context, extension: object, query: str | None, *, may_mutate: bool
    ) -> str:
        """The document to run, which then meets every limit as any other does."""
        match extension:
            case {"version": 1, "sha256Hash": str(digest)}:
                digest = digest.lower()
            case _:
                raise _error("PersistedQueryNotSupported", "PERSISTED_QUERY_NOT_SUPPORTED")
        if not query:
            if known := self._texts.get(digest):
                return known
            await admit(context, is_mutating=may_mutate)
            raise _error("PersistedQueryNotFound", "PERSISTED_QUERY_NOT_FOUND")
        if sha256(query.encode()).hexdigest() != digest:
            raise _error("The hash is not the query's SHA-256.", "PERSISTED_QUERY_HASH_MISMATCH")
        if (await start_request(context, query)).document:
            self._texts[digest] = query
        return query


def _error(message: str, code: str) -> GraphQLError:
    """Apollo reads the code, and urql the message."""
    return GraphQLError(message, extensions={"code": code})
