"""Calls from servers to whichever worker is free, through Redis.

arq polls, for jobs and for their results, which would add a wait to each question of a move.
"""

import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from adapters.redis_client import FAILURES, SharedRedis

_WAIT_SECONDS = 1  # below the connection's own timeout
_ALIVE_SECONDS = 10  # after a worker's last report
_KEPT_SECONDS = 600


class WorkerCalls:
    def __init__(self, redis: SharedRedis, name: str) -> None:
        self._redis = redis
        self._prefix = redis.key(f"{name}:")
        self._calls, self._workers, self._wanted = (
            self._prefix + part for part in ("calls", "workers", "wanted")
        )

    async def call(self, request: bytes, is_worth_waiting: Callable[[], bool]) -> bytes | None:
        """The reply, or None once it is no longer worth waiting for."""
        call_id = secrets.token_hex(8)
        call = b"%s %s" % (call_id.encode(), request)
        await self._push(self._calls, call)
        reply = None
        try:
            while reply is None and is_worth_waiting():
                reply = await self._pop(self._prefix + call_id)
        finally:
            if reply is None:
                with suppress(*FAILURES):  # it then costs a worker one needless answer
                    await self._send("LREM", self._calls, 1, call)
        return reply

    async def answer_next(self, answer: Callable[[bytes], Awaitable[bytes]]) -> None:
        """Waits a moment for a call."""
        if call := await self._pop(self._calls):
            call_id, _, request = call.partition(b" ")
            await self._push(self._prefix + call_id.decode(), await answer(request))

    async def report(self, worker: str, status: bytes) -> None:
        """Says that the worker is alive."""
        now, _ = await self._redis.time()
        await self._send("HSET", self._workers, worker, b"%d %s" % (now, status))
        await self._redis.expire(self._workers, _ALIVE_SECONDS)

    async def leave(self, worker: str) -> None:
        with suppress(*FAILURES):  # its report lapses by itself
            await self._send("HDEL", self._workers, worker)

    async def want(self) -> None:
        await self._redis.set(self._wanted, 1, ex=_KEPT_SECONDS)

    async def is_wanted(self) -> bool:
        """Whether a server has wanted the workers lately."""
        return bool(await self._redis.exists(self._wanted))

    async def statuses(self) -> dict[bytes, bytes]:
        """The last report of each worker that is alive."""
        now, _ = await self._redis.time()
        reports = await self._send("HGETALL", self._workers)
        parts = {worker: report.partition(b" ") for worker, report in reports.items()}
        alive = {
            each: part[2] for each, part in parts.items() if now - int(part[0]) < _ALIVE_SECONDS
        }
        for worker in reports.keys() - alive.keys():
            await self.leave(worker.decode())
        return alive

    async def _push(self, key: str, value: bytes) -> None:
        await self._send("RPUSH", key, value)
        await self._redis.expire(key, _KEPT_SECONDS)

    async def _pop(self, key: str) -> bytes | None:
        popped = await self._send("BLPOP", key, _WAIT_SECONDS)
        return bytes(popped[1]) if popped else None

    async def _send(self, *command: object) -> Any:
        """The client's own methods for lists and hashes are typed as if they took only text."""
        return await self._redis.execute_command(*command)  # type: ignore[no-untyped-call]
