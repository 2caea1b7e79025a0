import asyncio
import shutil
from contextlib import AsyncExitStack, aclosing

import pytest

from adapters.errors import OperatorError
from adapters.rate_limits import RedisCounters
from adapters.redis_client import connect
from adapters.redis_events import RedisEvents
from tests.support.live import eventually
from tests.support.machine import need
from tests.support.servers import Redis, free_port
from workers.arq_worker import has_worker, work
from workers.loops import running
from workers.runtime import open_runtime


async def is_woken(watch):
    async with asyncio.timeout(20):
        await watch.wait(60)
    return True


@pytest.fixture
async def two_processes(redis):
    async with AsyncExitStack() as stack:
        clients = [await stack.enter_async_context(aclosing(connect(redis.url, "a"))) for _ in "12"]
        yield [await stack.enter_async_context(aclosing(RedisEvents(each))) for each in clients]


async def test_a_process_hears_only_what_it_watches_and_misses_none_of_it(two_processes, redis):
    sender, listener = two_processes

    async def topics_are(*wanted):
        async def agree():
            channels = redis.client.pubsub_channels()
            return {each.decode().rpartition(":")[2] for each in channels} == set(wanted)

        await eventually(agree)

    with listener.watch("held") as held:
        assert await is_woken(held)  # for what was sent before Redis had the subscription
        with listener.watch("left") as left:
            assert await is_woken(left)
            await topics_are("held", "left")
        await topics_are("held")
        assert redis.client.pubsub_numpat() == 0
        sender.publish(["left", "held"])
        assert await is_woken(held)

        redis.client.client_kill_filter(_type="pubsub")
        assert await is_woken(held)  # it polls
        with listener.watch("meanwhile") as meanwhile:
            await topics_are("held", "meanwhile")
            assert await is_woken(held)
            assert await is_woken(meanwhile)
            sender.publish(["meanwhile"])
            assert await is_woken(meanwhile)


async def test_a_hint_that_could_not_be_sent_is_sent_later(two_processes, redis):
    sender, listener = two_processes

    async def has_given_up():
        return redis.client.info("commandstats")["cmdstat_publish"]["rejected_calls"] >= 2

    with listener.watch("held") as held:
        assert await is_woken(held)
        redis.client.publish("unwatched", "so that Redis has a count")
        redis.client.execute_command("ACL", "SETUSER", "default", "-publish")
        sender.publish(["held"])
        await eventually(has_given_up)
        redis.client.execute_command("ACL", "SETUSER", "default", "+publish")
        assert await is_woken(held)


async def test_a_deployment_and_its_copy_share_nothing(
    request, environment, redis, tmp_path, clock
):
    environment |= {"THINKLINK_REDIS_URL": redis.url, "THINKLINK_RATE_LIMITS": "on"}
    async with open_runtime(environment, clock):
        pass
    if url := environment.get("THINKLINK_DATABASE_URL"):
        postgres, pgbouncer = map(request.getfixturevalue, ("postgres", "pgbouncer"))
        variable = "THINKLINK_DATABASE_URL"
        same, copy = pgbouncer.in_front_of(url), postgres.new_database(url.rsplit("/")[-1])
    else:
        variable, same, copy = "THINKLINK_DATA_DIR", tmp_path / "link", tmp_path / "copy"
        same.symlink_to(environment[variable])
        shutil.copytree(same, copy)
    async with (
        open_runtime(environment, clock) as first,
        open_runtime(environment | {variable: str(same)}, clock) as second,
        open_runtime(environment | {variable: str(copy)}, clock) as other,
    ):
        assert first.redis.key("") == second.redis.key("") != other.redis.key("")

        async def has_swept():
            return redis.client.keys("arq:*")

        async with running(work(first, first.redis)):
            await eventually(lambda: has_worker(second.redis))
            assert not await has_worker(other.redis)
            await eventually(has_swept)
            with first.services.db.events.watch("bans") as watch:
                assert await is_woken(watch)
                names = [*redis.client.keys(), *redis.client.pubsub_channels()]
        assert all(first.redis.key("") in name.decode() for name in names), names


async def test_each_deployment_and_database_number_has_its_own_rate_limits(redis):
    counts, channels = [], set()
    for deployment, number in ("a", 0), ("a", 0), ("b", 0), ("a", 1):
        async with aclosing(connect(f"{redis.url[:-1]}{number}", deployment)) as client:
            counts.append(await RedisCounters(client).count("address", 1, 60))
            channels.add(client.key("events"))
    assert (counts, len(channels)) == ([1, 2, 1, 1], 3)


async def test_a_cluster_is_refused(sqlite_environment, tmp_path):
    async def check_refused(url):
        with pytest.raises(OperatorError, match="Redis Cluster"):
            async with open_runtime(sqlite_environment | {"THINKLINK_REDIS_URL": url}):
                pass

    options = "--cluster-enabled", "yes", "--cluster-port", str(free_port()), "--dir", tmp_path
    with Redis(need(shutil.which("redis-server"), "Redis"), *options) as cluster:
        await check_refused(cluster.url)  # while it is being set up
        await check_refused(cluster.url[:-1] + "1")
        cluster.client.execute_command("CLUSTER ADDSLOTSRANGE", 0, 16383)
        await check_refused(cluster.url)


@pytest.mark.parametrize(
    ("url", "named"),
    [
        ("redis://127.0.0.1?token=hunter2", "token"),
        ("redis://127.0.0.1?ssl=hunter2", "true or false"),
        ("redis://127.0.0.1?ssl_ca_certs=hunter2", "rediss://"),
        ("rediss://127.0.0.1?ssl_cert_reqs=hunter2", "required, optional or none"),
        ("redis://127.0.0.1?socket_timeout=hunter2", "a number"),
        ("127.0.0.1:6379,password=hunter2,ssl=True", "redis://host"),
    ],
)
def test_a_parameter_that_cannot_work_is_named_without_its_value(url, named):
    with pytest.raises(OperatorError, match=f"THINKLINK_REDIS_URL: .*{named}") as refused:
        connect(url, "a")
    assert "hunter2" not in str(refused.value)
