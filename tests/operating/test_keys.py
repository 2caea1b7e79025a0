"""Nothing in the operator schema opens without a working key."""

import json

import pytest
from graphql import build_schema

from api.operator.schema import schema
from tests.support.operator import OperatorClient

SCHEMA = build_schema(str(schema))
QUERIES = [f"query {{ {name} }}" for name in (*SCHEMA.query_type.fields, "__typename")]
MUTATIONS = [f"mutation {{ {name} }}" for name in SCHEMA.mutation_type.fields]


async def statuses(client, documents):
    replies = [await client.post(document) for document in documents]
    return {(reply.status_code, "data" in reply.json()) for reply in replies}


async def test_no_field_answers_to_a_player_a_stranger_or_a_revoked_key(world, player, operator):
    revoked = OperatorClient(world.http, (await operator("keys", "create", "old")).strip())
    assert await statuses(revoked, QUERIES) == {(200, True)}
    await operator("keys", "revoke", "old", "--reason", "It leaked")
    await operator("keys", "create", "new")
    for key in player.token, None, "tlop_guess", revoked.key:
        client = OperatorClient(world.http, key)
        assert await statuses(client, QUERIES + MUTATIONS) == {(401, False)}
    logged = json.loads(await operator("log", "key_old", "--json"))
    assert [(each["action"], each["reason"]) for each in logged] == [
        ("revoke key", "It leaked"),
        ("create key", ""),
    ]
    assert revoked.key not in str(await world.sql("SELECT * FROM operator_key"))


async def test_no_mutation_answers_to_a_read_only_key(world):
    reader = await OperatorClient.of(world, read_only=True)
    assert (await reader.query("{ key { readOnly } }"))["key"]["readOnly"]
    assert await statuses(reader, MUTATIONS) == {(403, False)}
    both = {"query": "query A { __typename } mutation B { __typename }", "operationName": "B"}
    headers = {"Authorization": f"Bearer {reader.key}"}
    assert (
        await world.http.post("/operator/graphql", json=both, headers=headers)
    ).status_code == 403


def test_every_mutation_takes_a_reason():
    reasons = {str(field.args["reason"].type) for field in SCHEMA.mutation_type.fields.values()}
    assert reasons == {"String!"}


async def test_a_key_is_no_players_token_and_comes_in_no_cookie(world, ops):
    assert await world.stranger(ops.key).viewer() is None
    cookie = {"Cookie": f"Authorization=Bearer {ops.key}"}
    reply = await world.http.post("/operator/graphql", json={"query": QUERIES[-1]}, headers=cookie)
    assert (reply.status_code, "set-cookie" in (await ops.post(QUERIES[-1])).headers) == (
        401,
        False,
    )


async def test_the_console_is_closed_until_there_is_a_key(world):
    assert (await world.http.get("/operator")).status_code == 404
    await OperatorClient.of(world)
    page = await world.http.get("/operator")
    assert "frame-ancestors 'none'" in page.headers["content-security-policy"]


@pytest.mark.parametrize(
    "body", [b"", b"[]", b'{"query": ""}', b'{"query": "{a} {b}", "operationName": "c"}']
)
async def test_a_malformed_request_is_told_why(world, ops, body):
    headers = {"Authorization": f"Bearer {ops.key}"}
    reply = await world.http.post("/operator/graphql", content=body, headers=headers)
    assert (reply.status_code, reply.json()["errors"][0]["extensions"]["code"]) == (
        400,
        "INVALID_INPUT",
    )
