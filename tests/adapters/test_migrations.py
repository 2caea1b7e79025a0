import asyncio

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlmodel import SQLModel

from adapters.errors import OperatorError
from adapters.settings import Settings, from_environment
from workers.runtime import open_database


@pytest.fixture
def is_migrated():
    return False


async def test_the_migrations_build_exactly_the_tables(empty_world):
    def differences(tx):
        return compare_metadata(MigrationContext.configure(tx.connection()), SQLModel.metadata)

    assert await empty_world.db.write(differences) == []


async def test_several_can_migrate_at_once(environment):
    async def tables():
        async with open_database(from_environment(Settings, environment)) as db:
            count = SQLModel.metadata.tables["tl_round"].select()
            return await db.read(lambda tx: tx.run(count).all())

    assert await asyncio.gather(*(tables() for _ in range(4))) == [[]] * 4


async def test_a_database_from_the_future_is_left_alone(empty_world, start_world):
    await empty_world.sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(OperatorError, match="newer ThinkLink"):
        await start_world()


async def test_postgresql_keeps_vectors_in_pgvector(world):
    if world.db.is_sqlite:
        assert await world.sql("SELECT DISTINCT length(embedding) FROM tl_answer") == [(384 * 4,)]
    else:
        assert await world.sql("SELECT DISTINCT vector_dims(embedding) FROM tl_answer") == [(384,)]
