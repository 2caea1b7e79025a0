"""`keys …` and `log`, and the way in for every other operator's command."""

import json
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from adapters.settings import Settings, from_environment
from domain.operating import keys
from domain.operating.operator import COMMAND_LINE, Author, Operator, list_changes
from terminal.console import counted, err, out, print_json
from workers.runtime import open_database, open_runtime


@asynccontextmanager
async def operating(reason: str = "", *, any_model: bool = False) -> AsyncIterator[Operator]:
    async with open_runtime(os.environ, any_model=any_model) as runtime:
        operator = runtime.operator(COMMAND_LINE)
        yield operator.because(reason) if reason else operator


async def create_key(name: str, reason: str, *, is_read_only: bool) -> None:
    async with open_database(from_environment(Settings, os.environ)) as db:
        author = Author(COMMAND_LINE, reason)
        out.print(await db.write(keys.create_key, author, name, is_read_only=is_read_only))
    err.print("Keep this key: it cannot be shown again. The console is at /operator.")


async def revoke_key(name: str, reason: str) -> None:
    async with open_database(from_environment(Settings, os.environ)) as db:
        await db.write(keys.revoke_key, Author(COMMAND_LINE, reason), name)
    out.print(f"The key {name!r} no longer works.")


async def list_keys(*, as_json: bool) -> None:
    async with open_database(from_environment(Settings, os.environ)) as db:
        found = await db.read(keys.list_keys)
    if as_json:
        print_json([key.model_dump(exclude={"digest"}) for key in found])
        return
    for key in found:
        state = (
            "revoked" if key.revoked_at else "read-only" if key.is_read_only else "read and write"
        )
        out.print(f"{key.created_at:%Y-%m-%d}  {key.name}: {state}")
    out.print(counted(len(found), "key"))


async def show_log(subject: str | None, limit: int, *, as_json: bool) -> None:
    async with open_database(from_environment(Settings, os.environ)) as db:
        changes = await db.read(list_changes, subject, None, limit)
    if as_json:
        print_json([change.model_dump() for change in changes])
        return
    for each in changes:
        details = json.dumps(each.details) if each.details else ""
        out.print(
            f"{each.created_at:%Y-%m-%d %H:%M}  {each.key_name}: "
            f"{each.action} {each.subject} {details}"
        )
        if each.reason:
            out.print(f"  {each.reason}", style="dim")
    out.print(counted(len(changes), "change"))
