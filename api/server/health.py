"""Probes for load balancers, supervisors and Prometheus."""

import asyncio

from prometheus_client import CONTENT_TYPE_LATEST
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from adapters import metrics
from adapters.errors import UnavailableError
from api.server.addresses import is_internal
from domain.thinklink.corpus.prompts import can_deal
from workers.runtime import Runtime

_PROBE_SECONDS = 2


async def healthz(request: Request) -> PlainTextResponse:
    return PlainTextResponse("ok\n")


async def readyz(request: Request) -> PlainTextResponse:
    runtime: Runtime = request.app.state.runtime
    db = runtime.services.db
    try:
        async with asyncio.timeout(_PROBE_SECONDS):
            await db.check_writable()
            if await db.read(can_deal):
                return PlainTextResponse("ready\n")
    except (UnavailableError, TimeoutError):
        return PlainTextResponse("the database is out of reach, locked or full\n", 503)
    return PlainTextResponse("no prompt can be dealt yet\n", 503)


def prometheus(request: Request) -> Response:
    if not is_internal(request):
        return PlainTextResponse("Metrics are for the server's own network.\n", 403)
    return Response(metrics.render(), media_type=CONTENT_TYPE_LATEST)
