"""What a process of the scaled stack pays for work that is not its own."""

import asyncio
from collections.abc import AsyncIterator
from typing import Any

import psutil

from benchmarks.deployment import GUESSES, made_up_prompt, open_deployment
from benchmarks.figures import Figure
from benchmarks.guesses import guess_calls
from benchmarks.light_client import drive
from benchmarks.sockets import BARS, next_version, start_challenges, subscribe
from tests.support.servers import wait_until

_RACES = 50
_HELD = 5
_IDLE_SECONDS = 5


async def events_held_elsewhere(stack: str) -> AsyncIterator[Figure]:
    """One server takes a guess in every race, and the other has sockets on a few of them."""
    if stack == "sqlite":
        return
    async with open_deployment(stack) as deployment:
        await deployment.seed(made_up_prompt(1, answers=50, ideas=20))
        playing, watching = deployment.serve(), deployment.serve()
        races = await start_challenges(deployment, _RACES)
        sockets = [await subscribe(watching, seat, BARS, id_) for id_, _, seat in races[:_HELD]]
        redis = deployment.redis.client
        wait_until(lambda: len(redis.pubsub_channels("*challenge*")) == _HELD)
        with redis.pubsub(ignore_subscribe_messages=True) as everything:
            everything.psubscribe("*challenge*")
            everything.get_message(timeout=5)
            await drive(playing, guess_calls([first for _, first, _ in races], GUESSES[:1]))
            channels = [everything.get_message(timeout=5)["channel"] for _ in races]
            everything.punsubscribe()
            everything.get_message(timeout=5)
        # Redis says how many connections a message went to, so each is sent once more to ask.
        heard = [redis.publish(channel, "") for channel in channels]
        held = {id_.removeprefix("challenge_") for id_, _, _ in races[:_HELD]}
        needless = sum(
            count - (channel.decode().rpartition(":")[2] in held)
            for channel, count in zip(channels, heard, strict=True)
        )
        for socket in sockets:
            await next_version(socket)
            await socket.close()
    if needless:
        raise RuntimeError(f"{needless} events went to a server that does not hold their race")
    yield Figure("events heard for races that are not held", needless, "sent", _RACES, None, "")


async def an_idle_worker(stack: str) -> AsyncIterator[Figure]:
    if stack == "sqlite":
        return
    async with open_deployment(stack, embeddings="local") as deployment:
        await deployment.seed(made_up_prompt(1, answers=50, ideas=20))
        worker, server = deployment.work(), deployment.serve()
        wait_until(lambda: "has started" in worker.log.read_text())
        await asyncio.sleep(_IDLE_SECONDS)
        sizes = _megabytes(worker), _megabytes(server)
    yield Figure("an idle worker's memory", sizes[0], "an idle server's", sizes[1], None, "MB")


def _megabytes(process: Any) -> float:
    return psutil.Process(process.process.pid).memory_info().rss / 2**20
