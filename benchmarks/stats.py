"""What the operator's stats cost to read, and to count, as the rounds pile up."""

import os
import time
from collections.abc import AsyncIterator
from statistics import median

import sqlalchemy as sa

from adapters.transaction import Transaction
from benchmarks.deployment import Deployment, made_up_prompt, open_deployment
from benchmarks.figures import Figure
from benchmarks.history import ROUNDS_A_PLAYER, add_history
from domain.operating.operator import COMMAND_LINE
from domain.operating.stats.reading import read_stats
from domain.operating.stats.tallying import ENTRY_WAITS, ROUND_WAITS, tally_coins, tally_rounds

ROUNDS = int(os.environ.get("STATS_ROUNDS", "100000"))
PROMPTS = 20
READS = 200


def _any(tx: Transaction, waits: sa.ColumnElement[bool]) -> bool:
    return bool(tx.run(sa.select(sa.exists().where(waits))).scalar())


async def _fill(deployment: Deployment, rounds: int) -> float:
    """Returns the median time of a batch of rounds, as the job counts them."""
    db, rules_id = deployment.game.db, deployment.game.rule_sets.current_id
    await deployment.seed(*(made_up_prompt(n, answers=5, ideas=5) for n in range(PROMPTS)))
    await db.write(add_history, rounds // ROUNDS_A_PLAYER, PROMPTS, rules_id, is_tallied=False)
    times = []
    for tally, waits in (tally_rounds, ROUND_WAITS), (tally_coins, ENTRY_WAITS):
        while await db.read(_any, waits):
            began = time.perf_counter()
            await db.write(tally)
            if tally is tally_rounds:
                times.append(1000 * (time.perf_counter() - began))
    return median(times)


async def at_two_sizes(stack: str) -> AsyncIterator[Figure]:
    async with open_deployment(stack) as young, open_deployment(stack) as old:
        small_batch, large_batch = await _fill(young, ROUNDS // 10), await _fill(old, ROUNDS)
        small: list[float] = []
        large: list[float] = []
        for _ in range(READS):  # in turns, so that drift hits both alike
            for deployment, times in (young, small), (old, large):
                began = time.perf_counter()
                await read_stats(deployment.runtime.operator(COMMAND_LINE), 30, 20)
                times.append(1000 * (time.perf_counter() - began))
    yield Figure(f"stats at {ROUNDS:,} rounds", median(large), "a tenth", median(small), 1.2)
    yield Figure("  counting a batch of rounds", large_batch, "a tenth", small_batch, None)
