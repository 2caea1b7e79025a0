from contextlib import nullcontext

import pytest
from graphql import get_introspection_query
from websockets.exceptions import InvalidStatus

from tests.support.client import code
from tests.support.live import listening, open_socket

JSON = {"content-type": "application/json"}


@pytest.fixture
def environment(sqlite_environment):
    return sqlite_environment


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"null",
        b'"x"',
        b"7",
        b"[]",
        b"[null]",
        b"{}",
        b"{",
        b"\xff\xfe",
        pytest.param(b"[" * 50_000, id="nested"),
        b'{"query": 7}',
        b'{"query": "{ serverTime }", "variables": []}',
        b'{"query": "{ serverTime }", "operationName": {}}',
        b'{"query": "{ serverTime }", "operationName": "Other"}',
        rb'{"query": "{ serverTime }", "variables": {"half": "\ud800"}}',
    ],
)
async def test_a_malformed_body_gets_a_400(empty_world, body):
    response = await empty_world.http.post("/graphql", content=body, headers=JSON)
    assert response.status_code == 400


async def test_a_huge_body_gets_a_413(empty_world):
    response = await empty_world.http.post("/graphql", json={"query": " " * 2**20})
    assert response.status_code == 413


async def test_a_mistake_in_a_document_is_explained(empty_world):
    for query, words in {
        "{ wallet }": "Cannot query field 'wallet'",
        "{ {": "Syntax Error",
    }.items():
        for _ in range(2):  # the second comes from the cache
            [error] = (await empty_world.stranger().send(query))["errors"]
            assert words in error["message"]
            assert error["locations"]


async def test_a_document_past_a_limit_is_refused(empty_world):
    bomb = " ".join(f"fragment f{n} on Query {{ ...f{n + 1} ...f{n + 1} }}" for n in range(60))
    documents = {
        "{" + "a {" * 20 + "b" + "}" * 21: "fields deep",
        "{" + "a{" * 900 + "b" + "}" * 901: "nested too deeply",
        "{" + " ".join(f"a{n}: serverTime" for n in range(31)) + "}": "31 aliases",
        "{" + "serverTime " * 101 + "}": "101 times",
        "{" + "serverTime " * 4000 + "}": "3000 tokens",
        "{ ...f0 }" + bomb + "fragment f60 on Query { serverTime }": "asks for",
        "{ prompts(first: " + "9" * 5000 + ") { nodes { id } } }": "too many digits",
        "{ " + "a" * 101 + ": serverTime }": "a name of more than 100",
        "\n" * 5001 + "{ serverTime }": "5000 lines",
        "{ ...a } fragment a on Query { ...a }": "within itself",
    }
    for document, words in documents.items():
        [error] = (await empty_world.stranger().send(document))["errors"]
        assert words in error["message"]


async def test_tools_can_introspect(empty_world):
    query = get_introspection_query(descriptions=True, input_value_deprecation=True)
    assert (await empty_world.stranger().query(query))["__schema"]["types"]
    assert await empty_world.stranger().query(
        "{ __schema { types { fields { type { isOneOf } } } } }"
    )


async def test_a_bad_page_is_refused_with_a_code(empty_world):
    for arguments in "first: 101", "first: -1", 'after: "nonsense"':
        reply = await empty_world.stranger().send(
            f"{{ prompts({arguments}) {{ nodes {{ id }} }} }}"
        )
        assert reply["errors"][0]["extensions"]["code"] == "INVALID_INPUT"


async def test_an_internal_error_reaches_the_client_as_a_reference(world, player, caplog, capsys):
    await world.sql(
        "UPDATE tl_round SET rules_id = rules_id, board = '[[1]]', ended_at = created_at"
    )
    [error] = (await player.send("{ viewer { rounds { nodes { id } } } }"))["errors"]
    reference = error["extensions"]["reference"]
    assert error["message"] == f"Something went wrong on the server. Reference: {reference}"
    logged = caplog.text + capsys.readouterr().out
    assert reference in logged
    assert "TypeError" in logged


async def test_a_bad_token_is_a_typed_refusal(world):
    for token in "nonsense", "x" * 5000:
        assert code(await world.stranger(token).start()) == "UNAUTHENTICATED"


@pytest.mark.parametrize(
    ("setting", "allowed"),
    [
        ("", {"http://localhost:5173", "https://127.0.0.1"}),
        ("https://Game.example/", {"https://game.example"}),
        ("none", set()),
    ],
)
async def test_http_and_sockets_allow_the_same_origins(start_world, setting, allowed):
    world = await start_world(allowed_origins=setting)
    player = await world.guest()
    others = {"http://localhost.evil.example", "https://gamexexample", "null"}
    async with listening(world.app) as url:
        for origin in others | {
            "http://localhost:5173",
            "https://127.0.0.1",
            "https://game.example",
        }:
            asked = {"Origin": origin, "Access-Control-Request-Method": "POST"}
            preflight = await world.http.options("/graphql", headers=asked)
            assert ("access-control-allow-origin" in preflight.headers) == (origin in allowed)
            with nullcontext() if origin in allowed else pytest.raises(InvalidStatus, match="403"):
                async with open_socket(url, player, origin=origin):
                    pass


async def test_an_operation_on_the_wrong_transport_is_the_clients_mistake(empty_world):
    http, stream = empty_world.http, {"Accept": "text/event-stream"}
    subscription = {"query": "subscription { inbox { active { id } } }"}
    assert (await http.post("/graphql", json=subscription)).status_code == 400
    for body in (
        {"query": "{ serverTime }", "operationName": "X"},
        {"query": "type A { a: Int }"},
        {},
    ):
        reply = (await http.post("/graphql", json=body, headers=stream)).text
        assert '"errors"' in reply
        assert "INTERNAL_ERROR" not in reply
