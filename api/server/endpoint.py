"""GraphQL over HTTP, server-sent events and WebSocket."""

import re
from contextlib import suppress
from datetime import timedelta
from typing import Any

import orjson
from cross_web import AsyncHTTPRequestAdapter, HTTPException
from graphql import GraphQLError, OperationType, get_operation_ast
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket
from strawberry.asgi import GraphQL
from strawberry.http import GraphQLHTTPResponse, GraphQLRequestData
from strawberry.http.base import BaseRequestProtocol
from strawberry.http.streaming import SSETransport
from strawberry.subscriptions import GRAPHQL_SSE_PROTOCOL, GRAPHQL_TRANSPORT_WS_PROTOCOL
from strawberry.types import ExecutionResult

from api.common.context import Context
from api.common.costs import as_error
from api.common.document_cache import start_request
from api.common.errors import EXPECTED, make_presentable
from api.schema import schema
from api.server.addresses import network_of
from api.server.pages import graphiql_page
from api.server.persisted_queries import PersistedQueries
from api.server.sockets import SocketAdapter, SocketHandler

MAX_BODY_BYTES = 128 * 1024
MAX_OPERATIONS_A_SOCKET = 20
TIME_TO_AUTHENTICATE = timedelta(seconds=10)

_GRAPHQL_RESPONSE = "application/graphql-response+json"


class PlainLineEvents(SSETransport):
    """Ends lines with LF alone. The standard allows CRLF too, but urql cannot read that."""

    def encode_event(self, event: str, data: str | None = None) -> str:
        return super().encode_event(event, data).replace("\r\n", "\n")

    def encode_comment(self, comment: str) -> str:
        return super().encode_comment(comment).replace("\r\n", "\n")


class GraphQLEndpoint(GraphQL[Context, None]):
    graphql_transport_ws_handler_class = SocketHandler
    websocket_adapter_class = SocketAdapter
    stream_transport_classes_by_protocol = {GRAPHQL_SSE_PROTOCOL: PlainLineEvents}

    def __init__(self, origins: str) -> None:
        self._origins = re.compile(origins)
        self._persisted = PersistedQueries()
        super().__init__(
            schema,
            subscription_protocols=(GRAPHQL_TRANSPORT_WS_PROTOCOL, GRAPHQL_SSE_PROTOCOL),
            connection_init_wait_timeout=TIME_TO_AUTHENTICATE,
            max_subscriptions_per_connection=MAX_OPERATIONS_A_SOCKET,
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with suppress(ClientDisconnect):  # halfway through its body
            await super().__call__(scope, receive, send)

    async def get_context(
        self, request: Request | WebSocket, response: Response | WebSocket
    ) -> Context:
        state = request.app.state
        address = network_of(request.client.host) if request.client else ""
        base_url = request.base_url.replace(scheme="https" if request.url.is_secure else "http")
        authorization = request.headers.get("authorization", "")
        context = Context(state.runtime, state.loaders, address, authorization, str(base_url))
        context.is_socket = isinstance(request, WebSocket)
        return context

    def is_websocket_origin_allowed(self, request: WebSocket, origin: str) -> bool:
        return self._origins.fullmatch(origin) is not None

    def should_render_graphql_ide(self, request: BaseRequestProtocol) -> bool:
        is_persisted = "extensions" in request.query_params
        return not is_persisted and super().should_render_graphql_ide(request)

    async def render_graphql_ide(self, request: Request) -> Response:
        return graphiql_page()

    async def process_result(
        self, request: Request, result: ExecutionResult
    ) -> GraphQLHTTPResponse:
        response = await super().process_result(request, result)
        # A request that never began to run has no `data`, not even a null one.
        if result.data is None and not any(error.path for error in result.errors or ()):
            del response["data"]
        return response

    async def get_sub_response(self, request: Request | WebSocket) -> Response:
        """It carries the media type that the client asked for, as far as `create_response`."""
        wants_new_type = _GRAPHQL_RESPONSE in request.headers.get("accept", "")
        sub_response = await super().get_sub_response(request)
        sub_response.media_type = _GRAPHQL_RESPONSE if wants_new_type else "application/json"
        return sub_response

    def create_response(
        self, response_data: GraphQLHTTPResponse | list[GraphQLHTTPResponse], sub_response: Response
    ) -> Response:
        media_type = sub_response.media_type
        failed = media_type == _GRAPHQL_RESPONSE and "data" not in response_data
        content = orjson.dumps(response_data)
        headers = {"Cache-Control": "no-store"}  # or a proxy might keep the reply to a GET
        return Response(content, 400 if failed else 200, headers, f"{media_type}; charset=utf-8")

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

    async def execute_operation(self, **given: Any) -> Any:  # type: ignore[override]
        parsed: GraphQLRequestData = given["request_data"]
        if (extension := (parsed.extensions or {}).get("persistedQuery")) is not None:
            try:
                parsed.query = await self._persisted.text_of(
                    given["context"],
                    extension,
                    parsed.query,
                    may_mutate=given["request"].method == "POST",
                )
            except (GraphQLError, *EXPECTED) as refusal:
                make_presentable(error := as_error(refusal))
                return ExecutionResult(None, [error])
        needs_stream = await _is_subscription(given["context"], parsed)
        if needs_stream and parsed.protocol != "sse":
            raise HTTPException(
                400, "A subscription needs a socket, or `Accept: text/event-stream`."
            )
        if not needs_stream and "json" in given["request"].headers.get("accept", ""):
            parsed.protocol = "http"  # for a client that accepts both
        return await super().execute_operation(**given)


async def _is_subscription(context: Context, parsed: GraphQLRequestData) -> bool:
    if not parsed.query or "subscription" not in parsed.query:
        return False
    document = (await start_request(context, parsed.query)).document
    operation = get_operation_ast(document, parsed.operation_name) if document else None
    return operation is not None and operation.operation is OperationType.SUBSCRIPTION
