"""Background work inside a server process."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import structlog

from adapters.errors import DatabaseUnavailableError, ProviderError
from domain.runtime import Runtime
from domain.thinklink.seeding.bundled import load_if_wanted
from workers.jobs import BATCH, JOBS

log = structlog.get_logger()

_SWEEP_SECONDS = 0.5
_SEED_RETRY_SECONDS = 10


@asynccontextmanager
async def running_in_background(runtime: Runtime) -> AsyncIterator[None]:
    tasks = [asyncio.create_task(work(runtime)) for work in (_load_seeds, _keep_sweeping)]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        for task in tasks:
            with suppress(asyncio.CancelledError):
                await task


async def sweep(runtime: Runtime) -> None:
    db = runtime.services.db
    for job in JOBS:
        for key in await db.read(job.due, db.clock(), BATCH):
            await db.write(job.run, runtime.thinklink, key)


async def _keep_sweeping(runtime: Runtime) -> None:
    while True:
        await asyncio.sleep(_SWEEP_SECONDS)
        try:
            await sweep(runtime)
        except DatabaseUnavailableError as error:
            log.warning("Jobs are waiting for the database", cause=str(error))


async def _load_seeds(runtime: Runtime) -> None:
    while True:
        try:
            return await load_if_wanted(runtime.thinklink)
        except (ProviderError, DatabaseUnavailableError) as error:
            log.warning("Loading the bundled prompts stopped, and will resume", cause=str(error))
            await asyncio.sleep(_SEED_RETRY_SECONDS)
