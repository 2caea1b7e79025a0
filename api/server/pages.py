"""The reference client, the console and GraphiQL, as static files."""

from importlib.resources import files
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from adapters import graphiql
from domain.operating.keys import has_keys

_WEB = Path(str(files("api") / "web"))
_ALWAYS = {"Cache-Control": "no-cache", "X-Content-Type-Options": "nosniff"}
_FOR_GOOD = {"Cache-Control": "max-age=31536000, immutable"}  # its address holds its version
# Trusted Types make the browser itself refuse any text that a script would turn into markup.
_CLIENT_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
# GraphiQL's editor and dialogs write styles of their own.
_GRAPHIQL_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data:; font-src data:; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


# Python's own guess follows the machine's registry, which may call a script plain text.
_TYPES = {
    "": "text/plain; charset=utf-8",  # a package's LICENSE
    ".css": "text/css; charset=utf-8",
    ".graphql": "text/plain; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}


def _headers(name: str) -> dict[str, str]:
    return _ALWAYS | {"Content-Type": _TYPES.get(Path(name).suffix, "application/octet-stream")}


class _Assets(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(_headers(path) | {"Content-Security-Policy": _CLIENT_POLICY})
        return response


def client_routes() -> list[BaseRoute]:
    return [
        Route("/", _client_page),
        Route("/operator", _console_page),
        Route("/packages/{path:path}", _package_file),
        Mount("/web", _Assets(directory=_WEB)),
    ]


def graphiql_page() -> Response:
    name = "index.html" if graphiql.is_fetched() else "missing.html"
    return _page(f"graphiql/{name}", _GRAPHIQL_POLICY)


async def _package_file(request: Request) -> Response:
    wanted, _, name = request.path_params["path"].partition("/")
    for package in graphiql.PACKAGES:
        if str(package) == wanted and name in package.files and package.is_fetched:
            return FileResponse(package.folder / name, headers=_headers(name) | _FOR_GOOD)
    raise HTTPException(404)


async def _client_page(_request: Request) -> Response:
    return _page("index.html", _CLIENT_POLICY)


async def _console_page(request: Request) -> Response:
    if not await request.app.state.runtime.services.db.read(has_keys):
        raise HTTPException(404, "The console is closed. `thinklink keys create` opens it.")
    return _page("console/index.html", _CLIENT_POLICY)


def _page(name: str, policy: str) -> Response:
    return FileResponse(_WEB / name, headers=_headers(name) | {"Content-Security-Policy": policy})
