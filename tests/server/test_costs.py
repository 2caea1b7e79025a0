"""What one request may cost, and what one caller may spend."""

import asyncio
import resource

import httpx2
import psutil
import pytest
from graphql import get_introspection_query

from adapters.clock import system_clock
from domain.common import limits
from tests.support.client import Client, code
from tests.support.hostile import busy_player, hostile_requests
from tests.support.live import listening, open_socket, over_sse
from tests.support.machine import need
from tests.support.processes import Server
from tests.support.world import open_world

INTROSPECTION = get_introspection_query(
    descriptions=True,
    specified_by_url=True,
    directive_is_repeatable=True,
    schema_description=True,
    input_value_deprecation=True,
)
HEAVY = "{ __schema { types { fields { name description args { name } type { name kind } } } } }"


@pytest.fixture
def environment(sqlite_environment):
    return sqlite_environment | {"THINKLINK_RATE_LIMITS": "on"}


def refusal(reply):
    return reply["errors"][0]["extensions"]["code"] if "errors" in reply else None


def aliased(selection, copies, length=1):
    return " ".join(f"{f'a{number}_'.ljust(length, 'x')}: {selection}" for number in range(copies))


async def spend_all(client):
    """How many heavy queries it took."""
    for number in range(1000):
        if refusal(await client.send(INTROSPECTION)):
            return number
    raise AssertionError("there is no budget")


async def test_lists_count_by_their_length_on_every_transport(empty_world):
    player = await empty_world.guest()
    query = "{ " + aliased(HEAVY[1:-1], 30) + " }"
    assert refusal(await player.send(query)) == "QUERY_TOO_COMPLEX"
    async with (
        listening(empty_world.app) as url,
        open_socket(url, player) as socket,
        over_sse(url, player, query) as events,
    ):
        replies = [await events.next(), await (await socket.subscribe(query)).next()]
    assert [errors[0]["extensions"]["code"] for errors in replies] == ["QUERY_TOO_COMPLEX"] * 2


async def test_a_reply_is_at_most_2_mb(empty_world):
    query = "{ __schema { types { fields { " + aliased("description", 25, length=100) + " } } } }"
    [error] = (await empty_world.stranger().send(query))["errors"]
    assert error["message"] == "The reply would be too large. Ask for less."


async def test_an_error_does_not_quote_a_huge_value_whole(empty_world):
    query = f'{{ prompts(first: "{"x" * 100_000}") {{ nodes {{ id }} }} }}'
    assert len(str(await empty_world.stranger().send(query))) < 1000


async def test_variables_hold_only_so_many_values(empty_world):
    reply = await empty_world.stranger().send("{ serverTime }", words=[["a"] * 40] * 30)
    assert refusal(reply) == "QUERY_TOO_COMPLEX"


async def test_a_spent_budget_stops_its_spender_alone_and_not_for_long(world, player, clock):
    stranger = world.stranger()
    assert 11 <= await spend_all(stranger) <= 14  # each costs about 20,000
    [error] = (await stranger.send("{ serverTime }"))["errors"]
    assert error["extensions"] == {
        "code": "RATE_LIMITED",
        "retryAfterMs": 10_000,
        "parameters": {"actions": "costly requests", "most": 250_000, "seconds": 10},
    }
    assert await player.play("keys") == ["HIT"]
    assert not code(await world.stranger().as_guest())
    assert not refusal(await world.stranger_at("192.0.2.1").send(HEAVY))
    clock.advance(seconds=10)
    assert not refusal(await stranger.send(INTROSPECTION))


async def test_sending_queries_together_gains_nothing(empty_world):
    player = await empty_world.guest()
    replies = await asyncio.gather(*(player.send(INTROSPECTION) for _ in range(60)))
    assert list(map(refusal, replies)).count(None) <= 20


async def test_new_guests_share_their_addresss_budget_but_leave_a_neighbor_enough(world, player):
    answered = [await spend_all(await world.guest()) for _ in range(6)]
    assert (answered[0] >= 11, answered[-1]) == (True, 0)
    assert await player.play("keys", "phone", "wallet") == ["HIT"] * 3


async def test_hostile_documents_get_small_replies_under_a_memory_cap(environment, tmp_path):
    need(hasattr(resource, "prlimit"), "Linux's limits on another process")
    environment |= {"THINKLINK_RATE_LIMITS": "off"}
    async with open_world(environment, system_clock, tmp_path) as world:
        player, ids = await busy_player(world, rounds=15)
    with Server(environment, tmp_path) as server:
        async with httpx2.AsyncClient(base_url=server.ready().url, timeout=60) as http:
            process, outcomes = psutil.Process(server.process.pid), set()
            process.rlimit(resource.RLIMIT_DATA, (process.memory_info().data + 300 * 2**20,) * 2)
            for body in hostile_requests(seed=0, count=150, ids=ids):
                response = await http.post("/graphql", json=body, headers=player.headers)
                assert (response.status_code, len(response.content) <= 2_000_000) == (200, True)
                errors = response.json().get("errors", [{"extensions": {"code": "answered"}}])
                outcomes |= {error.get("extensions", {}).get("code") for error in errors}
            assert not code(await Client(http).as_guest())
    assert {"answered", "QUERY_TOO_COMPLEX"} <= outcomes
    assert "INTERNAL_ERROR" not in outcomes
    assert "Traceback" not in server.log.read_text()


async def test_a_light_request_passes_an_addresss_queue_of_heavy_ones(empty_world):
    light, finished = "{ serverTime }", []
    guests = [await empty_world.guest() for _ in range(8)]
    for each in guests:
        await each.send(light)

    async def send(client, query):
        await client.send(query)
        finished.append(query)

    await asyncio.gather(*(send(each, HEAVY) for each in guests[1:]), send(guests[0], light))
    assert finished[0] == light


async def test_enough_guests_exhaust_even_what_is_assured(empty_world, monkeypatch):
    monkeypatch.setattr(limits, "MOST_COST_OF_ADDRESS", 20_000)
    replies = [await (await empty_world.guest()).send(HEAVY) for _ in range(6)]
    assert (refusal(replies[0]), refusal(replies[-1])) == (None, "RATE_LIMITED")


async def test_open_subscriptions_hold_only_so_much_text(empty_world):
    player, padding = await empty_world.guest(), " " * 60_000
    large = "subscription { event: inbox { active { id } } }" + padding
    async with listening(empty_world.app) as url, open_socket(url, player) as socket:
        for _ in range(2):  # the same document is held once
            assert await (await socket.subscribe(large)).next() == {"active": []}
        [error] = await (await socket.subscribe(large + " ")).next()
    assert error["extensions"]["code"] == "RATE_LIMITED"


async def test_any_depth_of_fragments_gets_a_plain_answer(empty_world):
    for depth in range(20, 990, 35):
        query = "{" + "... {" * depth + "serverTime" + "}" * (depth + 1)
        [error] = (await empty_world.stranger_at(str(depth)).send(query)).get("errors", [{}])
        assert error.get("extensions", {}).get("code") != "INTERNAL_ERROR"
