"""Work that repeats for as long as a process lives."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from typing import Any

from adapters.background import cancel_until_done
from adapters.retries import Retries


@asynccontextmanager
async def running(*work: Coroutine[Any, Any, None]) -> AsyncIterator[None]:
    tasks = [asyncio.create_task(each) for each in work]
    try:
        yield
    finally:
        await cancel_until_done(tasks)
        for task in tasks:
            with suppress(asyncio.CancelledError):
                await task


async def repeat(
    retries: Retries, name: str, seconds: float, work: Callable[[], Awaitable[None]]
) -> None:
    while True:
        await asyncio.sleep(seconds)
        await retries.attempt(work, name)
