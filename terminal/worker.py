"""`worker`. It imports nothing of the API, and loads a model only when a job needs one."""

import asyncio
import os
import signal
from contextlib import suppress
from functools import partial
from typing import cast

import structlog
from prometheus_client import start_http_server

from adapters.background import cancel_until_done
from adapters.errors import OperatorError
from adapters.redis_client import SharedRedis
from adapters.settings import Settings, from_environment
from workers.arq_worker import work
from workers.runtime import open_runtime
from workers.starting import STOP_SIGNALS, exit_on_signals, once_available

log = structlog.get_logger()


async def run_worker(metrics_host: str, metrics_port: int | None) -> None:
    if from_environment(Settings, os.environ).redis_url is None:
        raise OperatorError(
            "A worker needs THINKLINK_REDIS_URL. Without Redis, `serve` runs the jobs itself."
        )
    exit_on_signals()
    async with once_available(partial(open_runtime, os.environ, preload=False)) as runtime:
        if metrics_port is not None:
            start_http_server(metrics_port, metrics_host)
        log.info("The worker has started", data=str(runtime.services.db))
        working = asyncio.create_task(work(runtime, cast("SharedRedis", runtime.redis)))
        loop, stopping = asyncio.get_running_loop(), asyncio.Event()
        for number in STOP_SIGNALS:
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stopping.set))
        working.add_done_callback(lambda _: stopping.set())
        try:
            await stopping.wait()
        finally:
            await cancel_until_done([working])
        with suppress(asyncio.CancelledError):
            await working
