"""Work that goes on after the request that began it."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

T = TypeVar("T")


class Errands:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()

    def send(self, errand: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(errand)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def see_through(self, errand: Coroutine[Any, Any, T]) -> T:
        """Waits for it. If the caller is cancelled, the errand goes on."""
        return await shielded(self.send(errand))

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
