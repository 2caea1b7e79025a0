from contextlib import ExitStack

from tests.support.corpus import forget_rows, write_csv
from tests.support.processes import Process, Server, thinklink
from tests.support.servers import wait_until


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
