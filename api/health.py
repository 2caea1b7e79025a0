"""Probes for load balancers and supervisors."""

from starlette.requests import Request
from starlette.responses import PlainTextResponse

from adapters.errors import DatabaseUnavailableError
from domain.runtime import Runtime
from domain.thinklink.corpus.catalog import can_deal


async def healthz(request: Request) -> PlainTextResponse:
    return PlainTextResponse("ok\n")


async def readyz(request: Request) -> PlainTextResponse:
    runtime: Runtime = request.app.state.runtime
    try:
        if await runtime.services.db.read(can_deal):
            return PlainTextResponse("ready\n")
    except DatabaseUnavailableError:
        return PlainTextResponse("the database is out of reach\n", 503)
    return PlainTextResponse("no prompt can be dealt yet\n", 503)
