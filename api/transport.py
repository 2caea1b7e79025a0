"""GraphQL over HTTP, server-sent events and WebSocket."""

from contextlib import ExitStack
from datetime import timedelta
from typing import Any

import orjson
from cross_web import AsyncHTTPRequestAdapter, HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.websockets import WebSocket
from strawberry.asgi import GraphQL
from strawberry.http import GraphQLRequestData
from strawberry.subscriptions import GRAPHQL_SSE_PROTOCOL, GRAPHQL_TRANSPORT_WS_PROTOCOL
from strawberry.subscriptions.protocols.graphql_transport_ws.handlers import (
    BaseGraphQLTransportWSHandler,
)

from adapters import metrics
from adapters.errors import UnavailableError
from api.context import Context, bearer_token
from api.schema import schema
from domain.refusals import Code, Refusal

MAX_BODY_BYTES = 128 * 1024
MAX_OPERATIONS_A_SOCKET = 20
TIME_TO_AUTHENTICATE = timedelta(seconds=10)

_FORBIDDEN = 4403
_TRY_AGAIN_LATER = 1013


class SocketHandler(BaseGraphQLTransportWSHandler[Context, None]):
    async def handle(self) -> None:
        with ExitStack() as self._held, metrics.SOCKETS.track_inprogress():
            await super().handle()

    async def handle_message(self, message: Any) -> None:
        if _is_well_formed(message):
            await super().handle_message(message)
        else:
            await self.handle_invalid_message("Failed to parse message")

    async def handle_connection_init(self, message: Any) -> None:
        """Only a player may hold a socket. Each operation checks the token again."""
        payload = message.get("payload") or {}
        if not self.connection_init_received:
            for name, value in payload.items():
                if name.lower() == "authorization" and isinstance(value, str):
                    self.context.token = bearer_token(value)
            try:
                player_id = await self.context.require_player()
                self._held.enter_context(self.context.services.limiter.holding_socket(player_id))
            except Refusal as refusal:
                code = _FORBIDDEN if refusal.code is Code.UNAUTHENTICATED else _TRY_AGAIN_LATER
                await self.websocket.close(code, refusal.message)
                return
            except UnavailableError:
                await self.websocket.close(_TRY_AGAIN_LATER, "The database is out of reach.")
                return
        await super().handle_connection_init({"type": "connection_init", "payload": payload})


def _is_well_formed(message: Any) -> bool:
    if not isinstance(message, dict) or not isinstance(message.get("id", ""), str):
        return False
    payload = message.get("payload") or {}
    return (
        isinstance(payload, dict)
        and isinstance(payload.get("variables"), dict | None)
        and isinstance(payload.get("operationName"), str | None)
        and (message.get("type") != "subscribe" or isinstance(payload.get("query"), str))
    )


class GraphQLEndpoint(GraphQL[Context, None]):
    graphql_transport_ws_handler_class = SocketHandler

    def __init__(self) -> None:
        super().__init__(
            schema,
            subscription_protocols=(GRAPHQL_TRANSPORT_WS_PROTOCOL, GRAPHQL_SSE_PROTOCOL),
            connection_init_wait_timeout=TIME_TO_AUTHENTICATE,
            max_subscriptions_per_connection=MAX_OPERATIONS_A_SOCKET,
        )

    async def get_context(
        self, request: Request | WebSocket, response: Response | WebSocket
    ) -> Context:
        address = request.client.host if request.client else ""
        return Context(request.app.state.runtime, address, request.headers.get("authorization", ""))

    def decode_json(self, data: str | bytes) -> object:
        # Stricter than `json`: it refuses half a surrogate pair, which nothing could store.
        return orjson.loads(data)

    def encode_json(self, data: object) -> str:
        return orjson.dumps(data).decode()

    def parse_json(self, data: str | bytes) -> Any:
        parsed = super().parse_json(data)
        if not isinstance(parsed, dict):
            raise HTTPException(400, "Expected a JSON object.")
        return parsed

    async def parse_http_body(self, request: AsyncHTTPRequestAdapter) -> GraphQLRequestData:
        parsed = await super().parse_http_body(request)
        if isinstance(parsed, list) or not isinstance(parsed.operation_name, str | None):
            raise HTTPException(400, "Expected one operation, whose `operationName` is a string.")
        return parsed
