"""Threads for blocking work, behind a queue of bounded length."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from adapters.errors import UnavailableError

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Threads:
    def __init__(self, name: str, threads: int, queue: int) -> None:
        self._name = name
        self._pool = ThreadPoolExecutor(threads, name)
        self._room = threads + queue

    async def run(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        if not self._room:
            raise UnavailableError(f"too much work is waiting for the {self._name} threads")
        self._room -= 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, work, *arguments)
        finally:
            self._room += 1

    def close(self) -> None:
        self._pool.shutdown()
