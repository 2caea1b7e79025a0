"""An operator's backend that sells coins and takes them back, and the daily top-up."""

import asyncio
from collections.abc import Iterator
from uuid import uuid4

from adapters.transaction import Transaction
from benchmarks.faults.players import Venue
from benchmarks.faults.record import Move
from domain.wallet.ledger import STARTING_COINS, TOP_UP_TO, entries
from domain.wallet.tables import Movement
from domain.webhooks.events import api_id

_MUTATIONS = {Movement.GRANT: "grantCoins", Movement.DEDUCTION: "takeCoins"}


async def move_coins(venue: Venue) -> None:
    player, wallet = await venue.guest(), STARTING_COINS

    async def order(movement: Movement, change: int) -> None:
        nonlocal wallet
        await asyncio.sleep(venue.thinking_seconds)
        query = f"""mutation($player: String!, $coins: Int!, $key: String) {{
            {_MUTATIONS[movement]}(
                player: $player, coins: $coins, reason: "An order", idempotencyKey: $key
            ) {{ wallet }} }}"""
        moved = await venue.operate(query, player=player.id, coins=abs(change), key=str(uuid4()))
        venue.record.acknowledge("coins", player.id, movement, change)
        if moved["wallet"] != wallet + change:
            venue.record.problems.append(f"{player.id}: {wallet} and {change} made {moved}")
        wallet = moved["wallet"]

    for _ in range(venue.dice.randrange(1, 5)):
        await order(Movement.GRANT, venue.dice.randrange(1, 500))
    await order(Movement.DEDUCTION, venue.dice.randrange(TOP_UP_TO) - wallet)
    if added := (await player.move("claimDailyTopUp", "coinsAdded"))["coinsAdded"]:
        venue.record.acknowledge("coins", player.id, Movement.TOP_UP, added)


def stored_moves(tx: Transaction) -> Iterator[Move]:
    asked_for = entries.c.movement.in_([*_MUTATIONS, Movement.TOP_UP])
    for row in tx.run(entries.select().where(asked_for)):
        yield "coins", api_id("player", row.player_id), row.movement, row.wallet_change
