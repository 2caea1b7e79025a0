import asyncio
import json
import shutil
import subprocess
from contextlib import ExitStack, aclosing

import httpx2
import psutil
import psycopg
import pytest

from adapters import redis_client
from tests.support.client import Client, code
from tests.support.corpus import forget_rows, write_csv
from tests.support.live import eventually, open_socket, over_sse
from tests.support.machine import need
from tests.support.processes import Server, thinklink
from tests.support.servers import Redis, free_port, wait_until
from tests.support.world import open_world


def test_several_workers_need_redis(sqlite_environment):
    for command in ("serve", "--workers", 2), ("worker",):
        refused = thinklink(sqlite_environment, *command)
        assert (refused.returncode, "needs THINKLINK_REDIS_URL" in refused.stderr) == (1, True)


async def check_that_a_dead_process_leaves_the_metrics(server):
    async def metrics():
        async with httpx2.AsyncClient() as http:
            return (await http.get(f"{server.url}/metrics")).text

    async def has_no_sockets():
        return "thinklink_sockets 0.0" in await metrics()

    async with httpx2.AsyncClient(base_url=server.url) as http:
        await (player := Client(http)).as_guest()
    async with open_socket(server.url, player) as socket:
        assert "thinklink_sockets 1.0" in await metrics()
        [holder] = [
            child
            for child in psutil.Process(server.process.pid).children()
            if socket.connection.local_address in [each.raddr for each in child.net_connections()]
        ]
        holder.kill()
        await socket.connection.wait_closed()
    await eventually(has_no_sockets, seconds=40)
    assert 'thinklink_mutation_seconds_count{name="signIn"} 11.0' in await metrics()


async def test_processes_that_start_together_seed_once_and_share_limits_and_metrics(
    postgres, pgbouncer, redis, tmp_path
):
    url = pgbouncer.in_front_of(postgres.new_database())
    environment = {"THINKLINK_DATABASE_URL": url, "THINKLINK_REDIS_URL": redis.url}
    with ExitStack() as stack:
        one = stack.enter_context(Server(environment, tmp_path))
        many = stack.enter_context(Server(environment, tmp_path, "--workers", 2))
        tries = []
        for server in [one.ready(), many.ready()] * 11:
            async with httpx2.AsyncClient(base_url=server.url) as http:
                tries.append(code(await Client(http).sign_in("Ada")))
                metrics = (await http.get("/metrics")).text
        assert "RATE_LIMITED" in tries
        assert sum(int(redis.client.get(key)) for key in redis.client.keys("*password:*")) == 22
        assert 'thinklink_mutation_seconds_count{name="signIn"} 11.0' in metrics
        logs = [each.log.read_text() for each in (one, many)]
        await check_that_a_dead_process_leaves_the_metrics(many)

    events = [json.loads(line)["event"] for log in logs for line in log.splitlines()]
    assert sum(event.startswith("Loading the bundled") for event in events) == 1
    with psycopg.connect(url) as connection:
        sizes = connection.execute("SELECT count(*) FROM tl_answer GROUP BY prompt_id").fetchall()
        assert all(40 <= size <= 90 for (size,) in sizes)


async def test_a_shutdown_finishes_the_requests_in_flight(sqlite_environment, openai, tmp_path):
    environment = sqlite_environment | openai.environment | {"THINKLINK_MODERATION": "openai"}
    thinklink(environment, "seed", write_csv(tmp_path / "seeds.csv", forget_rows()))
    with Server(environment, tmp_path) as server:
        async with httpx2.AsyncClient(base_url=server.ready().url) as http:
            player = Client(http)
            await player.as_guest()
            await player.start()
            openai.faults = {"moderations": "stall"}
            guess = asyncio.create_task(player.play("iphone"))
            await asyncio.to_thread(openai.stalling.wait)
            async with over_sse(
                server.url, player, "subscription { event: inbox { active { id } } }"
            ) as stream:
                await stream.next()
                server.process.terminate()
                assert (await stream.next())[0]["extensions"]["code"] == "SERVICE_UNAVAILABLE"
            await asyncio.to_thread(wait_until, lambda: not server.is_ready())
            openai.resume.set()
            assert await guess == ["HIT"]
    assert "Traceback" not in server.log.read_text()


