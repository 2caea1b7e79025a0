"""Plays every game while things break, and then checks that nothing was lost.

python -m benchmarks.faults [--faults N] [--seed N] [--stack NAME]

SIGTERM ends a stack's faults early, and still makes its checks.
"""

import argparse
import asyncio
import signal

from benchmarks.deployment import STACKS, available_stacks
from benchmarks.faults.trial import open_trial

_REPORTED_EVERY = 10


async def run(stack: str, count: int, seed: int) -> list[str]:
    is_stopped = asyncio.Event()
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, is_stopped.set)
    async with open_trial(stack, seed) as trial:
        record, shown = trial.record, 0

        def progress() -> str:
            return (
                f"{stack}: {trial.injected.total():,} faults, {record.moves.total():,} moves, "
                f"{record.retries:,} retries"
            )

        def goes_on() -> bool:
            nonlocal shown
            for problem in record.problems[shown:]:
                print(problem, flush=True)
            shown = len(record.problems)
            if trial.injected.total() % _REPORTED_EVERY == 0:
                print(f"{progress()}, {shown} problems so far", flush=True)
            return not is_stopped.is_set()

        await trial.inject(count, goes_on)
        await trial.settle()
        problems = await trial.problems()
        events = len({message_id for message_id, _ in trial.crowd.receiver.accepted})
        print(f"{progress()}, {events:,} webhook events, {len(problems)} problems")
        print(f"  Faults: {dict(trial.injected)}\n  Moves: {dict(record.moves_by_game)}")
    return problems


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faults", type=int, default=500, help="on each stack")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--stack", choices=STACKS)
    options = parser.parse_args()
    for stack in [options.stack] if options.stack else available_stacks():
        if problems := asyncio.run(run(stack, options.faults, options.seed)):
            raise SystemExit("\n".join(problems))


if __name__ == "__main__":
    main()
