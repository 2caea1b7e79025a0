import resource
import shutil

import httpx2
import psutil
import pytest

from adapters.errors import UnavailableError
from tests.support.client import Client, code, verdict
from tests.support.corpus import forget_rows, write_csv
from tests.support.live import eventually
from tests.support.machine import need
from tests.support.processes import Server, thinklink
from tests.support.servers import Postgres, find_postgres, limit_files
from tests.support.world import open_world


async def test_a_full_disk_is_retryable_and_needs_no_restart(sqlite_environment, tmp_path):
    need(hasattr(resource, "prlimit"), "Linux's limits on another process")
    thinklink(sqlite_environment, "seed", write_csv(tmp_path / "seeds.csv", forget_rows()))
    with Server(sqlite_environment, tmp_path) as server:
        async with httpx2.AsyncClient(base_url=server.ready().url) as http:
            player, process = Client(http), psutil.Process(server.process.pid)
            await player.as_guest()
            await player.start()
            room = process.rlimit(resource.RLIMIT_FSIZE)
            process.rlimit(resource.RLIMIT_FSIZE, (1, room[1]))  # no file can be written to
            [error] = (await player.guess("keys", idempotencyKey="k"))["userErrors"]
            assert (error["code"], error["retryAfterMs"]) == ("SERVICE_UNAVAILABLE", 1000)
            process.rlimit(resource.RLIMIT_FSIZE, room)
            assert verdict(await player.guess("keys", idempotencyKey="k")) == "HIT"
            await player.quit()
            assert await player.coins() == (938, 0)


async def test_a_lost_database_is_retryable_and_needs_no_restart(
    sqlite_environment, clock, tmp_path
):
    with Postgres(need(find_postgres(), "PostgreSQL with pgvector")) as postgres:
        environment = sqlite_environment | {"THINKLINK_DATABASE_URL": postgres.new_database()}
        async with open_world(environment, clock, tmp_path) as world:
            await world.seed(forget_rows())
            player = await world.player_in_a_round()
            postgres.stop()
            assert await player.play("keys") == ["SERVICE_UNAVAILABLE"]
            [error] = (await player.send("{ viewer { wallet } }"))["errors"]
            assert error["extensions"] == {"code": "SERVICE_UNAVAILABLE", "retryAfterMs": 1000}
            assert (await world.http.get("/readyz")).status_code == 503
            postgres.start()

            async def accepted():
                return not code(await player.guess("keys", idempotencyKey="k"))

            await eventually(accepted)
            assert (await player.round())["coverage"] == 0.25


async def test_a_quota_on_postgresql_is_retryable(sqlite_environment, clock, tmp_path):
    need(shutil.which("prlimit"), "Linux's limits on another process")
    with Postgres(need(find_postgres(), "PostgreSQL with pgvector")) as postgres:
        environment = sqlite_environment | {"THINKLINK_DATABASE_URL": postgres.new_database()}
        async with open_world(environment, clock, tmp_path) as world:
            await world.seed(forget_rows())
            player = await world.player_in_a_round()
            await player.play("keys")
            sessions = await world.sql("SELECT pid FROM pg_stat_activity WHERE datname IS NOT NULL")
            limit_files([pid for (pid,) in sessions], 1, postgres.user)
            with pytest.raises(UnavailableError, match="could not extend file"):
                await world.sql("CREATE TABLE filler AS SELECT generate_series(1, 1000)")
            assert await player.play("phone") == ["SERVICE_UNAVAILABLE"]  # at the commit


@pytest.mark.parametrize("environment", ["postgresql"], indirect=True)
async def test_a_read_only_database_is_retryable(player, world, environment):
    name = environment["THINKLINK_DATABASE_URL"].rsplit("/")[-1]
    await world.sql(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    world.db.engine.dispose()
    assert await player.play("keys") == ["SERVICE_UNAVAILABLE"]
