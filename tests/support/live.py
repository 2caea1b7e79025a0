"""Subscribers, over real sockets."""

import asyncio
import json
from contextlib import asynccontextmanager

import httpx2
import uvicorn
from websockets.asyncio.client import connect

from api.server.connections import LimitedHttp, LimitedSocket
from tests.support.client import PROGRESS

WATCH = f"subscription($id: ID!) {{ event: challengeProgress(challengeId: $id) {{ {PROGRESS} }} }}"
PATIENCE = 20


async def eventually(condition, seconds=PATIENCE):
    """Polls for something that another task or process does."""
    async with asyncio.timeout(seconds):
        while not (value := await condition()):
            await asyncio.sleep(0.02)
    return value


@asynccontextmanager
async def listening(app):
    """Puts an app that has been started on a port, and yields its address."""
    config = uvicorn.Config(
        app,
        port=0,
        http=LimitedHttp,
        ws=LimitedSocket,
        lifespan="off",
        log_config=None,
        timeout_graceful_shutdown=1,
    )
    server = uvicorn.Server(config)
    serving = asyncio.create_task(server.serve())

    async def started():
        return server.started

    await eventually(started)
    try:
        yield f"http://127.0.0.1:{server.servers[0].sockets[0].getsockname()[1]}"
    finally:
        server.should_exit = True
        await serving


class Stream:
    async def next(self):
        """The next event's data, a list of errors, or None at the end."""
        async with asyncio.timeout(PATIENCE):
            payload = await self.receive()
        if payload is None or isinstance(payload, list):
            return payload
        return payload.get("errors") or payload["data"]["event"]

    async def rest(self):
        return [event] + await self.rest() if (event := await self.next()) else []


class Socket(Stream):
    """graphql-transport-ws, with one operation at a time."""

    def __init__(self, connection):
        self.connection = connection
        self.operations = 0

    async def send(self, **message):
        await self.connection.send(json.dumps(message))

    async def subscribe(self, query, **variables):
        self.operations += 1
        payload = {"query": query, "variables": variables}
        await self.send(type="subscribe", id=str(self.operations), payload=payload)
        return self

    async def receive(self):
        return json.loads(await self.connection.recv()).get("payload")


@asynccontextmanager
async def open_socket(url, player, **options):
    address = url.replace("http", "ws") + "/graphql"
    async with connect(address, subprotocols=["graphql-transport-ws"], **options) as connection:
        socket = Socket(connection)
        await socket.send(type="connection_init", payload=player.headers)
        assert json.loads(await connection.recv())["type"] == "connection_ack"
        yield socket


@asynccontextmanager
async def over_socket(url, player, query, **variables):
    async with open_socket(url, player) as socket:
        yield await socket.subscribe(query, **variables)


class ServerSentEvents(Stream):
    def __init__(self, response):
        self.lines = response.aiter_lines()

    async def receive(self):
        async for line in self.lines:
            if line.startswith("data:"):
                return json.loads(line.removeprefix("data:").strip() or "null")
        raise ConnectionError("the stream broke off")


@asynccontextmanager
async def over_sse(url, player, query, **variables):
    headers = player.headers | {"Accept": "text/event-stream"}
    body = {"query": query, "variables": variables}
    async with (
        httpx2.AsyncClient(timeout=PATIENCE) as http,
        http.stream("POST", f"{url}/graphql", json=body, headers=headers) as response,
    ):
        yield ServerSentEvents(response)
