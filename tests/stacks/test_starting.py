from contextlib import ExitStack
from functools import partial

import psutil

from adapters.clock import system_clock
from domain.outages import Heartbeat
from tests.support.corpus import forget_rows, write_csv
from tests.support.live import eventually
from tests.support.machine import need
from tests.support.processes import MAIN, Process, Server, thinklink
from tests.support.servers import wait_until
from tests.support.sync import Party
from tests.support.world import open_world


def says(process, words):
    wait_until(lambda: words in process.log.read_text())


def test_processes_wait_for_the_database_and_redis(postgres, postgres_template, redis, tmp_path):
    url = postgres.new_database(postgres_template)
    environment = {"THINKLINK_DATABASE_URL": url, "THINKLINK_REDIS_URL": redis.url}
    thinklink(environment, "seed", write_csv(tmp_path / "seeds.csv", forget_rows()))
    with ExitStack() as stack:
        redis.stop()
        postgres.stop()
        try:
            server, stopped = (stack.enter_context(Server(environment, tmp_path)) for _ in "12")
            worker = stack.enter_context(Process(environment, tmp_path, "worker"))
            for process in server, stopped, worker:
                says(process, "Waiting for the database")
            stopped.process.terminate()
            assert stopped.process.wait(30) == 0
        finally:
            postgres.start()
        says(server.ready(), "Redis is out of reach")
        says(worker, "waiting for Redis")
        redis.start()
        wait_until(lambda: redis.client.keys("*health-check"))
    assert not any("Traceback" in each.log.read_text() for each in (server, stopped, worker))


def test_a_database_that_does_not_exist_is_not_waited_for(postgres):
    refused = thinklink({"THINKLINK_DATABASE_URL": postgres.url("misspelt")}, "serve")
    assert (refused.returncode, '"misspelt" does not exist' in refused.stderr) == (1, True)


async def test_a_worker_loads_the_model_only_for_a_job_that_needs_it(
    sqlite_environment, redis, tmp_path
):
    need(hasattr(psutil.Process, "memory_maps"), "a list of another process's libraries")
    environment = sqlite_environment | {"THINKLINK_REDIS_URL": redis.url}
    async with open_world(environment, system_clock, tmp_path) as world:  # which runs no jobs
        with Process(environment, tmp_path, "worker", program=MAIN) as worker:

            def has_model():
                libraries = psutil.Process(worker.process.pid).memory_maps()
                return any("onnxruntime" in each.path for each in libraries)

            async def bot_has_answered(level):
                await Heartbeat(world.db, []).beat()
                return (await party.look())["level"] > level

            says(worker, "has started")
            assert not has_model()
            party = await Party.gather([await world.guest()], start=False)
            await party.act(0, "addSyncBot")
            await party.act(0, "startSyncRoom")
            for level in range(2):  # its first word is drawn, and its second is thought about
                await party.say(0, level, f"mine {level}")
                await eventually(partial(bot_has_answered, level), seconds=40)
            assert has_model()
