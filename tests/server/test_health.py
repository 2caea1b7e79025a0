"""What probes say, and what requests get, when the database cannot be written."""

import asyncio
import sqlite3
from contextlib import closing, contextmanager

import psycopg
import pytest
import sqlalchemy as sa

from adapters import database
from tests.support.client import code


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(database, "LOCK_SECONDS", 0.2)


async def status(world):
    return (await world.http.get("/readyz")).status_code


@contextmanager
def locked(world, environment):
    if world.db.is_sqlite:
        with closing(sqlite3.connect(world.db.url.database)) as other:
            other.execute("BEGIN IMMEDIATE")
            yield
    else:
        with psycopg.connect(environment["THINKLINK_DATABASE_URL"]) as other:
            other.execute("LOCK player, tl_prompt")
            yield


async def test_under_a_lock_it_is_not_ready_and_requests_fail_together(world, environment):
    attempts = []
    sa.event.listen(world.db.engine, "checkout", lambda *_: attempts.append(1))
    with locked(world, environment):
        replies = await asyncio.gather(*(world.stranger().as_guest() for _ in range(60)))
        assert set(map(code, replies)) == {"SERVICE_UNAVAILABLE"}
        assert len(attempts) < 30
        assert await status(world) == 503
    assert (await status(world), code(await world.stranger().as_guest())) == (200, None)


@pytest.mark.parametrize("environment", ["sqlite"], indirect=True)
async def test_it_is_not_ready_while_the_database_cannot_grow(world, clock):
    await world.sql("PRAGMA max_page_count = 1")  # the most is then what it has
    codes = [code(await world.stranger().as_guest()) for _ in range(100)]
    assert (codes[-1], await status(world)) == ("SERVICE_UNAVAILABLE", 503)
    await world.sql("PRAGMA max_page_count = 1000000")
    clock.advance(seconds=10)
    assert await status(world) == 200


@pytest.mark.parametrize("environment", ["sqlite"], indirect=True)
async def test_metrics_are_only_for_the_servers_own_network(empty_world):
    async def metrics(address, **headers):
        http = empty_world.stranger_at(address).http
        return (await http.get("/metrics", headers=headers)).status_code

    assert [await metrics(address) for address in ("::1", "10.0.0.7", "1.2.3.4")] == [200, 200, 403]
    assert await metrics("127.0.0.1", **{"X-Forwarded-For": "1.2.3.4"}) == 403
