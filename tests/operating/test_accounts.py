"""A backend gets tokens for its own users."""

from uuid import uuid4

ISSUE = """mutation($user: String!, $guest: String, $name: String, $key: String) {
  issued: issuePlayerToken(
    userId: $user, guestToken: $guest, username: $name, idempotencyKey: $key, reason: "Sign-in"
  ) { token tokenExpiresAt playerId arrival }
}"""


async def issue(ops, user, **variables):
    return (await ops.query(ISSUE, user=user, **variables))["issued"]


async def test_a_user_is_always_the_same_player(world, ops):
    request = {"name": "Ada", "key": str(uuid4())}
    first = await issue(ops, "user-1", **request)
    assert await issue(ops, "user-1", **request) == first
    again = await issue(ops, "user-1")
    assert (first["arrival"], again["arrival"]) == ("CREATED", "RETURNED")
    viewer = await world.stranger(again["token"]).viewer("player { id username isGuest }")
    assert viewer["player"] == {"id": first["playerId"], "username": "Ada", "isGuest": False}
    assert await ops.changes() == [("issue player token", "Sign-in")] * 2
    logged = str(await world.sql("SELECT * FROM operator_change"))
    assert not any(secret in logged for secret in (first["token"], again["token"], "user-1"))
    assert await world.unbalanced_players() == []


async def test_a_guest_is_linked_by_their_token(world, ops, pair):
    ada, bo = pair
    for guest, arrival in (ada, "LINKED"), (ada, "RETURNED"), (bo, "SWITCHED"):
        issued = await issue(ops, "user-1", guest=guest.token)
        assert (issued["playerId"], issued["arrival"]) == (ada.id, arrival)
    assert "have an account" in await ops.refusal(ISSUE, user="user-2", guest=ada.token)
    assert "unknown" in await ops.refusal(ISSUE, user="user-2", guest=bo.id)
    assert "taken" in await ops.refusal(ISSUE, user="user-2", name="Bo")
    for user in "", "a\0", "x" * 256:
        assert "1 to 255" in await ops.refusal(ISSUE, user=user)
    assert len(await ops.changes()) == 3
