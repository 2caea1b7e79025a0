"""GraphQL over HTTP and WebSocket."""

import orjson
from cross_web import AsyncHTTPRequestAdapter, HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.websockets import WebSocket
from strawberry.asgi import GraphQL
from strawberry.http import GraphQLRequestData

from api.context import Context
from api.schema import schema

MAX_BODY_BYTES = 128 * 1024


class GraphQLEndpoint(GraphQL[Context, None]):
    def __init__(self) -> None:
        super().__init__(schema, subscription_protocols=())

    async def get_context(
        self, request: Request | WebSocket, response: Response | WebSocket
    ) -> Context:
        address = request.client.host if request.client else ""
        return Context(request.app.state.runtime, address, request.headers.get("authorization", ""))

    def decode_json(self, data: str | bytes) -> object:
        # Stricter than `json`: it refuses half a surrogate pair, which nothing could store.
        decoded = orjson.loads(data)
        if not isinstance(decoded, dict):
            raise HTTPException(400, "Expected a JSON object.")
        return decoded

    def encode_json(self, data: object) -> str:
        return orjson.dumps(data).decode()

    async def parse_http_body(self, request: AsyncHTTPRequestAdapter) -> GraphQLRequestData:
        parsed = await super().parse_http_body(request)
        if isinstance(parsed, list) or not isinstance(parsed.operation_name, str | None):
            raise HTTPException(400, "Expected one operation, whose `operationName` is a string.")
        return parsed
