"""`serve` and `migrate`."""

import os
import socket

import uvicorn

from adapters.errors import OperatorError
from adapters.settings import Settings, from_environment
from domain.runtime import open_database, open_runtime
from terminal.console import err, out, run


def serve(host: str, port: int) -> None:
    listener = run(_prepare(host, port))
    shown = f"[{host}]" if ":" in host else host
    err.print(f"ThinkLink is at http://{shown}:{listener.getsockname()[1]}/graphql", style="bold")
    config = uvicorn.Config(
        "api.app:create_app",
        factory=True,
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=False,
    )
    uvicorn.Server(config).run([listener])


async def migrate() -> None:
    async with open_database(from_environment(Settings, os.environ)) as db:
        out.print(f"{db} is up to date.")


async def _prepare(host: str, port: int) -> socket.socket:
    """Meets every fault of set-up here, where it can be told plainly."""
    async with open_runtime(os.environ) as runtime:
        err.print(f"Data: {runtime.services.db}")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise OperatorError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Try another --port or --host."
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
