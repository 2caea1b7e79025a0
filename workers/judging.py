"""A worker's part in judging: it holds the local model, and answers the servers' questions."""

import asyncio
import secrets
from contextlib import suppress
from functools import partial

import structlog

from adapters.redis_client import FAILURES, SharedRedis
from adapters.worker_calls import WorkerCalls
from domain.categories.decks.store import DeckStore
from domain.categories.judge.in_workers import (
    REPORT_SECONDS,
    Answer,
    Status,
    judge_calls,
    read_request,
)
from domain.categories.judge.local.model import LocalModel
from domain.categories.judge.model import Readiness
from workers.loops import running
from workers.runtime import Runtime

log = structlog.get_logger()


async def keep_judging(runtime: Runtime, redis: SharedRedis) -> None:
    """The model is loaded only once a server wants it. arq's own loop reports a lost Redis."""
    shared = runtime.categories.shared
    model = shared.judge.model
    if not isinstance(model, LocalModel):
        return
    calls, worker = judge_calls(redis), secrets.token_hex(6)
    try:
        async with running(_keep_answering(calls, model, shared.decks)):
            while True:
                with suppress(*FAILURES):
                    await _report(calls, worker, model)
                await asyncio.sleep(REPORT_SECONDS)
    finally:
        await calls.leave(worker)


async def _report(calls: WorkerCalls, worker: str, model: LocalModel) -> None:
    if model.readiness is not Readiness.READY and await calls.is_wanted():
        model.wake()
    status = Status(readiness=model.readiness, progress=model.progress, failure=model.failure)
    await calls.report(worker, status.model_dump_json().encode())


async def _keep_answering(calls: WorkerCalls, model: LocalModel, decks: DeckStore) -> None:
    """One at a time, so that the next call goes to whichever worker is free."""
    while True:
        with suppress(*FAILURES):
            while model.readiness is Readiness.READY:
                await calls.answer_next(partial(_answer, model, decks))
        await asyncio.sleep(REPORT_SECONDS / 5)


async def _answer(model: LocalModel, decks: DeckStore, sent: bytes) -> bytes:
    try:
        answer = Answer(reply=await model.assess(read_request(sent, await decks.deck())))
    except Exception:  # the server must hear of it, and the next call must still be answered
        log.exception("The judge failed")
        answer = Answer()
    return answer.model_dump_json().encode()
