"""The ASGI application."""

import os
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.routing import Route, WebSocketRoute

from adapters.clock import Clock, system_clock
from adapters.settings import Environment, Settings, from_environment
from api.common.loaders import Loaders
from api.server.endpoint import MAX_BODY_BYTES, GraphQLEndpoint
from api.server.health import healthz, prometheus, readyz
from api.server.operator_endpoint import operator_graphql
from api.server.origins import origin_pattern
from api.server.pages import client_routes
from workers.in_server import running_in_background
from workers.loops import running
from workers.runtime import Runtime, open_runtime
from workers.starting import once_available


def create_app(
    environment: Environment = os.environ,
    clock: Clock = system_clock,
    background: Callable[[Runtime], AbstractAsyncContextManager[object]] = running_in_background,
) -> Starlette:
    @asynccontextmanager
    async def start() -> AsyncIterator[Runtime]:
        async with open_runtime(environment, clock, is_server=True) as runtime, background(runtime):
            yield runtime

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        async with once_available(start) as runtime:
            app.state.runtime, app.state.loaders = runtime, Loaders(runtime)
            async with running(runtime.bans.keep_watching(runtime.retries)):
                yield

    origins = origin_pattern(from_environment(Settings, environment).allowed_origins)
    graphql = GraphQLEndpoint(origins)
    routes = [
        Route("/graphql", graphql, max_body_size=MAX_BODY_BYTES),
        WebSocketRoute("/graphql", graphql),
        Route(
            "/operator/graphql", operator_graphql, methods=["POST"], max_body_size=MAX_BODY_BYTES
        ),
        Route("/metrics", prometheus),
        Route("/healthz", healthz),
        Route("/readyz", readyz),
        *client_routes(),
    ]
    cors = Middleware(
        CORSMiddleware,
        allow_origin_regex=origins,
        allow_methods=["GET", "POST"],
        allow_headers=["*"],
    )
    return Starlette(routes=routes, middleware=[cors], lifespan=lifespan)
