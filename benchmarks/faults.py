"""Plays rounds and challenges while things break, and then checks that nothing was lost.

python -m benchmarks.faults [--faults N] [--seed N] [--stack NAME]
"""

import argparse
import asyncio
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import count
from random import Random
from typing import Any

import httpx2
import sqlalchemy as sa

from benchmarks.deployment import (
    STACKS,
    WORDS,
    Deployment,
    SeatedPlayer,
    available_stacks,
    made_up_prompt,
    open_deployment,
)
from benchmarks.light_client import Json
from domain.audit import audit
from domain.thinklink.challenges.store import IS_UNFINISHED
from domain.thinklink.rounds.store import guesses, rounds
from workers.runtime import open_database

PAIRS = 6
_RETRYABLE = {"SERVICE_UNAVAILABLE", "PROVIDER_UNAVAILABLE"}
_SETTINGS = {
    "THINKLINK_RATE_LIMITS": "off",
    "THINKLINK_PROVIDER_SECONDS": "0.4",
    "THINKLINK_FRESH_DAYS": "0",
    "THINKLINK_ENTRY_COST": "1",
    "THINKLINK_IDLE_SECONDS": "6",
    "THINKLINK_CHALLENGE_SECONDS": "3",
    "THINKLINK_PENDING_SECONDS": "3",
}
_ROUND = "round { id result { grossPayout } }"
_MOVES = {
    "startRound": ("StartRoundInput", _ROUND),
    "submitGuess": ("SubmitGuessInput!", f"guess {{ text outcome }} {_ROUND}"),
    "quitRound": ("QuitRoundInput!", _ROUND),
    "createChallenge": ("CreateChallengeInput!", "challenge { id }"),
    "acceptChallenge": ("ChallengeInput!", "challenge { status }"),
}


@dataclass
class Record:
    """What the servers have told the players, and so must be true afterwards."""

    solo_rounds: set[str] = field(default_factory=set)
    guesses: Counter[tuple[str, str, str]] = field(default_factory=Counter)
    payouts: dict[str, int] = field(default_factory=dict)
    retries: int = 0
    faults: Counter[str] = field(default_factory=Counter)
    problems: list[str] = field(default_factory=list)


class SimulatedPlayers:
    def __init__(self, http: httpx2.AsyncClient, servers: list[Any], dice: Random) -> None:
        self.record = Record()
        self.is_playing = True
        self._http, self._servers, self._dice, self._keys = http, servers, dice, count()

    async def keep_playing(self, pair: tuple[SeatedPlayer, SeatedPlayer]) -> None:
        while self.is_playing:
            if self._dice.random() < 0.5:
                await self._challenge(*pair)
            await asyncio.gather(*map(self._play, pair))

    async def _challenge(self, first: SeatedPlayer, second: SeatedPlayer) -> None:
        opponent = f"player_{second.player_id.hex}"
        offered = await self._move(first, "createChallenge", opponentId=opponent, keyed=True)
        if offered["challenge"]:
            await self._move(second, "acceptChallenge", challengeId=offered["challenge"]["id"])

    async def _play(self, seat: SeatedPlayer) -> None:
        dice = self._dice
        round_ = (await self._send(seat, "{ viewer { activeRound { id } } }"))["activeRound"]
        if round_ is None:
            round_ = (await self._move(seat, "startRound", keyed=True))["round"]
            self.record.solo_rounds.add(round_["id"])
        for _ in range(dice.randrange(8)):
            text = f"{dice.choice(WORDS[:30])} {dice.choice(WORDS[200:600])}"
            played = await self._move(
                seat, "submitGuess", roundId=round_["id"], text=text, keyed=True
            )
            if guess := played["guess"]:
                self.record.guesses[round_["id"], guess["text"], guess["outcome"]] += 1
        if dice.random() < 0.9:
            await self._move(seat, "quitRound", roundId=round_["id"])
        else:
            await asyncio.sleep(4)  # walks away: a challenge then ends at its deadline

    async def _move(
        self, seat: SeatedPlayer, name: str, *, keyed: bool = False, **fields: str
    ) -> Json:
        input_type, selection = _MOVES[name]
        fields_wanted = f"{selection} userErrors {{ code }}"
        query = f"mutation($in: {input_type}) {{ {name}(input: $in) {{ {fields_wanted} }} }}"
        key = {"idempotencyKey": str(next(self._keys))} if keyed else {}
        payload = await self._send(seat, query, {"in": fields | key})
        if (round_ := payload.get("round")) and round_["result"]:
            gross = round_["result"]["grossPayout"]
            if self.record.payouts.setdefault(round_["id"], gross) != gross:
                self.record.problems.append(f"{round_['id']} was told two payouts")
        return payload

    async def _send(self, seat: SeatedPlayer, query: str, variables: Json | None = None) -> Json:
        """Resends, to any server, until it gets an answer that is not "try again"."""
        body = {"query": query, "variables": variables}
        headers = {"Authorization": f"Bearer {seat.token}"}
        while True:
            try:
                url = f"{self._dice.choice(self._servers).url}/graphql"
                reply = (await self._http.post(url, json=body, headers=headers)).json()
                codes = {error["extensions"]["code"] for error in reply.get("errors", ())}
                if codes - _RETRYABLE:
                    raise RuntimeError(reply)
                if not codes:
                    payload: Json = next(iter(reply["data"].values()))
                    if _RETRYABLE.isdisjoint(
                        each["code"] for each in payload.get("userErrors", ())
                    ):
                        return payload
            except httpx2.TransportError:
                pass
            self.record.retries += 1
            await asyncio.sleep(0.1)


