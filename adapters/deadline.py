"""A time limit on calls to a model."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from adapters.errors import ProviderError


@asynccontextmanager
async def deadline(seconds: float) -> AsyncIterator[None]:
    """One limit for everything inside, the client's own retries included."""
    try:
        async with asyncio.timeout(seconds):
            yield
    except TimeoutError:
        raise ProviderError(f"the provider took more than {seconds:g} s") from None
