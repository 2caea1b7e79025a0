"""Background work inside a server process."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

from domain.thinklink.seeding.bundled import load_if_wanted
from workers.boards import keep_preparing_boards
from workers.jobs import JOBS, Job, run_job
from workers.loops import repeat, running
from workers.runtime import Runtime

_SWEEP_SECONDS = 0.5
_PRESENCE_SECONDS = 2


@asynccontextmanager
async def running_in_background(runtime: Runtime) -> AsyncIterator[None]:
    retries = runtime.retries
    # A loop for each job, so that a backlog of one never delays another's deadline.
    work = [
        _load_seeds(runtime),
        keep_preparing_boards(runtime),
        repeat(retries, "presence", _PRESENCE_SECONDS, runtime.presence.save),
        *(
            repeat(retries, name, _SWEEP_SECONDS, partial(sweep, runtime, job))
            for name, job in JOBS.items()
        ),
    ]
    async with running(*work):
        yield


async def sweep(runtime: Runtime, job: Job[Any]) -> None:
    """Runs what is due, or with Redis only what the workers have let slip."""
    db = runtime.services.db
    by = db.clock() - job.patience if runtime.redis else db.clock()
    for key, _ in await db.read(job.due, by):
        await run_job(runtime, job.name, key)


async def _load_seeds(runtime: Runtime) -> None:
    while not await runtime.retries.attempt(partial(load_if_wanted, runtime.thinklink), "seed"):  # noqa: ASYNC110
        await asyncio.sleep(_SWEEP_SECONDS)