def _faults(
    deployment: Deployment, servers: list[Any], worker: Any, dice: Random
) -> dict[str, Callable[[], None]]:
    def kill(process: Any) -> None:
        process.kill()
        process.start()

    def restart(service: Any) -> None:
        # A server that is still starting exits if its database is down, by design.
        for server in servers:
            server.ready()
        service.stop()
        service.start()

    def stall() -> None:
        deployment.openai.faults = {"embeddings": "stall"}
        deployment.openai.resume.wait(0.8)
        deployment.openai.faults = {}

    faults = {"server killed": lambda: kill(dice.choice(servers)), "provider stalled": stall}
    if worker:
        faults |= {
            "worker killed": lambda: kill(worker),
            "PostgreSQL crashed": lambda: restart(deployment.postgres),
            "Redis emptied": lambda: restart(deployment.redis),
        }
    return faults


async def run(stack: str, faults: int, seed: int) -> Record:
    dice = Random(seed)
    async with open_deployment(stack) as deployment, httpx2.AsyncClient(timeout=30) as http:
        deployment.environment |= _SETTINGS
        deployment.program = None
        await deployment.seed(*(made_up_prompt(n, answers=50, ideas=20) for n in range(3)))
        seats = await deployment.seat(2 * PAIRS)
        servers, worker = (
            [deployment.serve() for _ in range(2 if deployment.redis else 1)],
            deployment.work(),
        )
        crowd, kinds = (
            SimulatedPlayers(http, servers, Random(seed)),
            _faults(deployment, servers, worker, dice),
        )
        record = crowd.record
        order = [name for _ in range(faults) for name in dice.sample(list(kinds), len(kinds))]
        async with asyncio.TaskGroup() as players:
            for pair in zip(seats[::2], seats[1::2], strict=True):
                players.create_task(crowd.keep_playing(pair))
            for name in order[:faults]:
                # Each fault falls on live play, which must therefore have survived the last.
                enough = record.guesses.total() + dice.randrange(10, 40)
                async with asyncio.timeout(90):
                    while record.guesses.total() < enough:
                        await asyncio.sleep(0.01)
                await asyncio.to_thread(kinds[name])
                record.faults[name] += 1
            crowd.is_playing = False
        for server in servers:
            await asyncio.to_thread(server.ready)
        await _check(deployment, record)
        logs = "".join(each.log.read_text() for each in filter(None, [*servers, worker]))
        record.problems += [line for line in logs.splitlines() if "A job failed" in line]
    return record


async def _check(deployment: Deployment, record: Record) -> None:
    """With no help from a read through the API, which would end overdue rounds by itself."""
    async with open_database(deployment.game.settings) as db:

        async def rows(statement: sa.Executable) -> Sequence[Any]:
            return await db.read(lambda tx: tx.run(statement).all())

        unsettled = sa.select(
            sa.exists().where(rounds.c.snapshot_id.is_not(None)) | sa.exists().where(IS_UNFINISHED)
        )
        for _ in range(120):
            if not (await rows(unsettled))[0][0]:
                break
            await asyncio.sleep(0.5)
        else:
            record.problems.append("a round or challenge is stuck")
        stored = Counter(
            (f"round_{row.round_id.hex}", row.text, row.outcome.name)
            for row in await rows(guesses.select())
        )
        played = {f"round_{row.round_id.hex}": row for row in await rows(rounds.select())}
        record.problems += (await db.read(audit)).faults
    record.problems += [f"lost {guess}" for guess in record.guesses - stored]
    record.problems += [f"never acknowledged {guess}" for guess in stored - record.guesses]
    solo = {round_id for round_id, row in played.items() if row.challenge_id is None}
    record.problems += [
        f"{each} was lost, or charged unasked" for each in solo ^ record.solo_rounds
    ]
    record.problems += [
        f"{round_id} was not paid what its player was told"
        for round_id, gross in record.payouts.items()
        if played[round_id].gross_payout != gross
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faults", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--stack", choices=STACKS)
    options = parser.parse_args()
    for stack in [options.stack] if options.stack else available_stacks():
        record = asyncio.run(run(stack, options.faults, options.seed))
        print(f"{stack}: {dict(record.faults)}")
        print(
            f"  {record.guesses.total():,} guesses, {len(record.payouts):,} payouts told, "
            f"{record.retries:,} retries, {len(record.problems)} problems"
        )
        if record.problems:
            raise SystemExit("\n".join(record.problems))


if __name__ == "__main__":
    main()
