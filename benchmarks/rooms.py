"""What a Sync Think word costs, with few rooms open and with many."""

import asyncio
from collections.abc import AsyncIterator
from statistics import median
from typing import Any

from websockets.asyncio.client import ClientConnection

from benchmarks.figures import Figure
from benchmarks.sites import WORDS, Seat, Site, made_up_prompt, open_site
from benchmarks.sockets import subscribe
from benchmarks.wire import Call, drive

PLAYERS = 4
FEW_ROOMS = 20

_ERRORS = "userErrors { code }"
CREATE = f"mutation {{ createSyncRoom {{ room {{ id secret: code }} {_ERRORS} }} }}"
JOIN = f"mutation($in: JoinSyncRoomInput!) {{ joinSyncRoom(input: $in) {{ {_ERRORS} }} }}"
START = f"mutation($in: SyncRoomInput!) {{ startSyncRoom(input: $in) {{ {_ERRORS} }} }}"
WORD = f"mutation($in: SubmitSyncWordInput!) {{ submitSyncWord(input: $in) {{ {_ERRORS} }} }}"
WATCH = "subscription($id: ID!) { syncRoom(roomId: $id) { level seats { hasAnswered } } }"

Table = tuple[str, list[Seat]]


async def open_rooms(site: Site, server: Any, number: int) -> list[Table]:
    """Games under way, with every player subscribed."""
    tables = []
    for _ in range(number):
        seats = host, *guests = await site.seat(PLAYERS)
        [created] = (await drive(server, [Call.of(host.token, CREATE)], clients=1)).replies
        room = created["createSyncRoom"]["room"]
        joins = [Call.of(each.token, JOIN, **{"in": {"code": room["secret"]}}) for each in guests]
        start = Call.of(host.token, START, **{"in": {"roomId": room["id"]}})
        await drive(server, [*joins, start], clients=1)
        for seat in seats:
            socket = await subscribe(server, seat, WATCH, room["id"])
            site.stack.callback(asyncio.create_task(_drain(socket)).cancel)
        tables.append((room["id"], seats))
    return tables


async def _drain(socket: ClientConnection) -> None:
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
    async with open_site(stack) as few, open_site(stack) as many:
        samples: list[list[float]] = []
        sites = []
        for site, rooms in (few, FEW_ROOMS), (many, 10 * FEW_ROOMS):
            await site.seed(made_up_prompt(1, answers=5, ideas=5))
            server = site.serve(rate_limits="off", sync_level_seconds=3600)
            sites.append((server, await open_rooms(site, server, rooms)))
        for level in range(6):
            samples.append([await play_level(server, tables, level) for server, tables in sites])
    small, large = (median(each) for each in zip(*samples[1:], strict=True))
    yield Figure("a Sync Think word with 200 rooms open", large, "with 20", small, 1.2)
