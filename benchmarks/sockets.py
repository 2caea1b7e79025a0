"""What live bars cost: memory for each socket, and the time from a guess to the other's screen."""

import asyncio
import resource
import time
from collections.abc import AsyncIterator
from dataclasses import replace
from statistics import median, quantiles
from typing import Any

import orjson
import psutil
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

from adapters.transaction import Transaction
from benchmarks.deployment import GUESSES, Deployment, SeatedPlayer, made_up_prompt, open_deployment
from benchmarks.figures import Figure
from benchmarks.guesses import guess_calls
from benchmarks.light_client import address_of, drive, open_client
from domain.thinklink.challenges.accepting import accept
from domain.thinklink.challenges.offering import offer

SOCKETS = 10_000
BARS = """subscription($id: ID!) { challengeProgress(challengeId: $id) { version status
  initiator { coverage strikes finished } opponent { coverage strikes finished } } }"""


async def start_challenges(
    deployment: Deployment, number: int
) -> list[tuple[str, SeatedPlayer, SeatedPlayer]]:
    seats = await deployment.seat(2 * number)

    def start(
        tx: Transaction, first: SeatedPlayer, second: SeatedPlayer
    ) -> tuple[str, SeatedPlayer, SeatedPlayer]:
        offered = offer(tx, deployment.game, first.player_id, second.player_id)
        begun = accept(tx, deployment.game, second.player_id, offered.challenge_id)
        round_id = f"round_{begun.initiator_round_id}".replace("-", "")
        return f"challenge_{begun.challenge_id.hex}", replace(first, round_id=round_id), second

    pairs = zip(seats[::2], seats[1::2], strict=True)
    return [await deployment.game.db.write(start, *pair) for pair in pairs]


async def subscribe(server: Any, seat: SeatedPlayer, query: str, id_: str) -> ClientConnection:
    socket = await connect(
        f"ws://127.0.0.1:{server.port}/graphql",
        subprotocols=[Subprotocol("graphql-transport-ws")],
        ping_interval=None,
        additional_headers={"X-Forwarded-For": address_of(seat.token)},
    )
    hello = {"type": "connection_init", "payload": {"Authorization": f"Bearer {seat.token}"}}
    await socket.send(orjson.dumps(hello), text=True)
    await socket.recv()
    payload = {"query": query, "variables": {"id": id_}}
    await socket.send(orjson.dumps({"type": "subscribe", "id": "1", "payload": payload}), text=True)
    await socket.recv()
    return socket


async def next_version(socket: ClientConnection) -> int:
    async with asyncio.timeout(120):
        return int(
            orjson.loads(await socket.recv())["payload"]["data"]["challengeProgress"]["version"]
        )


async def ten_thousand_sockets(stack: str) -> AsyncIterator[Figure]:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    async with open_deployment(stack) as deployment:
        await deployment.seed(made_up_prompt(1, answers=1000, ideas=200))
        challenges = await start_challenges(deployment, SOCKETS // 2 + 50)
        server = deployment.serve()
        memory = psutil.Process(server.process.pid).memory_info
        sockets: list[ClientConnection] = []
        before = 0
        for start in range(0, len(challenges), 50):
            batch = challenges[start : start + 50]
            opening = (
                subscribe(server, seat, BARS, id_) for id_, *seats in batch for seat in seats
            )
            sockets += await asyncio.gather(*opening)
            before = before or memory().rss  # the first hundred warm the server up
        each = (memory().rss - before) / SOCKETS / 1024
        await drive(server, guess_calls([first for _, first, _ in challenges], GUESSES[:2]))
        for socket in sockets:
            if [await next_version(socket), await next_version(socket)] != [3, 4]:
                raise RuntimeError("an event was lost")
            socket.transport.abort()
    yield Figure("memory for each of 10,000 sockets", each, "64 KB; no event lost", 64, 1, "KB")


async def from_guess_to_bar(stack: str) -> AsyncIterator[Figure]:
    async with open_deployment(stack) as deployment:
        await deployment.seed(made_up_prompt(1, answers=1000, ideas=200))
        here = deployment.serve()
        there = deployment.serve() if deployment.redis else here
        await drive(here, guess_calls(await deployment.seat(20, 1)))
        peak = (await drive(here, guess_calls(await deployment.seat(200, 1)), clients=8)).per_second
        challenges = await start_challenges(deployment, 60)
        load = guess_calls(await deployment.seat(3000, 1))
        own, to_bar = [], []

        async def keep_busy(share: int, of: int) -> None:
            async with open_client(here.port) as client:
                due = time.perf_counter()
                for call in load[share::of]:
                    due += deployment.game.random.expovariate(peak / 2 / of)
                    await asyncio.sleep(due - time.perf_counter())
                    await client.send(call)

        async def arrival(socket: ClientConnection) -> float:
            await next_version(socket)
            return time.perf_counter()

        busy = [asyncio.create_task(keep_busy(share, 8)) for share in range(8)]
        async with open_client(here.port) as client:
            for challenge_id, guesser, watcher in challenges:
                async with await subscribe(there, watcher, BARS, challenge_id) as socket:
                    for call in guess_calls([guesser]):
                        await asyncio.sleep(0.03)
                        seen, sent = asyncio.create_task(arrival(socket)), time.perf_counter()
                        await client.send(call)
                        own.append(1000 * (time.perf_counter() - sent))
                        to_bar.append(1000 * (await seen - sent))
        for task in busy:
            if not task.cancel():
                raise RuntimeError("the background load ended early") from task.exception()
    yield Figure(
        "guesses a second at peak, one process", peak, "half of it is the load", peak / 2, None, ""
    )
    yield Figure(
        "from a guess to the other bar, median", median(to_bar), "the guess's own", median(own), 2
    )
    slowest = [quantiles(each, n=100)[-1] for each in (to_bar, own)]
    yield Figure("from a guess to the other bar, p99", slowest[0], "the guess's own", slowest[1], 2)
