"""Probes for load balancers, supervisors and Prometheus."""

from prometheus_client import CONTENT_TYPE_LATEST
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from adapters import metrics
from adapters.errors import UnavailableError
from domain.runtime import Runtime
from domain.thinklink.corpus.catalog import can_deal


async def healthz(request: Request) -> PlainTextResponse:
    return PlainTextResponse("ok\n")


async def readyz(request: Request) -> PlainTextResponse:
    runtime: Runtime = request.app.state.runtime
    try:
        if await runtime.services.db.read(can_deal):
            return PlainTextResponse("ready\n")
    except UnavailableError:
        return PlainTextResponse("the database is out of reach\n", 503)
    return PlainTextResponse("no prompt can be dealt yet\n", 503)


def prometheus(request: Request) -> Response:
    return Response(metrics.render(), media_type=CONTENT_TYPE_LATEST)
