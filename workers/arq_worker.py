"""The jobs under arq. Redis only shares the work out: emptied, it is filled again from SQL."""

import asyncio
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import Any

import orjson
import structlog
from arq import ArqRedis, cron
from arq.constants import health_check_key_suffix
from arq.worker import Worker, func

from adapters.errors import UnavailableError
from adapters.redis_client import FAILURES, SharedRedis, refuse_cluster
from domain.outages import is_any_server_up
from workers.boards import keep_preparing_boards
from workers.jobs import JOBS, run_job
from workers.judging import keep_judging
from workers.loops import running
from workers.runtime import Runtime

log = structlog.get_logger()

_QUEUE = "jobs"
# Each sweep queues what falls due before the next ones, timed to start on the dot.
_LOOK_AHEAD = timedelta(seconds=2)
_POLL_SECONDS = 0.1
_JOB_SECONDS = 30
_RESTART_SECONDS = 1


async def has_worker(redis: SharedRedis) -> bool:
    return bool(await redis.exists(redis.key(_QUEUE) + health_check_key_suffix))


async def work(runtime: Runtime, redis: SharedRedis) -> None:
    """Runs until cancelled."""
    # JSON, since arq's default of pickle would run whatever was written to the queue.
    queue = ArqRedis(
        redis.connection_pool,
        job_serializer=orjson.dumps,
        job_deserializer=orjson.loads,
        default_queue_name=redis.key(_QUEUE),
    )
    async with running(keep_preparing_boards(runtime), keep_judging(runtime, redis)):
        await _keep_arq_running(runtime, queue)


async def _keep_arq_running(runtime: Runtime, redis: ArqRedis) -> None:
    """arq itself gives up as soon as Redis blinks."""
    while True:
        await refuse_cluster(redis)  # it may have been out of reach at the start
        worker = _create_worker(runtime, redis)
        try:
            await worker.async_run()
        except FAILURES as error:
            log.warning("The worker is waiting for Redis", cause=str(error))
        finally:
            await asyncio.gather(*worker.tasks.values(), return_exceptions=True)
        await asyncio.sleep(_RESTART_SECONDS)


def _id(redis: ArqRedis, name: str) -> str:
    """arq names a job's keys by its id alone, whichever queue it is in."""
    return f"{redis.default_queue_name}:{name}"


def _create_worker(runtime: Runtime, redis: ArqRedis) -> Worker:
    async def run(ctx: dict[Any, Any], *arguments: Any, **_: Any) -> None:
        name, key = arguments
        with suppress(UnavailableError):  # it stays due
            if not JOBS[name].is_timed or await is_any_server_up(runtime.services.db):
                await run_job(runtime, name, key)

    async def sweep(ctx: dict[Any, Any], *_: Any, **__: Any) -> None:
        await runtime.retries.attempt(partial(_queue_due_jobs, runtime, redis), "sweep")

    return Worker(
        functions=[func(run, name="run")],
        cron_jobs=[cron(sweep, name=_id(redis, "sweep"), second=set(range(60)), microsecond=0)],
        redis_pool=redis,
        queue_name=redis.default_queue_name,
        job_serializer=redis.job_serializer,
        job_deserializer=redis.job_deserializer,
        poll_delay=_POLL_SECONDS,
        job_timeout=_JOB_SECONDS,
        keep_result=0,  # a kept result would block its job's id
        handle_signals=False,
        health_check_interval=5,  # `doctor` looks for this
    )


async def _queue_due_jobs(runtime: Runtime, redis: ArqRedis) -> None:
    db = runtime.services.db
    for job in JOBS.values():
        for key, due_at in await db.read(job.due, db.clock() + _LOOK_AHEAD):
            if runtime.retries.is_waiting(job.name, key):
                continue
            # arq keeps whole milliseconds, and a job that starts early finds nothing to do.
            delay = max(due_at - db.clock(), timedelta()) + timedelta(milliseconds=2)
            try:
                await redis.enqueue_job(
                    "run", job.name, key, _job_id=_id(redis, f"{job.name}:{key}"), _defer_by=delay
                )
            except FAILURES:  # arq's own loop reports a lost Redis
                return
