"""Real processes on real time.

A stack is one embedded server, or two with a worker, Redis, and PostgreSQL behind PgBouncer.
"""

from contextlib import AsyncExitStack, ExitStack

import httpx2
import pytest
import sqlalchemy as sa

from adapters.settings import Settings, from_environment
from tests.support.client import Client
from tests.support.corpus import forget_rows, write_csv
from tests.support.processes import Process, Server, thinklink
from tests.support.servers import wait_until
from tests.support.world import UNBALANCED


class Stack:
    def __init__(self, environment, servers, worker, https):
        self.environment = environment
        self.servers = servers
        self.worker = worker
        self.https = https
        self.engine = sa.create_engine(
            from_environment(Settings, environment).database, poolclass=sa.NullPool
        )

    async def guest(self, on):
        """Server 0 and server 1 are the same one when embedded."""
        client = Client(self.https[on % len(self.https)])
        await client.as_guest()
        client.url = self.servers[on % len(self.servers)].url
        return client

    async def pair(self):
        return await self.guest(0), await self.guest(1)

    def elsewhere(self, client):
        """The same player, on the other server."""
        twin = Client(self.https[self.https.index(client.http) - 1], client.token)
        twin.id, twin.round_id = client.id, client.round_id
        return twin

    def sql(self, statement):
        with self.engine.connect() as connection:
            return [tuple(row) for row in connection.execute(sa.text(statement))]

    def check_books(self):
        assert self.sql(UNBALANCED) == []
        # In one statement, since jobs may be paying rounds meanwhile. On a slow machine they also
        # refund races that a test has left alone.
        [(rounds, ended, entries, payouts)] = self.sql("""
            SELECT count(*), count(ended_at),
                (SELECT count(*) FROM ledger_entry WHERE movement = 'entry'),
                (SELECT count(*) FROM ledger_entry WHERE movement IN ('payout', 'refund'))
            FROM tl_round""")
        assert (entries, payouts) == (rounds, ended)
        for process in filter(None, [*self.servers, self.worker]):
            log = process.log.read_text().lower()
            assert not any(word in log for word in ("deadlock", "traceback", "hunter2", "tl_")), log


@pytest.fixture(params=["embedded", "scaled"])
def kind(request):
    return request.param


@pytest.fixture
async def start_stack(request, kind, sqlite_environment, tmp_path):
    environment = dict(sqlite_environment)
    if kind == "scaled":
        url = request.getfixturevalue("postgres").new_database()
        environment["THINKLINK_DATABASE_URL"] = request.getfixturevalue("pgbouncer").in_front_of(
            url
        )
        environment["THINKLINK_REDIS_URL"] = request.getfixturevalue("redis").url

    async with AsyncExitStack() as clients:
        processes = clients.enter_context(ExitStack())

        async def start(extra=(), **settings):
            environment.update(extra)
            environment.update({f"THINKLINK_{k.upper()}": str(v) for k, v in settings.items()})
            thinklink(environment, "seed", write_csv(tmp_path / "seeds.csv", forget_rows(3)))
            count = 2 if kind == "scaled" else 1
            servers = [processes.enter_context(Server(environment, tmp_path)) for _ in range(count)]
            worker = None
            if kind == "scaled":
                worker = processes.enter_context(Process(environment, tmp_path, "worker"))
                wait_until(lambda: "has started" in worker.log.read_text())
            https = [httpx2.AsyncClient(base_url=each.ready().url, timeout=30) for each in servers]
            for http in https:
                await clients.enter_async_context(http)
            return Stack(environment, servers, worker, https)

        yield start
