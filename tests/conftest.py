import asyncio
import gc
import os
import shutil
from collections import Counter
from contextlib import AsyncExitStack

import pytest
from hypothesis import settings

from adapters.settings import Settings, from_environment
from tests.support.corpus import forget_rows
from tests.support.fake_openai import FakeOpenAI
from tests.support.machine import need
from tests.support.operator import OperatorClient
from tests.support.processes import thinklink
from tests.support.servers import PgBouncer, Postgres, Redis, find_pgbouncer, find_postgres
from tests.support.world import FakeClock, open_world
from workers.runtime import open_database

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


def pytest_xdist_auto_num_workers():
    """One more than the cores, since tests on real time spend part of it waiting."""
    return min(os.cpu_count() + 1, 4)


def pytest_collection_finish():
    gc.freeze()  # or the collector walks the schema and the word lists over and over
    gc.set_threshold(20_000)


def pytest_terminal_summary(terminalreporter):
    skipped = terminalreporter.stats.get("skipped", [])
    reasons = Counter(report.longrepr[2].removeprefix("Skipped: ") for report in skipped)
    for reason, tests in reasons.items():
        terminalreporter.write_line(f"Left out {tests} tests {reason}.", yellow=True)


@pytest.fixture(scope="session")
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="session")
def postgres():
    with Postgres(need(find_postgres(), "PostgreSQL with pgvector")) as server:
        yield server


@pytest.fixture
def pgbouncer(postgres):
    with PgBouncer(need(find_pgbouncer(), "PgBouncer"), postgres) as server:
        yield server


async def migrate(variables):
    async with open_database(from_environment(Settings, variables)):
        pass


@pytest.fixture(scope="session")
def sqlite_template(tmp_path_factory):
    """Copying a database is several times quicker than migrating a new one."""
    folder = tmp_path_factory.mktemp("template")
    asyncio.run(migrate({"THINKLINK_DATA_DIR": str(folder)}))
    return folder


@pytest.fixture(scope="session")
def postgres_template(postgres):
    url = postgres.new_database()
    asyncio.run(migrate({"THINKLINK_DATABASE_URL": url}))
    return url.rsplit("/")[-1]


@pytest.fixture
def sqlite_environment(request, tmp_path, is_migrated):
    if is_migrated:
        shutil.copytree(request.getfixturevalue("sqlite_template"), tmp_path / "data")
    return {"THINKLINK_DATA_DIR": str(tmp_path / "data"), "THINKLINK_RATE_LIMITS": "off"}


@pytest.fixture
def is_migrated():
    """Whether the test's database starts with its tables. Tests of set-up override this."""
    return True


@pytest.fixture(params=["sqlite", "postgresql"])
def environment(request, sqlite_environment, is_migrated):
    if request.param == "sqlite":
        return sqlite_environment
    template = request.getfixturevalue("postgres_template") if is_migrated else "template1"
    url = request.getfixturevalue("postgres").new_database(template)
    return sqlite_environment | {"THINKLINK_DATABASE_URL": url}


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture
async def start_world(environment, clock, tmp_path):
    """Starts servers on the test's one database. Keywords are settings, without their prefix."""
    async with AsyncExitStack() as stack:

        async def start(extra=None, **overrides):
            variables = {f"THINKLINK_{name.upper()}": str(each) for name, each in overrides.items()}
            opened = open_world(environment | variables | (extra or {}), clock, tmp_path)
            return await stack.enter_async_context(opened)

        yield start


@pytest.fixture
async def empty_world(start_world):
    return await start_world()


@pytest.fixture
async def world(empty_world):
    """A server with one prompt."""
    await empty_world.seed(forget_rows())
    return empty_world


@pytest.fixture
async def player(world):
    return await world.player_in_a_round()


@pytest.fixture
def openai():
    with FakeOpenAI() as server:
        yield server


@pytest.fixture
def provider():
    """An OpenID Connect provider."""
    from tests.support.issuer import Provider  # few tests need Flask loaded

    with Provider() as server:
        yield server


@pytest.fixture
def redis():
    with Redis(need(shutil.which("redis-server"), "Redis")) as server:
        yield server


@pytest.fixture
async def pair(world):
    return await world.guest("Ada"), await world.guest("Bo")


@pytest.fixture
def operator(environment):
    async def run(*arguments):
        done = await asyncio.to_thread(thinklink, environment, *arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


@pytest.fixture
async def ops(world):
    """An operator's key, on the operator schema."""
    return await OperatorClient.of(world)
