"""A time limit on calls to a model."""

import asyncio
import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar

from adapters.errors import ProviderError

_ends_at = ContextVar("deadline", default=math.inf)


@asynccontextmanager
async def deadline(seconds: float) -> AsyncIterator[None]:
    """One limit for everything inside, the client's own retries included."""
    outer = _ends_at.set(asyncio.get_running_loop().time() + seconds)
    try:
        async with asyncio.timeout(seconds):
            yield
    except TimeoutError:
        raise ProviderError(f"the provider took more than {seconds:g} s") from None
    finally:
        _ends_at.reset(outer)


def seconds_left() -> float:
    """Of the innermost deadline. Without one there is no end."""
    return max(_ends_at.get() - asyncio.get_running_loop().time(), 0)
