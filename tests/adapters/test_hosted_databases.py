import asyncio
import sqlite3

import psycopg
import pytest
import sqlalchemy as sa

from adapters.errors import OperatorError
from adapters.locks import exclusively
from adapters.settings import Settings, from_environment
from workers.runtime import open_database


def settings_for(url):
    return from_environment(Settings, {"THINKLINK_DATABASE_URL": url})


def ask(tx, statement):
    return tx.run(sa.text(statement)).scalar()


@pytest.mark.parametrize("is_pooled", [True, False])
async def test_only_a_direct_connection_keeps_anything_in_its_session(
    postgres, postgres_template, pgbouncer, is_pooled
):
    url = postgres.new_database(postgres_template)
    settings = settings_for(pgbouncer.in_front_of(url) + "?pgbouncer=true" if is_pooled else url)
    async with open_database(settings), open_database(settings) as db:
        prepared = "SELECT count(*) FROM pg_prepared_statements"
        counts = await asyncio.gather(*(db.read(ask, prepared) for _ in range(100)))
        assert any(counts) != is_pooled
        assert await db.write(ask, "SHOW lock_timeout") == "5s"
        left = await asyncio.gather(*(db.read(ask, "SHOW lock_timeout") for _ in range(20)))
        assert set(left) == {"0" if is_pooled else "5s"}


async def test_a_lock_holds_through_a_pooler_and_holds_nothing_else_back(postgres, pgbouncer):
    direct = postgres.new_database()
    url = settings_for(pgbouncer.in_front_of(direct)).database
    with psycopg.connect(direct, autocommit=True) as other:
        other.execute(
            f"ALTER DATABASE {url.database} SET idle_in_transaction_session_timeout = 400"
        )
        async with exclusively(url, "test"):
            with pytest.raises(TimeoutError):
                async with asyncio.timeout(1), exclusively(url, "test"):
                    pass
            snapshots = other.execute("""
                SELECT backend_xmin FROM pg_stat_activity JOIN pg_locks USING (pid)
                WHERE locktype = 'advisory' AND datname = current_database()""")
            assert snapshots.fetchall() == [(None,)]
        async with asyncio.timeout(30), exclusively(url, "test"):
            pass


@pytest.mark.parametrize(
    ("given", "used"),
    [
        ("pgbouncer=true&connection_limit=1&schema=public", {}),
        ("sslmode=require&supa=base-pooler.x", {"sslmode": "require"}),
        ("ssl=true", {"sslmode": "require"}),
        ("ssl=true&sslmode=verify-full", {"sslmode": "verify-full"}),
        ("sslmode=disable&sslmode=require", {"sslmode": "require"}),
        ("channel_binding=require", {"channel_binding": "require"}),
    ],
)
def test_the_parameters_that_hosts_hand_out_are_understood(given, used):
    assert settings_for(f"postgres://me@127.0.0.1/x?{given}").database.query == used


@pytest.mark.parametrize(
    ("url", "named"),
    [
        ("postgres://me@127.0.0.1/x?api_key=hunter2", "api_key"),
        ("postgres://me@127.0.0.1/x?schema=hunter2", "search_path"),
        ("postgres://me@127.0.0.1/x?connect_timeout=hunter2", "connect_timeout"),
        ("postgres://me@/x?host=127.0.0.1&port=hunter2", "port"),
        ("postgres://me:a@hunter2@127.0.0.1/x", "%40"),
        ("sqlite:///x?timeout=hunter2", "sqlite:///path"),
    ],
)
def test_any_other_is_named_without_its_value(url, named):
    with pytest.raises(OperatorError, match=f"THINKLINK_DATABASE_URL: .*{named}") as refused:
        settings_for(url)
    assert "hunter2" not in str(refused.value)


async def test_an_old_sqlite_is_refused(sqlite_environment, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(OperatorError, match=r"has SQLite 3\.34\.1, .* needs 3\.35"):
        async with open_database(from_environment(Settings, sqlite_environment)):
            pass
