import json
from hashlib import sha256

import pytest

from api.server import persisted_queries

QUERY = "{ rules { entryCost } }"
ANSWER = {"rules": {"entryCost": 100}}
MISS = "PERSISTED_QUERY_NOT_FOUND"


@pytest.fixture
def environment(sqlite_environment):
    return sqlite_environment


def extensions(query):
    return {"persistedQuery": {"version": 1, "sha256Hash": sha256(query.encode()).hexdigest()}}


def outcome(response):
    reply = response.json()
    return reply["errors"][0]["extensions"]["code"] if "errors" in reply else reply["data"]


async def post(world, hashed, **body):
    return outcome(
        await world.http.post("/graphql", json={"extensions": extensions(hashed)} | body)
    )


def get(world, hashed):
    return world.http.get("/graphql", params={"extensions": json.dumps(extensions(hashed))})


async def test_a_hash_runs_once_its_text_has_come_with_it(empty_world):
    await empty_world.stranger().query(QUERY)  # with no hash, it is not kept
    assert await post(empty_world, QUERY) == outcome(await get(empty_world, QUERY)) == MISS
    assert await post(empty_world, QUERY, query=QUERY) == ANSWER
    response = await get(empty_world, QUERY)
    assert await post(empty_world, QUERY) == outcome(response) == ANSWER
    assert response.headers["cache-control"] == "no-store"


async def test_a_wrong_hash_or_a_malformed_extension_keeps_nothing(empty_world):
    assert await post(empty_world, QUERY, query="{ serverTime }") == "PERSISTED_QUERY_HASH_MISMATCH"
    for extension in [], "1", {"version": 2, "sha256Hash": "a"}, {"version": 1, "sha256Hash": []}:
        refused = await post(empty_world, "", query=QUERY, extensions={"persistedQuery": extension})
        assert refused == "PERSISTED_QUERY_NOT_SUPPORTED"
    assert await post(empty_world, QUERY) == MISS


async def test_a_get_runs_no_mutation(empty_world):
    mutation = "mutation { signInAsGuest { token } }"
    assert (await post(empty_world, mutation, query=mutation))["signInAsGuest"]["token"]
    assert (await get(empty_world, mutation)).status_code in {400, 405}


async def test_the_limits_hold(start_world):
    world = await start_world(rate_limits="on")
    large = "{" + " ".join(f"a{number}: serverTime" for number in range(31)) + "}"
    assert await post(world, large, query=large) == "QUERY_TOO_COMPLEX"
    assert await post(world, large) == MISS
    costly = (
        "{ __schema { types { name fields { name description args { name } type { name } } } } }"
    )
    await post(world, costly, query=costly)
    assert await post(world, costly, variables={"a": [0] * 1001}) == "QUERY_TOO_COMPLEX"
    assert "RATE_LIMITED" in [await post(world, costly) for _ in range(70)]
    assert outcome(await get(world, QUERY)) == "RATE_LIMITED"


async def test_the_least_recently_used_text_makes_room(start_world, monkeypatch):
    monkeypatch.setattr(persisted_queries, "MAX_BYTES", 25_000)
    world = await start_world()
    queries = [QUERY + " " * (10_000 + number) for number in range(3)]
    for query in queries:
        await post(world, query, query=query)
    assert [await post(world, query) for query in queries] == [MISS, ANSWER, ANSWER]
