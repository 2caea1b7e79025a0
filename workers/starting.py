"""A server or a worker may start before its database does."""

import asyncio
import os
import re
import signal
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from typing import Any, TypeVar

import structlog

from adapters.errors import UnavailableError

log = structlog.get_logger()

T = TypeVar("T")

STOP_SIGNALS = signal.SIGINT, signal.SIGTERM

_RETRY_SECONDS = 1
# Faults that waiting would not mend. libpq gives no code for a failure to connect, only its words.
_WRONG_SETTING = re.compile(
    r"authentication failed|no password supplied|pg_hba\.conf|permission denied|not permitted"
    r"|does not exist|no such (database|user)|user not found|unsupported startup parameter"
    r"|invalid .*(value|port|argument)|certificate|SSL (was )?required"
    r"|unable to open database file|readonly database",
    re.IGNORECASE,
)


def exit_on_signals() -> dict[signal.Signals, Any]:
    """For a process that is still starting, and may wait for ever. Returns the handlers before.

    A container's first process would ignore SIGTERM, and uvicorn would wait for the start to end.
    """
    return {number: signal.signal(number, lambda *_: os._exit(0)) for number in STOP_SIGNALS}


@asynccontextmanager
async def once_available(opening: Callable[[], AbstractAsyncContextManager[T]]) -> AsyncIterator[T]:
    """Enters `opening()`, and tries again for as long as the database is out of reach."""
    async with AsyncExitStack() as stack:
        yield await _keep_entering(stack, opening)


async def _keep_entering(
    stack: AsyncExitStack, opening: Callable[[], AbstractAsyncContextManager[T]]
) -> T:
    last_cause = None
    while True:
        try:
            return await stack.enter_async_context(opening())
        except UnavailableError as error:
            if _WRONG_SETTING.search(cause := str(error)):
                raise
        if cause != last_cause:
            log.warning("Waiting for the database", cause=cause)
        last_cause = cause
        await asyncio.sleep(_RETRY_SECONDS)
