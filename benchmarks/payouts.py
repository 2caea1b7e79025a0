"""Whether payouts wait for each other when they all count on one leaderboard."""

import asyncio
import time
from collections.abc import AsyncIterator
from random import Random
from statistics import median
from uuid import UUID, uuid4

from adapters.transaction import Transaction
from benchmarks.deployment import Deployment, open_deployment
from benchmarks.figures import Figure
from domain.leaderboards.scores import award, count_moves
from domain.players.lookup import lock_players
from domain.wallet.ledger import move
from domain.wallet.tables import Movement

CONNECTIONS = 32
PAYOUTS_EACH = 10  # in a turn
TURNS = 7


def pay(tx: Transaction, player_id: UUID, board: str, coins: int) -> None:
    """A payout without its round, which would only add work that nobody waits for."""
    lock_players(tx, player_id)
    move(tx, player_id, Movement.PAYOUT, uuid4().hex, wallet=100, vault=coins)
    award(tx, board, player_id, coins, tx.now())


async def payouts_a_second(deployment: Deployment, boards: int) -> float:
    """Each is a player's first, which changes the most rows. The time includes the job's."""
    db, random = deployment.game.db, Random(0)
    seats = await deployment.seat(CONNECTIONS * PAYOUTS_EACH)

    async def connection(number: int) -> None:
        board = f"{number % boards} of {boards}"
        for seat in seats[number::CONNECTIONS]:
            await db.write(pay, seat.player_id, board, random.randint(1, 100))

    began = time.perf_counter()
    await asyncio.gather(*map(connection, range(CONNECTIONS)))
    while await db.write(count_moves):
        pass
    return len(seats) / (time.perf_counter() - began)


async def on_one_leaderboard(stack: str) -> AsyncIterator[Figure]:
    async with open_deployment(stack, connections=CONNECTIONS) as deployment:
        turns = [
            [await payouts_a_second(deployment, boards) for boards in (1, CONNECTIONS)]
            for _ in range(TURNS + 1)
        ]
    shared, apart = map(median, zip(*turns[1:], strict=True))  # the first opens the connections
    yield Figure(
        "payouts a second on one leaderboard", shared, "on 32", apart, None, "", at_least=0.8
    )
