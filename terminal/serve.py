"""`serve` and `migrate`."""

import os
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, suppress
from functools import partial
from tempfile import TemporaryDirectory
from threading import Thread

import structlog
import uvicorn
from uvicorn.supervisors import Multiprocess

from adapters import graphiql, metrics
from adapters.errors import OperatorError
from adapters.settings import Settings, from_environment
from api.server.addresses import trusted_networks
from api.server.connections import LimitedHttp, LimitedSocket
from api.server.endpoint import MAX_BODY_BYTES
from api.server.origins import origin_pattern
from terminal import server_process
from terminal.console import err, out, run
from terminal.sole_server import claim_database
from workers.runtime import Runtime, open_database, open_runtime
from workers.starting import exit_on_signals, once_available

log = structlog.get_logger()

# Longer than a provider's deadline, and shorter than the 10 s that Docker allows.
_SHUTDOWN_SECONDS = 8
_UNREAD_MILLISECONDS = 30_000


def serve(host: str, port: int, workers: int) -> None:
    exit_on_signals()
    with ExitStack() as held:
        listener, proxies = run(_prepare(host, port, workers, held))
        # Nothing waits for it, so a server with no network starts and stops as quickly as any.
        Thread(target=_fetch_graphiql, daemon=True).start()
        _serve(listener, host, workers, proxies)


def _fetch_graphiql() -> None:
    try:
        graphiql.fetch()
    except OperatorError as error:
        log.warning("GraphiQL is missing", cause=str(error))


def _serve(listener: socket.socket, host: str, workers: int, proxies: list[str]) -> None:
    shown = f"[{host}]" if ":" in host else host
    url = f"http://{shown}:{listener.getsockname()[1]}"
    if err.is_terminal:
        err.print(f"Play at {url}\nExplore the API at {url}/graphql", style="bold")
    else:
        log.info("ThinkLink is listening", url=url, workers=workers)
    config = uvicorn.Config(
        f"{server_process.__name__}:{server_process.start.__name__}",
        factory=True,
        workers=workers,
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=bool(proxies),
        forwarded_allow_ips=proxies,
        http=LimitedHttp,
        ws=LimitedSocket,
        ws_max_size=MAX_BODY_BYTES,
        ws_per_message_deflate=False,  # its buffers would be most of a socket's memory
        timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        timeout_worker_healthcheck=30,
    )
    if workers == 1:
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])
        return
    with TemporaryDirectory(prefix="thinklink-metrics-") as folder:
        os.environ[metrics.SHARED_FOLDER] = folder
        _Supervisor(config, [listener]).run()


class _Supervisor(Multiprocess):
    """Takes the sockets and subscriptions of a process that has gone out of the metrics."""

    _living = frozenset[int | None]()

    def keep_subprocess_alive(self) -> None:
        before = self._living | {process.pid for process in self.processes}
        super().keep_subprocess_alive()
        self._living = frozenset(process.pid for process in self.processes)
        for pid in filter(None, before - self._living):
            metrics.forget_process(pid)


async def migrate() -> None:
    async with open_database(from_environment(Settings, os.environ)) as db:
        out.print(f"{db} is up to date.")


@asynccontextmanager
async def _claiming(settings: Settings, held: ExitStack) -> AsyncIterator[Runtime]:
    """The claim passes to `held` only on success, since an outage may have ended it."""
    with await claim_database(settings) as claim:
        async with open_runtime(os.environ) as runtime:
            held.enter_context(claim.pop_all())
            yield runtime


async def _prepare(
    host: str, port: int, workers: int, held: ExitStack
) -> tuple[socket.socket, list[str]]:
    """Meets every fault of set-up here, where it can be told plainly."""
    settings = from_environment(Settings, os.environ)
    origin_pattern(settings.allowed_origins)
    proxies = trusted_networks(settings.trusted_proxies)
    if workers > 1 and settings.redis_url is None:
        raise OperatorError(
            "More than one process needs THINKLINK_REDIS_URL: without Redis, live updates and "
            "rate limits would stay in the process where they began."
        )
    async with once_available(partial(_claiming, settings, held)) as runtime:
        log.info("Opened the database", data=str(runtime.services.db))
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise OperatorError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Try another --port or --host."
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if sys.platform == "linux":  # closes a connection whose other end reads nothing
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNREAD_MILLISECONDS)
    return listener, proxies
