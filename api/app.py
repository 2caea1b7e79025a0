"""The ASGI application."""

import os
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager

from starlette.applications import Starlette
from starlette.responses import RedirectResponse
from starlette.routing import Route, WebSocketRoute

from adapters.clock import Clock, system_clock
from adapters.settings import Environment
from api.health import healthz, prometheus, readyz
from api.transport import MAX_BODY_BYTES, GraphQLEndpoint
from domain.runtime import Runtime, open_runtime
from workers.embedded import running_in_background


def create_app(
    environment: Environment = os.environ,
    clock: Clock = system_clock,
    background: Callable[[Runtime], AbstractAsyncContextManager[object]] = running_in_background,
) -> Starlette:
    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        async with open_runtime(environment, clock) as runtime, background(runtime):
            app.state.runtime = runtime
            yield

    graphql = GraphQLEndpoint()
    routes = [
        Route("/graphql", graphql, max_body_size=MAX_BODY_BYTES),
        WebSocketRoute("/graphql", graphql),
        Route("/metrics", prometheus),
        Route("/healthz", healthz),
        Route("/readyz", readyz),
        Route("/", RedirectResponse("/graphql")),
    ]
    return Starlette(routes=routes, lifespan=lifespan)
