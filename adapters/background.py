"""Work that goes on after the request that began it."""

import asyncio
from collections.abc import Coroutine, Iterable
from typing import Any, TypeVar

T = TypeVar("T")

_CANCEL_AGAIN_SECONDS = 1


class BackgroundTasks:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()

    def start(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def finish_anyway(self, work: Coroutine[Any, Any, T]) -> T:
        """Waits for it. If the caller is cancelled, the work goes on."""
        return await shielded(self.start(work))

    async def finished(self) -> None:
        await asyncio.gather(*self._tasks)

    async def aclose(self) -> None:
        tasks = list(self._tasks)
        await cancel_until_done(tasks)
        await asyncio.gather(*tasks, return_exceptions=True)


async def cancel_until_done(tasks: Iterable[asyncio.Task[Any]]) -> None:
    """Once is not enough: Python 3.11's `wait_for`, which Redis's client uses, can swallow it."""
    running = set(tasks)
    while running:
        for task in running:
            task.cancel()
        _, running = await asyncio.wait(running, timeout=_CANCEL_AGAIN_SECONDS)


async def shielded(task: asyncio.Task[T]) -> T:
    # Looking at its failure keeps asyncio from logging one that nobody stayed to hear.
    task.add_done_callback(lambda _: task.cancelled() or task.exception())
    return await asyncio.shield(task)
