"""Work that goes on after the request that began it."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

T = TypeVar("T")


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
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)


async def shielded(task: asyncio.Task[T]) -> T:
    # Looking at its failure keeps asyncio from logging one that nobody stayed to hear.
    task.add_done_callback(lambda _: task.cancelled() or task.exception())
    return await asyncio.shield(task)