async def test_the_documented_backup_restores_for_an_ordinary_user(postgres, clock, tmp_path):
    def new_database(owner):
        url = postgres.new_database()
        with psycopg.connect(url, autocommit=True) as superuser:
            superuser.execute(f"CREATE ROLE {owner} LOGIN")
            superuser.execute(f"ALTER DATABASE {url.rsplit('/')[-1]} OWNER TO {owner}")
            superuser.execute("CREATE EXTENSION vector")
        return url.replace("postgres@", f"{owner}@")

    live, spare, dump = new_database("live"), new_database("spare"), tmp_path / "copy.dump"
    async with open_world({"THINKLINK_DATABASE_URL": live}, clock, tmp_path) as world:
        await world.seed(forget_rows())
        player = await world.player_in_a_round()
        await player.play("keys")
        subprocess.run([postgres.binaries / "pg_dump", "-Fc", f"--file={dump}", live], check=True)
    options = "--no-owner", "--no-comments", "--single-transaction", f"--dbname={spare}"
    subprocess.run([postgres.binaries / "pg_restore", *options, dump], check=True)
    async with open_world({"THINKLINK_DATABASE_URL": spare}, clock, tmp_path) as world:
        player.http = world.http
        assert (await player.guess("iphone"))["round"]["coverage"] == 0.45


def test_a_second_server_that_would_share_nothing_is_refused(environment, tmp_path):
    thinklink(environment, "seed", write_csv(tmp_path / "seeds.csv", forget_rows()))
    with Server(environment, tmp_path) as first:
        first.ready()
        second = thinklink(environment, "serve", "--port", 0)
        assert (second.returncode, "Another ThinkLink server" in second.stderr) == (1, True)
        first.kill()
        first.start()
        first.ready()


@pytest.mark.parametrize("proxies", ["nginx", "*", "10.0.0.1, ::/0", "10.0.0.1:80"])
def test_a_proxy_setting_that_would_trust_nobody_or_everybody_is_refused(
    sqlite_environment, proxies
):
    refused = thinklink(sqlite_environment | {"THINKLINK_TRUSTED_PROXIES": proxies}, "serve")
    assert refused.returncode == 1
    assert f"THINKLINK_TRUSTED_PROXIES: {proxies.split(', ')[-1]!r}" in refused.stderr


async def test_redis_over_tls_must_show_a_certificate_for_its_own_host(tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    openssl = need(shutil.which("openssl"), "OpenSSL's command")
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=x -addext subjectAltName=DNS:localhost"
    files = "-keyout", key, "-out", certificate
    subprocess.run([openssl, *request.split(), *files], check=True, capture_output=True)
    port = free_port()
    with Redis(need(shutil.which("redis-server"), "Redis")) as server:
        tls = {"cert-file": certificate, "key-file": key, "auth-clients": "no", "port": port}
        for name, value in tls.items():
            server.client.config_set(f"tls-{name}", str(value))

        async def ping(host, scheme="rediss", parameters=f"ssl_ca_certs={certificate}"):
            url = f"{scheme}://:hunter2@{host}:{port}?{parameters}"
            async with aclosing(redis_client.connect(url, "test")) as client:
                return await client.ping()

        assert await ping("localhost")
        assert await ping("localhost", "redis", f"ssl=True&family=0&ssl_ca_certs={certificate}")
        assert await ping("127.0.0.1", parameters="ssl_cert_reqs=CERT_NONE")
        with pytest.raises(redis_client.FAILURES, match="mismatch"):
            await ping("127.0.0.1")
