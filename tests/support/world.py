"""A server in the test's own process, on a clock that the test moves."""

from contextlib import asynccontextmanager, nullcontext
from datetime import UTC, datetime, timedelta

import httpx2
import sqlalchemy as sa

from api.server.app import create_app
from domain.thinklink.seeding.exporting import export_corpus
from domain.thinklink.seeding.files import read_seeds
from domain.thinklink.seeding.importing import import_seeds
from domain.thinklink.seeding.report import Report
from tests.support.client import Client
from tests.support.corpus import HEADER, read_csv, write_csv
from workers.in_server import save_presence, sweep
from workers.jobs import JOBS

UNBALANCED = """
    SELECT b.player_id FROM balance b JOIN ledger_entry e ON e.player_id = b.player_id
    GROUP BY b.player_id, b.wallet, b.vault
    HAVING b.wallet <> sum(e.wallet_change) OR b.vault <> sum(e.vault_change)"""


class FakeClock:
    def __init__(self):
        self.now = datetime(2030, 1, 7, 12, tzinfo=UTC)

    def __call__(self):
        return self.now

    def advance(self, **amount):
        self.now += timedelta(**amount)


class World:
    def __init__(self, app, http, folder):
        self.app = app
        self.http = http
        self.folder = folder
        self.runtime = app.state.runtime
        self.game = self.runtime.thinklink
        self.db = self.runtime.services.db

    def stranger(self, token=None):
        return Client(self.http, token)

    def stranger_at(self, address):
        transport = httpx2.ASGITransport(self.app, client=(address, 1))
        return Client(httpx2.AsyncClient(transport=transport, base_url="http://test"))

    async def guest(self, username=None):
        client = self.stranger()
        assert (await client.as_guest(username))["token"]
        return client

    async def player_in_a_round(self):
        client = await self.guest()
        started = await client.start()
        assert started["round"], started
        return client

    async def seed(self, rows, header=HEADER, **options):
        return await self.seed_file(write_csv(self.folder / "seeds.csv", rows, header), **options)

    async def seed_file(self, *paths, read_with=None, **options):
        report = Report()
        await import_seeds(self.game, read_seeds(paths, report, read_with), report, **options)
        return report

    async def export(self):
        await self.db.read(export_corpus, self.folder / "export.csv")
        return read_csv(self.folder / "export.csv")

    async def run_jobs(self):
        await save_presence(self.runtime)
        for job in JOBS.values():
            await sweep(self.runtime, job)
        await self.runtime.services.background.finished()

    async def sql(self, statement, **parameters):
        def execute(tx):
            result = tx.run(sa.text(statement), parameters)
            return [tuple(row) for row in result] if result.returns_rows else None

        return await self.db.write(execute)

    async def unbalanced_players(self):
        return await self.sql(UNBALANCED)

    async def movements(self):
        return dict(await self.sql("SELECT movement, count(*) FROM ledger_entry GROUP BY movement"))


@asynccontextmanager
async def open_world(environment, clock, folder):
    """Nothing runs in the background: a test runs jobs when it wants them."""
    app = create_app(environment, clock, background=nullcontext)
    async with (
        app.router.lifespan_context(app),
        httpx2.AsyncClient(transport=httpx2.ASGITransport(app), base_url="http://test") as http,
    ):
        yield World(app, http, folder)
