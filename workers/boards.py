"""Tomorrow's board. It takes minutes, so it has a loop of its own and stays out of arq."""

import asyncio
from functools import partial

import structlog

from adapters import metrics
from domain.categories.generator.generator import Generator
from domain.categories.generator.publishing import Status, prepare_days
from domain.categories.generator.schedule import HOLD, claim_day, due_day
from workers.loops import repeat
from workers.runtime import Runtime

log = structlog.get_logger()

_JOB = "prepare_board"
_POLL_SECONDS = 1


async def keep_preparing_boards(runtime: Runtime) -> None:
    if runtime.generator:
        await repeat(
            runtime.retries, _JOB, _POLL_SECONDS, partial(prepare_board, runtime.generator)
        )


async def prepare_board(generator: Generator) -> None:
    db = generator.services.db
    if not (await db.read(due_day) and (day := await db.write(claim_day))):
        return
    result = "failed"
    try:
        async with asyncio.timeout(HOLD.total_seconds()):  # by then another process may have it
            [prepared] = [each async for each in prepare_days(generator, [day])]
        outcome = prepared.outcome
        if prepared.status is Status.FAILED:
            faults = sorted({str(fault.kind) for each in outcome.drafts for fault in each.faults})
            log.warning("No board was generated", day=str(day), faults=faults, cause=outcome.error)
        else:
            result = "done"
            log.info("Tomorrow's board is ready", day=str(day), tries=len(outcome.drafts))
    finally:
        metrics.JOBS.labels(_JOB, result).inc()
