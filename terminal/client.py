"""A small client of the GraphQL API, and where `play` keeps its tokens."""

import asyncio
import json
import os
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any

import httpx2

from adapters.errors import OperatorError
from adapters.settings import Settings, from_environment
from terminal.console import err
from terminal.sole_server import claim_database

DEFAULT_URL = "http://127.0.0.1:8000"

Json = dict[str, Any]

_READY_SECONDS = 30


class Client:
    def __init__(self, http: httpx2.AsyncClient) -> None:
        self.url = str(http.base_url).rstrip("/")
        self.token: str | None = None
        self._http = http

    async def send(self, document: str, **variables: object) -> Json:
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        body = {"query": document, "variables": variables}
        try:
            response = await self._http.post("/graphql", json=body, headers=headers)
            reply = response.raise_for_status().json()
        except (httpx2.HTTPError, ValueError) as error:
            raise OperatorError(f"No ThinkLink server answers at {self.url}: {error}") from error
        if reply.get("errors"):
            raise OperatorError(reply["errors"][0]["message"])
        data: Json = reply["data"]
        return data

    async def readiness(self) -> int | None:
        try:
            return (await self._http.get("/readyz")).status_code
        except httpx2.TransportError:
            return None

    async def wait_for_prompts(self) -> None:
        with err.status("Loading prompts"):
            for _ in range(_READY_SECONDS * 10):
                if await self.readiness() != httpx2.codes.SERVICE_UNAVAILABLE:
                    return
                await asyncio.sleep(0.1)


@asynccontextmanager
async def connect(url: str | None) -> AsyncIterator[Client]:
    """With no address: the local server if it is up, or else one inside this process."""
    address = (url or DEFAULT_URL).rstrip("/").removesuffix("/graphql")
    try:
        http = httpx2.AsyncClient(base_url=address, timeout=30)
    except httpx2.InvalidURL as error:
        raise OperatorError(f"--url: {error}") from error
    async with http:
        client = Client(http)
        if url or await client.readiness() in {200, 503}:
            yield client
            return

    from api.server.app import create_app

    app, claim = create_app(), await claim_database(from_environment(Settings, os.environ))
    async with (
        AsyncExitStack() as held,
        app.router.lifespan_context(app),
        httpx2.AsyncClient(transport=httpx2.ASGITransport(app), base_url=address) as http,
    ):
        held.enter_context(claim)
        yield Client(http)


class SavedTokens:
    """Keeps old tokens too: a guest's is their only way back, should its database return."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "tokens.jsonl"

    def tokens_for(self, url: str) -> list[str]:
        lines = self._path.read_text(encoding="utf-8").splitlines() if self._path.exists() else []
        return [token for server, token in map(json.loads, reversed(lines)) if server == url]

    def keep(self, url: str, token: str) -> None:
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._path.touch(mode=0o600)
        with self._path.open("a", encoding="utf-8") as file:
            file.write(json.dumps([url, token]) + "\n")
