"""Connections that are slow, silent or too many."""

import asyncio
import resource
import socket
from contextlib import ExitStack, suppress
from urllib.parse import urlsplit

import httpx2
import pytest
from websockets.exceptions import ConnectionClosed

from api.server import connections
from tests.support.client import Client, code
from tests.support.corpus import forget_rows, write_csv
from tests.support.live import PATIENCE, listening, open_socket, over_sse
from tests.support.machine import need
from tests.support.processes import MAIN, Server, thinklink

HEAD = b"POST /graphql HTTP/1.1\r\nhost: x\r\ncontent-type: application/json\r\n"
HEALTH = b"GET /healthz HTTP/1.1\r\nhost: x\r\n\r\n"
HALF_A_BODY = HEAD + b"content-length: 100\r\n\r\n{"
INBOX = "subscription { event: inbox { incoming { id } } }"


@pytest.fixture
def environment(sqlite_environment):
    return sqlite_environment


async def reply_to(url, sent):
    """All that the server sends before it closes the connection."""
    reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(url).port)
    writer.write(sent)
    reply = b""
    async with asyncio.timeout(PATIENCE):
        with suppress(ConnectionError):
            while chunk := await reader.read(2**16):
                reply += chunk
    writer.close()
    return reply


async def test_an_unfinished_request_is_closed_quietly_and_a_stream_is_not(
    world, pair, monkeypatch, caplog
):
    ada, bo = pair
    async with (
        listening(world.app) as url,
        open_socket(url, ada) as live,
        over_sse(url, ada, INBOX) as events,
    ):
        streams = await live.subscribe(INBOX), events
        assert [await each.next() for each in streams] == [{"incoming": []}] * 2
        monkeypatch.setattr(connections, "SECONDS_TO_SEND", 0.2)
        unfinished = b"", HEAD, HALF_A_BODY, HEALTH + HEAD, HEALTH + HALF_A_BODY
        replies = await asyncio.gather(*(reply_to(url, sent) for sent in unfinished))
        assert [reply.count(b"200 OK") for reply in replies] == [0, 0, 0, 1, 1]
        offered = await bo.offer(ada)
        assert [await each.next() for each in streams] == [{"incoming": [{"id": offered}]}] * 2
    assert "Traceback" not in caplog.text


async def test_endless_headers_and_pipelines_are_cut_off(empty_world):
    async with listening(empty_world.app) as url:
        for sent in (
            HEAD + b"x: " + b"y" * 70_000,
            HEAD + b"x: y\r\n" * 40_000,
            HEALTH * 2000,
            HEAD + b"transfer-encoding: chunked\r\n\r\n" + b"1\r\n \r\n" * 3000,
        ):
            assert (await reply_to(url, sent)).count(b"200 OK") == 0


async def test_a_flood_of_connections_leaves_room_for_players(environment, tmp_path):
    need(resource.getrlimit(resource.RLIMIT_NOFILE)[0] > 800, "800 file descriptors")
    thinklink(environment, "seed", write_csv(tmp_path / "seeds.csv", forget_rows()))
    limited = ("sh", "-c", 'ulimit -n 400; exec "$@"', "sh", *MAIN)
    with Server(environment, tmp_path, program=limited) as server, ExitStack() as held:
        async with httpx2.AsyncClient(base_url=server.ready().url, timeout=PATIENCE) as http:
            player = Client(http)
            await player.as_guest()
            async with open_socket(server.url, player) as live:
                for number in range(600):
                    flood = held.enter_context(socket.create_connection(("127.0.0.1", server.port)))
                    flood.sendall(HALF_A_BODY * (number % 2))
                assert await (await live.subscribe(INBOX)).next() == {"incoming": []}
        async with httpx2.AsyncClient(base_url=server.url, timeout=5) as player.http:
            assert not code(await player.start())
    assert "Traceback" not in server.log.read_text()


async def pings(live):
    for _ in range(2 * connections.MAX_FRAMES):
        await live.connection.ping()


async def fragments(live):
    await live.connection.send(" " for _ in range(2 * connections.MAX_FRAMES))


async def not_text(live):
    await live.connection.send(b"\xff", text=True)


async def long_name(live):
    await live.send(type="subscribe", id="1", payload={"query": INBOX, "operationName": "é" * 500})


async def long_id_twice(live):
    for _ in range(2):
        await live.send(type="subscribe", id="x" * 300, payload={"query": INBOX})


async def until_closed(live, misbehave):
    await misbehave(live)
    while True:
        await live.next()


async def test_a_socket_that_floods_or_babbles_is_closed_quietly(world, pair, caplog):
    async with listening(world.app) as url:
        for misbehave in pings, fragments, not_text, long_name, long_id_twice:
            async with open_socket(url, pair[0]) as live:
                with pytest.raises(ConnectionClosed):
                    await until_closed(live, misbehave)
    assert "Traceback" not in caplog.text
