"""Drives real servers over loopback, and prints each figure beside its baseline."""

import argparse
import asyncio
from pathlib import Path

from benchmarks import (
    busy_judge,
    guesses,
    importing,
    parties,
    payouts,
    players,
    processes,
    rooms,
    sockets,
    stats,
)
from benchmarks.deployment import STACKS, available_stacks
from benchmarks.figures import Figure, plot

PARTS = {
    "floor": guesses.against_the_floor,
    "scale": guesses.at_ten_times_the_data,
    "model": guesses.with_the_local_model,
    "cold": guesses.with_a_cold_matrix,
    "statistics": players.with_statistics,
    "payouts": payouts.on_one_leaderboard,
    "sockets": sockets.ten_thousand_sockets,
    "bars": sockets.from_guess_to_bar,
    "events": processes.events_held_elsewhere,
    "worker": processes.an_idle_worker,
    "rooms": rooms.with_many_rooms,
    "parties": parties.at_two_sizes,
    "stats": stats.at_two_sizes,
    "import": importing.a_thousand_prompts,
    "judge": busy_judge.beside_the_local_judge,
}


async def measure(stack: str, parts: list[str]) -> list[Figure]:
    print(stack, flush=True)
    figures = []
    for part in parts:
        async for figure in PARTS[part](stack):
            print(figure, flush=True)
            figures.append(figure)
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--stack", choices=STACKS)
    parser.add_argument("--plot", type=Path)
    options = parser.parse_args()
    stacks = [options.stack] if options.stack else available_stacks()
    results = {stack: asyncio.run(measure(stack, options.only)) for stack in stacks}
    if options.plot:
        plot(results, options.plot)


if __name__ == "__main__":
    main()
