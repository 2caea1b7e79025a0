"""A client light enough that, on a small machine, it does not become what is measured."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from ipaddress import IPv4Address
from random import getrandbits
from typing import Any
from zlib import crc32

import orjson
import psutil

Json = dict[str, Any]

GUESS = """mutation($round: ID!, $text: String!, $key: String) {
  submitGuess(input: {roundId: $round, text: $text, idempotencyKey: $key}) {
    guess { outcome matchedAnswer } round { status strikes coverage } userErrors { code } } }"""
START = "mutation { startRound { round { id prompt { text } } userErrors { code } } }"
QUIT = "mutation($round: ID!) { quitRound(input: {roundId: $round}) { userErrors { code } } }"


def address_of(token: str) -> str:
    """Each caller has their own, as behind a proxy, since one address's budget is for a few."""
    return str(IPv4Address(crc32(token.encode()) if token else getrandbits(32)))


@dataclass(frozen=True)
class Call:
    token: str
    body: Json

    @classmethod
    def of(cls, token: str, query: str, **variables: object) -> "Call":
        return cls(token, {"query": query, "variables": variables})


class LightClient:
    def __init__(self, port: int) -> None:
        self._port = port

    async def connect(self) -> None:
        self._reader, self._writer = await asyncio.open_connection("127.0.0.1", self._port)

    def close(self) -> None:
        self._writer.close()

    async def send(self, call: Call) -> Any:
        """Raises on any refusal, so that no figure is ever that of refusing."""
        try:
            return await self._send(call)
        except (asyncio.IncompleteReadError, ConnectionError):  # the server closes idle ones
            self.close()
            await self.connect()
            return await self._send(call)

    async def _send(self, call: Call) -> Any:
        body = orjson.dumps(call.body)
        self._writer.write(
            f"POST /graphql HTTP/1.1\r\nhost: bench\r\nauthorization: Bearer {call.token}\r\n"
            f"x-forwarded-for: {address_of(call.token)}\r\n"
            f"content-type: application/json\r\ncontent-length: {len(body)}\r\n\r\n".encode()
            + body
        )
        head = await self._reader.readuntil(b"\r\n\r\n")
        reply = await self._reader.readexactly(int(head.split(b"content-length: ")[1].split()[0]))
        if b'"errors"' in reply or b'"code"' in reply:
            raise RuntimeError(reply.decode())
        return orjson.loads(reply)["data"]


@asynccontextmanager
async def open_client(port: int) -> AsyncIterator[LightClient]:
    client = LightClient(port)
    await client.connect()
    try:
        yield client
    finally:
        client.close()


@dataclass(frozen=True)
class Run:
    cpu: float  # the server's, in milliseconds a call
    latencies: list[float]  # in milliseconds
    per_second: float
    replies: list[Any]


def cpu_seconds(server: Any) -> float:
    times = psutil.Process(server.process.pid).cpu_times()
    return times.user + times.system


async def drive(server: Any, calls: Iterable[Call], clients: int = 4) -> Run:
    waiting = enumerate(calls)
    done: list[tuple[int, float, Any]] = []

    async def client() -> None:
        async with open_client(server.port) as client:
            for turn, call in waiting:
                sent = time.perf_counter()
                reply = await client.send(call)
                done.append((turn, 1000 * (time.perf_counter() - sent), reply))

    cpu, began = cpu_seconds(server), time.perf_counter()
    await asyncio.gather(*(client() for _ in range(clients)))
    done.sort(key=lambda each: each[0])
    return Run(
        cpu=1000 * (cpu_seconds(server) - cpu) / len(done),
        latencies=[latency for _, latency, _ in done],
        per_second=len(done) / (time.perf_counter() - began),
        replies=[reply for _, _, reply in done],
    )
