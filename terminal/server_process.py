"""What uvicorn runs in each of a server's processes."""

import asyncio
import gc
import signal
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

from adapters.logs import configure_logs
from workers.starting import exit_on_signals

if TYPE_CHECKING:
    from starlette.applications import Starlette

    from workers.runtime import Runtime


def start() -> "Starlette":
    of_uvicorn = exit_on_signals()
    # Only now: this takes seconds, and uvicorn would put a signal off until the start had ended.
    from api.server.app import create_app

    configure_logs()
    # The collector's defaults have it walk the schema and the word lists over and over.
    gc.freeze()
    gc.set_threshold(20_000)
    return create_app(background=partial(_serving, of_uvicorn))


@asynccontextmanager
async def _serving(
    of_uvicorn: dict[signal.Signals, Any], runtime: "Runtime"
) -> AsyncIterator[None]:
    """Hears of a shutdown when uvicorn does. The lifespan would hear only after every request."""
    from workers.in_server import running_in_background

    loop = asyncio.get_running_loop()

    def relay(to_uvicorn: Any, *arguments: object) -> None:
        loop.call_soon_threadsafe(runtime.services.db.events.begin_stopping)
        to_uvicorn(*arguments)

    async with running_in_background(runtime):
        for number, handler in of_uvicorn.items():
            signal.signal(number, partial(relay, handler))
        yield
