"""The door to the operator schema. The key is checked before the request is even read.

The key comes in a header and never in a cookie, so no other site can make a browser send it.
"""

from typing import Any

import orjson
from pydantic import BaseModel, Field, ValidationError
from starlette.requests import Request
from starlette.responses import Response
from strawberry.exceptions import MissingQueryError
from strawberry.http import process_result
from strawberry.schema.exceptions import CannotGetOperationTypeError, InvalidOperationTypeError
from strawberry.types.graphql import OperationType

from adapters.errors import UnavailableError
from api.common.context import bearer_token
from api.common.costs import METER, Meter
from api.operator.context import Context
from api.operator.schema import schema
from domain.common.limits import Caller
from domain.operating.keys import find_key
from workers.runtime import Runtime


class _Operation(BaseModel):
    query: str
    variables: dict[str, Any] | None = None
    operation_name: str | None = Field(default=None, alias="operationName")


async def operator_graphql(request: Request) -> Response:
    runtime: Runtime = request.app.state.runtime
    secret = bearer_token(request.headers.get("authorization", ""))
    try:
        key = await runtime.services.db.read(find_key, secret) if secret else None
    except UnavailableError:
        return _refusal(503, "SERVICE_UNAVAILABLE", "The database is out of reach. Try again.")
    if key is None:
        message = "Send a key from `thinklink keys create` as `Authorization: Bearer <key>`."
        return _refusal(401, "UNAUTHENTICATED", message)
    METER.set(Meter(runtime.services.limiter, Caller(f"key {key.name}", None)))
    try:
        operation = _Operation.model_validate_json(await request.body())
        result = await schema.execute(
            operation.query,
            operation.variables,
            Context(runtime, key, runtime.operator(key.name)),
            operation_name=operation.operation_name,
            allowed_operation_types={OperationType.QUERY} if key.is_read_only else None,
        )
    except InvalidOperationTypeError:
        return _refusal(403, "READ_ONLY", "This key can only read.")
    except (ValidationError, MissingQueryError, CannotGetOperationTypeError):
        message = "Send a JSON object whose `query` has one operation, or an `operationName` too."
        return _refusal(400, "INVALID_INPUT", message)
    return _reply(200, process_result(result))


def _refusal(status: int, code: str, message: str) -> Response:
    return _reply(status, {"errors": [{"message": message, "extensions": {"code": code}}]})


def _reply(status: int, content: object) -> Response:
    return Response(
        orjson.dumps(content), status, {"Cache-Control": "no-store"}, "application/json"
    )
