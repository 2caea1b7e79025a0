from pathlib import Path

import pytest
from graphql import build_schema, get_nullable_type, is_object_type

from api.schema import schema
from tests.support.corpus import forget_rows
from tests.support.live import listening
from tests.support.node import node

HERE = Path(__file__).parent


@pytest.fixture
def environment(sqlite_environment):
    return sqlite_environment


@pytest.fixture
async def url(start_world, openai):
    world = await start_world(openai.environment, judge="ollama")
    await world.seed(forget_rows(3))
    async with listening(world.app) as address:
        yield f"{address}/graphql"


async def test_apollos_default_cache_follows_mutations_and_events(url):
    await node(HERE, "node", "--conditions=development", "apollo.js", url)  # for its warnings


async def test_urql_persists_every_kind_of_operation(url):
    await node(HERE, "node", "urql.js", url)


async def test_relay_compiles_every_connection_and_pages_through_one(url, tmp_path):
    await node(HERE, "node", "relay.js", url, tmp_path / "relay")


def test_an_object_that_a_cached_one_holds_has_an_id():
    """Without one, a cache drops the fields that the latest reply did not select."""
    types = filter(is_object_type, build_schema(str(schema)).type_map.values())
    held = {
        get_nullable_type(field.type)
        for type_ in types
        if "id" in type_.fields or type_.name == "Query"
        for field in type_.fields.values()
    }
    lacking = [each.name for each in filter(is_object_type, held) if "id" not in each.fields]
    assert [name for name in lacking if not name.endswith("Connection")] == []


async def test_a_page_says_where_it_begins(world):
    await world.seed(forget_rows(3))
    player = await world.guest()
    query = """query($after: String) { prompts(first: 2, after: $after) {
        edges { cursor } pageInfo { hasPreviousPage startCursor } } }"""
    after = None
    for _ in range(2):
        page = (await player.query(query, after=after))["prompts"]
        start = page["edges"][0]["cursor"]
        assert page["pageInfo"] == {"hasPreviousPage": bool(after), "startCursor": start}
        after = start


async def test_only_the_viewer_can_fetch_their_own_node(pair):
    viewer = await pair[0].viewer("id")
    query = "query($id: ID!) { node(id: $id) { id } }"
    assert [(await each.query(query, **viewer))["node"] for each in pair] == [viewer, None]
