"""What guesses and new rounds cost a server."""

import asyncio
import time
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import suppress
from itertools import islice
from statistics import median
from typing import Any

import psutil
import sqlalchemy as sa

from adapters.clock import system_clock
from adapters.embeddings.local import SentenceModel
from benchmarks.deployment import (
    GUESSES,
    WORDS,
    Deployment,
    SeatedPlayer,
    made_up_prompt,
    open_deployment,
)
from benchmarks.figures import Figure
from benchmarks.history import add_history
from benchmarks.light_client import GUESS, QUIT, START, Call, Run, cpu_seconds, drive
from benchmarks.reference_client import clients_guess
from domain.leaderboards.scores import award
from domain.thinklink.learning import AWAITS_COUNTING

RANKS = """{ leaderboard(kind: VAULT) { entries { nodes { rank score player { username } } }
  aroundViewer { rank score player { username } } } }"""
ELEVENTH_GUESS = f"{WORDS[210]} {WORDS[10]}"
_LESS_IDLE = "  less what an idle server spends meanwhile"
_IDLE_SECONDS = 10
TURNS = 3
PLAYERS_A_TURN = 150
FLOOR_CALLS = [Call("", {"round": n % 1000, "text": "a guess"}) for n in range(1500)]


def guess_calls(seats: list[SeatedPlayer], texts: list[str] = GUESSES) -> list[Call]:
    return [
        Call.of(seat.token, GUESS, round=seat.round_id, text=text, key=text)
        for text in texts
        for seat in seats
    ]


async def idle_cpu(server: Any) -> float:
    """In milliseconds a second. The busier the machine, the more of it falls to each guess."""
    before = cpu_seconds(server)
    await asyncio.sleep(_IDLE_SECONDS)
    return 1000 * (cpu_seconds(server) - before) / _IDLE_SECONDS


class ComparedServer:
    """A deployment and its server, measured a turn at a time so that drift hits all alike."""

    def __init__(self, deployment: Deployment) -> None:
        self.deployment, self.server, self.worker = (
            deployment,
            deployment.serve(),
            deployment.work(),
        )
        self.baselines: dict[str, tuple[Any, list[Call]]] = {}
        self._finished: list[SeatedPlayer] = []
        self._samples: defaultdict[str, list[float]] = defaultdict(list)

    def __getitem__(self, name: str) -> float:
        return median(self._samples[name][1:])  # the first turn warms the caches

    async def take_turn(self) -> None:
        """Quits the last turn's rounds, and guesses until the jobs have counted all of them."""
        deployment, server = self.deployment, self.server
        starters = await deployment.seat(4 * PLAYERS_A_TURN)
        started = await drive(server, [Call.of(seat.token, START) for seat in starters])
        seats = await deployment.seat(PLAYERS_A_TURN, prompt_id=1)
        finished = self._finished or await deployment.seat(1, prompt_id=1)
        await drive(server, [Call.of(s.token, QUIT, round=s.round_id) for s in finished])
        await asyncio.sleep(2)  # the job is due 3 s after a round ends: well inside the guesses
        calls = guess_calls(seats)
        before, began = self._cpu(), time.perf_counter()
        await drive(server, calls)
        while await deployment.game.db.read(
            lambda tx: tx.run(sa.select(sa.exists().where(AWAITS_COUNTING))).scalar()
        ):
            await asyncio.sleep(0.1)
        self._finished = seats
        self._samples["seconds"].append((time.perf_counter() - began) / len(calls))
        self._samples["start"].append(started.cpu)
        for name, then, now in zip(("guess", "worker"), before, self._cpu(), strict=True):
            self._samples[name].append(1000 * (now - then) / len(calls))
        eleventh = await drive(server, [clients_guess(seat, ELEVENTH_GUESS) for seat in seats])
        self._samples["client"].append(eleventh.cpu)
        for name, baseline in self.baselines.items():
            self._samples[name].append((await drive(*baseline)).cpu)

    def _cpu(self) -> tuple[float, float]:
        return cpu_seconds(self.server), cpu_seconds(self.worker) if self.worker else 0


async def compare(*contestants: ComparedServer) -> None:
    for _ in range(TURNS + 1):
        for contestant in contestants:
            await contestant.take_turn()


async def against_the_floor(stack: str) -> AsyncIterator[Figure]:
    async with open_deployment(stack) as few, open_deployment(stack) as many:
        await few.seed(made_up_prompt(1, answers=50, ideas=25))
        await many.seed(made_up_prompt(1, answers=1000, ideas=200))
        small, large, bare = ComparedServer(few), ComparedServer(many), many.serve_floor()
        plain_calls = [Call("", call.body | {"plain": True}) for call in FLOOR_CALLS]
        idle_calls = [Call.of("", "mutation { signOut { signedOut } }")] * len(FLOOR_CALLS)
        large.baselines = {
            "floor": (bare, FLOOR_CALLS),
            "plain floor": (bare, plain_calls),
            "graphql": (large.server, idle_calls),
        }
        await compare(small, large)
        idle = await idle_cpu(large.server) * large["seconds"]
    guess, floor = large["guess"], large["floor"]
    yield Figure("submitGuess CPU", guess, "the floor", floor, 2)
    yield Figure(_LESS_IDLE, guess - idle, "the floor", floor, None)
    yield Figure(
        "the reference client's guess, ten guesses in", large["client"], "the floor", floor, 3
    )
    yield Figure(
        "  submitGuess CPU", guess, "a floor without prebuilt SQL", large["plain floor"], None
    )
    yield Figure(
        "  of which a mutation that does nothing", large["graphql"], "the floor", floor, None
    )
    if large.worker:
        yield Figure("  the worker's CPU for each guess", large["worker"], "the floor", floor, None)
    yield Figure("submitGuess at 1,000 answers", guess, "at 50", small["guess"], 1.3)
    yield Figure("startRound at 1,000 answers", large["start"], "at 50", small["start"], 1.3)


