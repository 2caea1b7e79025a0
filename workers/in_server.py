"""Background work inside a server process."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any

from adapters.errors import UnavailableError
from domain.outages import BEAT_SECONDS, Heartbeat
from domain.thinklink.challenges.commands import start_accepted
from domain.thinklink.seeding.bundled import load_if_wanted
from workers.boards import keep_preparing_boards
from workers.jobs import JOBS, Job, run_job
from workers.loops import repeat, running
from workers.runtime import Runtime

_SWEEP_SECONDS = 0.5
_PRESENCE_SECONDS = 2


@asynccontextmanager
async def running_in_background(runtime: Runtime) -> AsyncIterator[None]:
    retries, db = runtime.retries, runtime.services.db
    heartbeat = Heartbeat(db, runtime.room_services.values())
    await heartbeat.beat()
    db.before_writes = heartbeat.catch_up
    # A loop for each job, so that a backlog of one never delays another's deadline.
    work = [
        _load_seeds(runtime),
        keep_preparing_boards(runtime),
        repeat(retries, "heartbeat", BEAT_SECONDS, partial(_beat, heartbeat)),
        repeat(retries, "presence", _PRESENCE_SECONDS, partial(save_presence, runtime)),
        *(
            repeat(retries, name, _SWEEP_SECONDS, partial(sweep, runtime, job))
            for name, job in JOBS.items()
        ),
    ]
    async with running(*work):
        yield


async def save_presence(runtime: Runtime) -> None:
    await start_accepted(runtime.thinklink, await runtime.presence.save())


async def sweep(runtime: Runtime, job: Job[Any]) -> None:
    """Runs what is due, or with Redis only what the workers have let slip."""
    db = runtime.services.db
    by = db.clock() - job.patience if runtime.redis else db.clock()
    for key, _ in await db.read(job.due, by):
        if db.events.is_stopping and job.is_timed:
            return
        await run_job(runtime, job.name, key)


async def _beat(heartbeat: Heartbeat) -> None:
    with suppress(UnavailableError):  # or it would back off, and a late beat passes for an outage
        await heartbeat.beat()


async def _load_seeds(runtime: Runtime) -> None:
    while not await runtime.retries.attempt(partial(load_if_wanted, runtime.thinklink), "seed"):  # noqa: ASYNC110
        await asyncio.sleep(_SWEEP_SECONDS)
