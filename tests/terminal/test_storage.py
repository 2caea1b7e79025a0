import asyncio
import shutil
import sqlite3
import sys
from contextlib import closing

import pytest

from adapters.settings import Settings, from_environment
from domain.every_table import every_table
from domain.moving import move
from tests.support.corpus import forget_rows
from tests.support.processes import Server, thinklink
from workers.runtime import open_database


@pytest.fixture
def environment(sqlite_environment):
    return sqlite_environment


@pytest.fixture
def moving(environment, postgres, postgres_template):
    return environment | {"THINKLINK_DATABASE_URL": postgres.new_database(postgres_template)}


async def command(environment, *arguments):
    return await asyncio.to_thread(thinklink, environment, *arguments)


async def test_a_backup_beside_a_writer_holds_what_was_committed(
    world, player, environment, start_world, tmp_path
):
    await player.play("keys")
    copy = tmp_path / "it's a copy.sqlite3"
    with closing(sqlite3.connect(world.db.url.database)) as writer:
        writer.execute("UPDATE balance SET wallet = 0")  # not committed, and holds the lock
        done = await command(environment, "backup", copy)
    assert done.returncode == 0, done.stderr
    assert copy.stat().st_mode & 0o777 == 0o600

    restored = await start_world(database_url=f"sqlite:///{shutil.copy(copy, tmp_path / 'b')}")
    back = restored.stranger(player.token)
    back.round_id = player.round_id
    assert await back.coins() == (900, 0)
    assert await back.play("keys", "phone") == await player.play("keys", "phone")


async def test_a_backup_destroys_nothing_and_migrates_nothing(world, environment, tmp_path):
    async def refusal(*arguments, **variables):
        done = await command(environment | variables, "backup", *arguments)
        assert done.returncode == 1
        return done.stderr

    older, live = tmp_path / "older", world.db.url.database
    older.write_text("last night's")
    assert "--overwrite" in await refusal(older)
    assert "database itself" in await refusal(f"{live}-wal", "--overwrite")
    assert "folder that exists" in await refusal(tmp_path / "no" / "copy")
    assert "no SQLite database" in await refusal("x", THINKLINK_DATA_DIR=str(tmp_path / "no"))
    broken = {"THINKLINK_DATABASE_URL": f"sqlite:///{shutil.copy(older, tmp_path / 'broken')}"}
    assert "not a database" in await refusal(older, "--overwrite", **broken)
    assert older.read_text() == "last night's"

    await world.sql("UPDATE alembic_version SET version_num = '0001'")
    assert (await command(environment, "backup", older, "--overwrite")).returncode == 0
    with closing(sqlite3.connect(older)) as copy:
        assert copy.execute("SELECT * FROM alembic_version").fetchall() == [("0001",)]


async def test_an_interrupted_move_is_run_again_and_play_goes_on(
    world, player, moving, start_world
):
    await player.play("keys")
    await world.sql("UPDATE sqlite_sequence SET seq = 900 WHERE name = 'tl_cluster'")

    def stop_near_the_end(copied, total):
        if copied == total:
            raise InterruptedError

    await command(moving, "pack", "list")  # a command adds the bots
    async with open_database(from_environment(Settings, moving)) as target:
        with pytest.raises(InterruptedError):
            await move(world.db, target, stop_near_the_end, replace=False)
    done = await command(moving, "move-to-postgresql")
    assert done.returncode == 0, done.stderr
    assert "Moved SQLite" in done.stdout
    assert done.stdout.endswith("1 round: 0 faults.\n")
    assert "Nothing was copied" in (await command(moving, "move-to-postgresql")).stdout

    moved = await start_world(moving)
    back = moved.stranger(player.token)
    back.round_id = player.round_id
    assert await back.play("phone") == await player.play("phone") == ["HIT"]
    assert (await back.quit())["round"]["result"] == (await player.quit())["round"]["result"]
    assert await back.coins() == await player.coins()
    await moved.seed(forget_rows(2))
    assert await moved.sql("SELECT min(cluster_id) FROM tl_cluster WHERE prompt_id = 2") == [(901,)]


async def test_a_move_erases_a_used_database_only_when_told(world, moving, start_world):
    used = await start_world(moving)
    await used.guest("Early")
    await world.guest("Ada")
    refused = await command(moving, "move-to-postgresql")
    assert (refused.returncode, "--replace" in refused.stderr) == (1, True)
    people = "SELECT username FROM player WHERE username NOT LIKE '%(bot)'"
    assert await used.sql(people) == [("Early",)]

    await world.sql("UPDATE balance SET wallet = wallet + 1")
    audited = await command(moving, "move-to-postgresql", "--replace")
    assert (audited.returncode, "but the ledger gives" in audited.stdout) == (1, True)
    assert await used.sql(people) == [("Ada",)]


async def test_nothing_moves_from_under_a_server(world, environment, moving, tmp_path):
    await world.sql("DELETE FROM heartbeat")  # the test's clock wrote it
    with Server(environment, tmp_path).ready():
        refused = await command(moving, "move-to-postgresql")
    assert (refused.returncode, "Stop it first" in refused.stderr) == (1, True)


def test_a_command_finds_every_table_with_no_server_loaded(environment):
    count = "from domain.every_table import every_table; print(len(every_table()))"
    found = thinklink(environment, "-c", count, program=[sys.executable])
    assert int(found.stdout) == len(every_table())
