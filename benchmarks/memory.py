"""Each process's memory after an hour of every game at once, against after ten minutes.

python -m benchmarks.memory [--minutes N] [--stack NAME]
"""

import argparse
import asyncio
from random import Random

import psutil

from benchmarks.deployment import STACKS, available_stacks, open_deployment
from benchmarks.faults.crowd import open_crowd, prepare

_BASELINE_MINUTE = 10
_THINKING_SECONDS = 1


async def measure(stack: str, minutes: int) -> None:
    async with open_deployment(stack, embeddings="local") as deployment:
        await prepare(deployment)
        server, worker = deployment.serve(), deployment.work()
        named = {"server": server} | ({"worker": worker} if worker else {})
        processes = {name: psutil.Process(each.process.pid) for name, each in named.items()}
        sizes: dict[str, list[float]] = {name: [] for name in processes}  # in MB, each minute
        async with (
            open_crowd(deployment, [server], _THINKING_SECONDS, Random(0)) as crowd,
            crowd.playing(),
        ):
            record = crowd.venue.record
            for minute in range(1, minutes + 1):
                await asyncio.sleep(60)
                for name, process in processes.items():
                    sizes[name].append(process.memory_info().rss / 2**20)
                held = ", ".join(f"{name} {each[-1]:.1f} MB" for name, each in sizes.items())
                print(f"{stack}, minute {minute}: {record.moves.total():,} moves, {held}")
    for name, each in sizes.items():
        early, late = each[_BASELINE_MINUTE - 1], each[-1]
        print(f"{stack}, {name}: {late / early:.2f} times ({early:.0f} MB, then {late:.0f} MB)")
    if record.problems:
        raise SystemExit("\n".join(record.problems))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=int, default=60)
    parser.add_argument("--stack", choices=STACKS)
    options = parser.parse_args()
    if options.minutes < _BASELINE_MINUTE:
        parser.error(f"The baseline is taken after {_BASELINE_MINUTE} minutes.")
    for stack in [options.stack] if options.stack else available_stacks():
        asyncio.run(measure(stack, options.minutes))


if __name__ == "__main__":
    main()
