"""The reference client and GraphiQL, as static files."""

from importlib.resources import files
from pathlib import Path

from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

_WEB = Path(str(files("api") / "web"))
_ALWAYS = {"Cache-Control": "no-cache", "X-Content-Type-Options": "nosniff"}
# Trusted Types make the browser itself refuse any text that a script would turn into markup.
_CLIENT_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_GRAPHIQL_POLICY = (
    "default-src 'self' data:; script-src 'self' https://unpkg.com; "
    "style-src 'self' 'unsafe-inline' https://unpkg.com; frame-ancestors 'none'"
)


class _Assets(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(_ALWAYS | {"Content-Security-Policy": _CLIENT_POLICY})
        return response


def client_routes() -> list[BaseRoute]:
    return [Route("/", _client_page), Mount("/web", _Assets(directory=_WEB))]


def graphiql_page() -> Response:
    return _page("graphiql/index.html", _GRAPHIQL_POLICY)


async def _client_page(_request: Request) -> Response:
    return _page("index.html", _CLIENT_POLICY)


def _page(name: str, policy: str) -> Response:
    return FileResponse(_WEB / name, headers=_ALWAYS | {"Content-Security-Policy": policy})
