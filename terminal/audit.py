"""`audit`."""

import os
from dataclasses import asdict

from adapters.settings import Settings, from_environment
from domain.audit import audit
from terminal.console import counted, err, out, print_json
from workers.runtime import open_database


async def run_audit(*, as_json: bool) -> bool:
    async with open_database(from_environment(Settings, os.environ)) as db:
        result = await db.read(audit)
    if not result.players:
        err.print(f"{db} has no players. Is it the right one?", style="yellow")
    if as_json:
        print_json(asdict(result))
        return not result.faults
    for fault in result.faults:
        out.print(fault, style="red")
    if result.overdue_rounds:
        overdue = counted(result.overdue_rounds, "round")
        out.print(f"Past their time, until a server or worker runs: {overdue}")
    checked = f"{counted(result.players, 'player')} and {counted(result.rounds, 'round')}"
    out.print(f"Checked {checked}: {counted(len(result.faults), 'fault')}.")
    return not result.faults
