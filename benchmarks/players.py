"""What a page of players costs with their statistics, as their rounds pile up."""

from collections.abc import AsyncIterator
from statistics import median
from typing import Any

from benchmarks.deployment import Deployment, made_up_prompt, open_deployment
from benchmarks.figures import Figure
from benchmarks.history import ROUNDS_A_PLAYER, add_history
from benchmarks.light_client import Call, drive

PLAYERS = 50
READS = 150
PAGE = f"""{{ players(search: "", first: {PLAYERS}) {{ nodes {{ username statistics {{
  roundsPlayed averageCoverage bestPayout challengesWon challengesLost challengesTied }} }} }} }}"""


async def _serve(deployment: Deployment, rounds_each: int) -> tuple[Any, Call]:
    game = deployment.game
    await deployment.seed(made_up_prompt(1, answers=5, ideas=5))
    await game.db.write(add_history, PLAYERS, 1, game.rule_sets.current_id, rounds_each=rounds_each)
    [reader] = await deployment.seat(1)
    server, call = deployment.serve(rate_limits="off"), Call.of(reader.token, PAGE)
    [reply] = (await drive(server, [call], clients=1)).replies
    played = [each["statistics"]["roundsPlayed"] for each in reply["players"]["nodes"]]
    assert played == [rounds_each] * PLAYERS
    return server, call


async def with_statistics(stack: str) -> AsyncIterator[Figure]:
    """By the clock, so that the database's own time counts."""
    async with open_deployment(stack) as young, open_deployment(stack) as old:
        sites = [await _serve(young, ROUNDS_A_PLAYER), await _serve(old, 100 * ROUNDS_A_PLAYER)]
        turns = [
            [(await drive(server, [call], clients=1)).latencies[0] for server, call in sites]
            for _ in range(READS)
        ]
    small, large = map(median, zip(*turns, strict=True))
    yield Figure("a page of statistics at 100 times the rounds", large, "at 10 each", small, 1.2)
