"""What `record.py` kept of each release, opened by today's code."""

import json
import lzma
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

import psycopg
import pytest

from adapters.settings import Settings, from_environment
from tests.support.categories import Seat, deck_judge

RELEASES = sorted(path for path in (Path(__file__).parent / "releases").iterdir() if path.is_dir())


class Upgraded:
    """A server on a release's data. `record.py` gives the names of its players and ids."""

    def __init__(self, world, recording):
        self.world, self.recording, self.ids = world, recording, recording["ids"]

    def player(self, name, round_id=None):
        known = self.recording["players"][name]
        client = self.world.stranger(known["token"])
        client.id, client.round_id = known["id"], round_id
        return client

    async def seat(self, name, play):
        seat = Seat(self.player(name))
        seat.play = {"id": self.ids[play]}
        await seat.look()
        return seat


def unpack(path):
    return lzma.decompress(path.read_bytes()).decode()


@pytest.fixture
def is_migrated():
    return False


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    """Its folder."""
    return request.param


@pytest.fixture
def released_schema(release):
    return unpack(release / "schema.graphql.xz")


@pytest.fixture
def restored(release, environment, clock):
    """Puts the release's data in the test's database, not yet migrated, and gives its recording."""
    url = from_environment(Settings, environment).database
    kind = url.get_backend_name()
    dump = unpack(release / f"{kind}.sql.xz")
    if kind == "sqlite":
        Path(url.database).parent.mkdir()
        with closing(sqlite3.connect(url.database)) as connection:
            connection.executescript(dump)
    else:
        with psycopg.connect(environment["THINKLINK_DATABASE_URL"]) as connection:
            connection.execute(dump.encode())
    recording = json.loads(unpack(release / f"{kind}.json.xz"))
    clock.now = datetime.fromisoformat(recording["now"])
    return recording


@pytest.fixture
async def upgraded(restored, start_world, openai):
    openai.reply = deck_judge
    world = await start_world(openai.environment, judge="ollama")
    world.runtime.services.random.seed(1)
    return Upgraded(world, restored)
