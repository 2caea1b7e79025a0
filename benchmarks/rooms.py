"""What a Sync Think word costs, with few rooms open and with many."""

import asyncio
from collections.abc import AsyncIterator
from statistics import median
from typing import Any

from websockets.asyncio.client import ClientConnection

from benchmarks.deployment import WORDS, Deployment, SeatedPlayer, made_up_prompt, open_deployment
from benchmarks.figures import Figure
from benchmarks.light_client import Call, drive
from benchmarks.sockets import subscribe

PLAYERS = 4
FEW_ROOMS = 20

_ERRORS = "userErrors { code }"
CREATE = f"mutation {{ createSyncRoom {{ room {{ id secret: code }} {_ERRORS} }} }}"
JOIN = f"mutation($in: JoinSyncRoomInput!) {{ joinSyncRoom(input: $in) {{ {_ERRORS} }} }}"
START = f"mutation($in: SyncRoomInput!) {{ startSyncRoom(input: $in) {{ {_ERRORS} }} }}"
WORD = f"mutation($in: SubmitSyncWordInput!) {{ submitSyncWord(input: $in) {{ {_ERRORS} }} }}"
WATCH = "subscription($id: ID!) { syncRoom(roomId: $id) { level seats { hasAnswered } } }"

Table = tuple[str, list[SeatedPlayer]]


async def open_rooms(deployment: Deployment, server: Any, number: int) -> list[Table]:
    """Games under way, with every player subscribed."""
    tables = []
    for _ in range(number):
        seats = host, *guests = await deployment.seat(PLAYERS)
        [created] = (await drive(server, [Call.of(host.token, CREATE)], clients=1)).replies
        room = created["createSyncRoom"]["room"]
        joins = [Call.of(each.token, JOIN, **{"in": {"code": room["secret"]}}) for each in guests]
        start = Call.of(host.token, START, **{"in": {"roomId": room["id"]}})
        await drive(server, [*joins, start], clients=1)
        for seat in seats:
            socket = await subscribe(server, seat, WATCH, room["id"])
            deployment.stack.callback(asyncio.create_task(drain(socket)).cancel)
        tables.append((room["id"], seats))
    return tables


async def drain(socket: ClientConnection) -> None:
    try:
        async for _ in socket:
            pass
    finally:
        socket.transport.abort()


async def play_level(server: Any, tables: list[Table], level: int) -> float:
    words = [
        Call.of(
            seats[place].token,
            WORD,
            **{"in": {"roomId": room_id, "level": level, "word": WORDS[PLAYERS * level + place]}},
        )
        for place in range(PLAYERS)
        for room_id, seats in tables
    ]
    return (await drive(server, words)).cpu


async def with_many_rooms(stack: str) -> AsyncIterator[Figure]:
    """Every room plays, and a word's cost includes the events that it sends."""
    async with open_deployment(stack) as few, open_deployment(stack) as many:
        samples: list[list[float]] = []
        sites = []
        for deployment, rooms in (few, FEW_ROOMS), (many, 10 * FEW_ROOMS):
            await deployment.seed(made_up_prompt(1, answers=5, ideas=5))
            server = deployment.serve(rate_limits="off", sync_level_seconds=3600)
            sites.append((server, await open_rooms(deployment, server, rooms)))
        for level in range(6):
            samples.append([await play_level(server, tables, level) for server, tables in sites])
    small, large = (median(each) for each in zip(*samples[1:], strict=True))
    yield Figure("a Sync Think word with 200 rooms open", large, "with 20", small, 1.2)
