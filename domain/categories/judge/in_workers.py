"""The local judge as a scaled server has it: the workers hold the model, and answer for it."""

import asyncio
from contextlib import suppress
from dataclasses import fields
from typing import Any

import orjson
from pydantic import BaseModel

from adapters.background import cancel_until_done
from adapters.errors import ProviderError
from adapters.redis_client import FAILURES, SharedRedis
from adapters.worker_calls import WorkerCalls
from domain.categories.decks.deck import Deck
from domain.categories.judge.local.model import LocalModel
from domain.categories.judge.local.tightness import tightness_version
from domain.categories.judge.model import ModelReply, ModelRequest, Readiness, not_ready

REPORT_SECONDS = 0.5

NO_WORKER = (
    "No worker of this version is running, and the workers hold the local judge. "
    "Start `thinklink worker`, or set THINKLINK_JUDGE_IN_WORKERS=off."
)
_BEST_FIRST = Readiness.READY, Readiness.LOADING, Readiness.IDLE, Readiness.FAILED


class Status(BaseModel):
    readiness: Readiness
    progress: float = 0
    failure: str = ""


class Answer(BaseModel):
    reply: ModelReply | None = None  # None if the worker failed


def judge_calls(redis: SharedRedis) -> WorkerCalls:
    """By version, or during an upgrade one model's answers would be stored as another's."""
    version = f"{LocalModel.version}:{tightness_version()}"
    return WorkerCalls(redis, f"judge:{LocalModel.name}:{version}")


def read_request(sent: bytes, deck: Deck) -> ModelRequest:
    """The deck is not sent, since the worker reads the same one from SQL."""
    parts: dict[str, Any] = orjson.loads(sent)
    parts |= {name: tuple(part) for name, part in parts.items() if isinstance(part, list)}
    return ModelRequest(deck=deck, **parts)


def _write_request(request: ModelRequest) -> bytes:
    names = (each.name for each in fields(request) if each.name != "deck")
    return orjson.dumps({name: getattr(request, name) for name in names})


async def worker_statuses(calls: WorkerCalls) -> dict[bytes, Status]:
    reports = await calls.statuses()
    return {worker: Status.model_validate_json(report) for worker, report in reports.items()}


def best_of(statuses: dict[bytes, Status]) -> Status:
    return min(
        statuses.values(),
        key=lambda each: (_BEST_FIRST.index(each.readiness), -each.progress),
        default=Status(readiness=Readiness.FAILED, failure=NO_WORKER),
    )


class ModelInWorkers(LocalModel):
    """It plans a move as the local model does, but never loads it."""

    def __init__(self, redis: SharedRedis) -> None:
        super().__init__()
        self._calls = judge_calls(redis)
        self._ready = frozenset[bytes]()  # the workers that can answer
        self._is_wanted = False  # since the workers were last told
        self._watching = asyncio.create_task(self._keep_watching())

    def wake(self) -> None:
        self._is_wanted = True
        if self.readiness is Readiness.IDLE:
            self.readiness = Readiness.LOADING

    async def prepare(self, seconds: float | None) -> None:
        self.wake()
        if self.readiness is not Readiness.READY:
            await self._look()  # a worker may have come since the last look
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self.readiness is Readiness.LOADING:  # noqa: ASYNC110 (it is polled anyway)
                    await asyncio.sleep(REPORT_SECONDS)
        if self.readiness is Readiness.FAILED:
            raise ProviderError(self.failure)
        if self.readiness is not Readiness.READY:
            raise not_ready(self.progress)

    async def assess(self, request: ModelRequest) -> ModelReply:
        while (answer := await self._call(request)) is None:
            pass  # the worker that has gone may have had it, so another is asked
        if (reply := Answer.model_validate_json(answer).reply) is None:
            raise ProviderError("A worker failed to judge. Its log has the cause.")
        return reply

    async def aclose(self) -> None:
        await cancel_until_done([self._watching])
        await super().aclose()

    async def _call(self, request: ModelRequest) -> bytes | None:
        await self.prepare(None)
        workers = self._ready
        try:
            return await self._calls.call(_write_request(request), lambda: workers <= self._ready)
        except FAILURES as error:
            raise ProviderError(_without_redis(error)) from error

    async def _keep_watching(self) -> None:
        while True:
            await self._look()
            await asyncio.sleep(REPORT_SECONDS)

    async def _look(self) -> None:
        try:
            if self._is_wanted:
                await self._calls.want()
                self._is_wanted = False
            statuses = await worker_statuses(self._calls)
            best = best_of(statuses)
            if best.readiness is Readiness.IDLE and await self._calls.is_wanted():
                best.readiness = Readiness.LOADING  # the workers have yet to hear
        except FAILURES as error:
            statuses, best = {}, Status(readiness=Readiness.FAILED, failure=_without_redis(error))
        self._ready = frozenset(w for w, s in statuses.items() if s.readiness is Readiness.READY)
        self.slots = max(len(self._ready), 1)
        self.readiness, self.progress, self.failure = best.readiness, best.progress, best.failure


def _without_redis(error: Exception) -> str:
    return f"The workers hold the local judge, and Redis is out of reach: {error}"
