"""Reads that are asked for at the same moment, by any of a process's requests, go as one."""

from collections.abc import Callable, Collection, Hashable, Mapping
from functools import partial
from typing import Any, TypeVar

from strawberry.dataloader import DataLoader

from adapters.transaction import Transaction
from api.common.costs import METER, READ
from domain.thinklink.rounds.store import rounds_by_id
from workers.runtime import Runtime

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")
Finder = Callable[[Transaction, Collection[Key]], Mapping[Key, Value]]

_LARGEST_BATCH = 500


class Loaders:
    """They cache nothing, so no subscription is ever served a stale row."""

    def __init__(self, runtime: Runtime) -> None:
        self.rounds_by_id = partial(rounds_by_id, runtime.thinklink)
        self._db = runtime.services.db
        self._loaders: dict[object, DataLoader[Any, Any]] = {}

    async def load(self, find: Finder[Key, Value], key: Key) -> Value | None:
        if find not in self._loaders:

            async def batch(keys: list[Key]) -> list[Value | None]:
                if meter := METER.get(None):  # that of the first to ask
                    meter.add(READ)
                found = await self._db.read(find, set(keys))
                return [found.get(each) for each in keys]

            self._loaders[find] = DataLoader(batch, cache=False, max_batch_size=_LARGEST_BATCH)
        value: Value | None = await self._loaders[find].load(key)
        return value
