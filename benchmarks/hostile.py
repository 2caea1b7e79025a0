"""Sends hostile documents to a server under a memory cap, and prints the worst.

python -m benchmarks.hostile [--count N] [--seed N]
"""

import argparse
import asyncio
import resource
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import httpx2
import orjson
import psutil
from graphql import get_introspection_query

from adapters.clock import system_clock
from benchmarks.figures import Figure
from tests.support.hostile import busy_player, hostile_requests
from tests.support.processes import MAIN, Server
from tests.support.world import open_world

SPARE_MEMORY = 300 * 2**20
TIMED_AGAIN = 25


def send(http: httpx2.Client, body: dict[str, Any]) -> tuple[float, httpx2.Response]:
    began = time.perf_counter()
    response = http.post("/graphql", content=orjson.dumps(body))
    return 1000 * (time.perf_counter() - began), response


def least_time(http: httpx2.Client, body: dict[str, Any], *, afresh: bool) -> float:
    """The least of several, since the machine does other things too."""
    endings = [" " * (turn + 1) * afresh for turn in range(5)]  # a new text is parsed again
    return min(send(http, body | {"query": body["query"] + each})[0] for each in endings)


def outcome(response: httpx2.Response) -> str:
    if response.status_code != 200:
        return f"HTTP {response.status_code}"
    errors = response.json().get("errors")
    return str(errors[0].get("extensions", {}).get("code", "invalid")) if errors else "answered"


async def prepare(environment: dict[str, str], folder: Path) -> Any:
    async with open_world(environment, system_clock, folder) as world:
        return await busy_player(world, rounds=100)


def main(seed: int, count: int) -> None:
    with TemporaryDirectory() as folder:
        environment = {"THINKLINK_DATA_DIR": folder, "THINKLINK_RATE_LIMITS": "off"}
        player, ids = asyncio.run(prepare(environment, Path(folder)))
        headers = player.headers | {"content-type": "application/json"}
        with (
            Server(environment, Path(folder), program=MAIN) as server,
            httpx2.Client(base_url=server.ready().url, headers=headers, timeout=120) as http,
        ):
            process = psutil.Process(server.process.pid)
            cap = process.memory_info().data + SPARE_MEMORY
            process.rlimit(resource.RLIMIT_DATA, (cap, cap))
            bodies = hostile_requests(seed, count, ids)
            times, outcomes, largest = [], Counter[str](), 0
            for body in bodies:
                taken, response = send(http, body)
                times.append(taken)
                outcomes[outcome(response)] += 1
                largest = max(largest, len(response.content))
            slowest = sorted(range(count), key=times.__getitem__)[-TIMED_AGAIN:]
            again = {at: least_time(http, bodies[at], afresh=True) for at in slowest}
            standard = least_time(http, {"query": get_introspection_query()}, afresh=False)
    worst = max(again, key=again.__getitem__)
    print(f"{count} documents: {dict(outcomes.most_common())}")
    print(Figure(f"The slowest, number {worst}", again[worst], "introspection", standard, 3))
    print(Figure("The largest reply", largest / 1e6, "the limit", 2, 1, unit="MB"))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=3000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    main(options.seed, options.count)