async def at_ten_times_the_data(stack: str) -> AsyncIterator[Figure]:
    async def fill(deployment: Deployment, scale: int) -> None:
        others = (made_up_prompt(n, answers=5, ideas=5) for n in range(2, 300 * scale + 1))
        await deployment.seed(made_up_prompt(1, answers=1000, ideas=200), *others)
        rules_id = deployment.game.rule_sets.current_id
        await deployment.game.db.write(add_history, 10_000 * scale, 300 * scale, rules_id)

    async with open_deployment(stack) as young, open_deployment(stack) as old:
        await asyncio.gather(fill(young, 1), fill(old, 10))
        small, large = ComparedServer(young), ComparedServer(old)
        for each in small, large:
            readers = await each.deployment.seat(30)  # one alone would run out of budget
            for seat in readers:
                await each.deployment.game.db.write(
                    award, "vault", seat.player_id, 10_000, system_clock()
                )
            calls = [Call.of(seat.token, RANKS) for seat in readers] * 10
            each.baselines = {"ranks": (each.server, calls)}
        await compare(small, large)
    yield Figure(
        "submitGuess at ten times the data", large["guess"], "a tenth", small["guess"], 1.2
    )
    yield Figure("startRound at ten times the data", large["start"], "a tenth", small["start"], 1.2)
    yield Figure(
        "a leaderboard at ten times the data", large["ranks"], "a tenth", small["ranks"], 1.2
    )


async def with_a_cold_matrix(stack: str) -> AsyncIterator[Figure]:
    """Eight matrices of 6.6 MB take turns in a cache that holds two."""
    async with open_deployment(stack) as deployment:
        await deployment.seed(*(made_up_prompt(n, answers=1000, ideas=200) for n in range(8)))
        server = deployment.serve(snapshot_cache_mb=16)
        memory = psutil.Process(server.process.pid).memory_info

        async def cycle() -> Run:
            seats = [(await deployment.seat(1, prompt_id))[0] for prompt_id in range(1, 9)]
            return await drive(server, guess_calls(seats), clients=1)

        await cycle()
        settled = memory().rss / 2**20
        cold = await cycle()
        warm = await drive(server, guess_calls(await deployment.seat(30, 1)), clients=1)
        afterwards = memory().rss / 2**20
    yield Figure(
        "a guess on a cold matrix", median(cold.latencies), "a warm one", median(warm.latencies), 20
    )
    yield Figure(
        "  memory after 80 more cold loads", afterwards, "before them", settled, None, "MB"
    )


async def with_the_local_model(stack: str) -> AsyncIterator[Figure]:
    unseen = (f"{WORDS[n % 10]} {WORDS[-1 - (n + n // 1000) % 1000]}" for n in range(9000))
    model = SentenceModel(None)

    def model_cpu(calls: list[Call]) -> float:
        began = time.thread_time()
        for call in calls:
            model.embed([call.body["variables"]["text"]])
        return 1000 * (time.thread_time() - began) / len(calls)

    async with open_deployment(stack, embeddings="local") as deployment:
        await deployment.seed(made_up_prompt(1, answers=1000, ideas=200))
        server, bare = deployment.serve(), deployment.serve_floor()

        async def unseen_calls(players: int) -> list[Call]:
            seats = await deployment.seat(players, 1)
            return [call for seat in seats for call in guess_calls([seat], [*islice(unseen, 10)])]

        async def cached_calls() -> list[Call]:
            return guess_calls(await deployment.seat(60, 1))

        turns = []
        for _ in range(TURNS + 1):
            calls = await unseen_calls(30)
            floor = await drive(bare, FLOOR_CALLS[:500], clients=1)
            run = await drive(server, calls, clients=1)
            turns.append((run.cpu, run.per_second, model_cpu(calls), floor.cpu))
        idle = await idle_cpu(server)
        quiet = await drive(server, await cached_calls(), clients=1)
        cached, noise = await cached_calls(), await unseen_calls(300)
        background = asyncio.create_task(drive(server, noise, clients=1))
        beside = await drive(server, cached, clients=1)
        background.cancel()
        with suppress(asyncio.CancelledError):
            await background
    new, per_second, alone, floor_cpu = map(median, zip(*turns[1:], strict=True))
    allowance = alone + 2 * floor_cpu
    yield Figure(
        "CPU for a guess new to the local model", new, "the model + 2 floors", allowance, 1
    )
    yield Figure(_LESS_IDLE, new - idle / per_second, "the model + 2 floors", allowance, None)
    yield Figure("  of which the model", alone, "the floor", floor_cpu, None)
    yield Figure(
        "  a cached guess beside a stream of those",
        median(beside.latencies),
        "alone",
        median(quiet.latencies),
        None,
    )
