"""`pack list` and `pack set`."""

import os
from dataclasses import asdict

from rich.table import Table
from rich.text import Text

from adapters.settings import Settings, from_environment
from domain.operating import packs
from domain.operating.operator import COMMAND_LINE, Author
from terminal.console import out, print_json
from workers.runtime import open_database


async def list_packs(*, as_json: bool) -> None:
    async with open_database(from_environment(Settings, os.environ)) as db:
        found = await db.read(packs.list_packs)
    if as_json:
        print_json(list(map(asdict, found)))
    else:
        _print_packs(found)


async def change_pack(name: str, change: packs.PackChange, reason: str) -> None:
    async with open_database(from_environment(Settings, os.environ)) as db:
        changed = await db.write(packs.change_pack, Author(COMMAND_LINE, reason), name, change)
    _print_packs([changed])


def _print_packs(found: list[packs.PackSummary]) -> None:
    table = Table("pack", "state", "prompts", "dealt", "link", box=None)
    for each in found:
        state = "public" if each.public else "private", "frozen" if each.frozen else "learning"
        counts = str(each.prompts), str(each.dealt)
        table.add_row(Text(each.name), ", ".join(state), *counts, f"/#/pack/{each.code}")
    out.print(table)
