"""Recovery codes, and renewing a token."""

from datetime import datetime, timedelta

import pytest

from tests.support.client import code

RENEW = "mutation { renewToken { tokenExpiresAt userErrors { code } } }"


async def ask(client, password="correct horse", **fields):
    made = await client.mutate(
        "createRecoveryCode", "CreateRecoveryCodeInput", "recoveryCode", password=password, **fields
    )
    return code(made) or made["recoveryCode"]


async def recover(client, recovery_code, password="battery staple", username="ada"):
    fields = {"username": username, "recoveryCode": recovery_code, "newPassword": password}
    return code(await client.enter("recoverAccount", "RecoverAccountInput", **fields))


async def test_a_code_sets_a_new_password_once(empty_world):
    world = empty_world
    ada, phone = await world.guest(), world.stranger()
    assert await ask(ada) == "NOT_ALLOWED"
    await ada.register("Ada")
    assert await ask(ada, "wrong horse") == await recover(phone, "") == "WRONG_CREDENTIALS"
    replaced, kept = await ask(ada, idempotencyKey="1"), await ask(ada)
    assert await ask(ada, idempotencyKey="1") == "NOT_ALLOWED"
    assert kept.replace("-", "") not in str(await world.sql("SELECT * FROM player")).replace(
        "-", ""
    )
    assert await recover(phone, replaced) == "WRONG_CREDENTIALS"
    assert await recover(phone, kept, username="Nobody") == "WRONG_CREDENTIALS"
    assert await recover(phone, kept, "short") == "INVALID_PASSWORD"
    assert await recover(phone, kept.lower().replace("-", " ")) is None
    assert (phone.id, await ada.viewer()) == (ada.id, None)
    assert await recover(phone, kept) == "WRONG_CREDENTIALS"
    assert code(await ada.sign_in("Ada", "battery staple")) is None


@pytest.mark.parametrize("environment", ["sqlite"], indirect=True)
async def test_guessers_are_limited_and_a_new_password_or_deletion_ends_a_code(start_world):
    world = await start_world(rate_limits="on")
    ada, guesser = world.stranger(), world.stranger_at("203.0.113.9")
    await ada.register("Ada")
    kept = await ask(ada)
    assert {await recover(guesser, "AAAA") for _ in range(10)} == {"WRONG_CREDENTIALS"}
    assert await recover(guesser, kept) == "RATE_LIMITED"
    passwords = {"currentPassword": "correct horse", "newPassword": "correct horse"}
    await ada.enter("changePassword", "ChangePasswordInput", **passwords)
    assert await recover(ada, kept) == "WRONG_CREDENTIALS"
    await ask(ada)
    assert await ada.viewer("hasRecoveryCode") == {"hasRecoveryCode": True}
    await ada.mutate("deleteAccount", "DeleteAccountInput", "", password="correct horse")
    assert await world.sql("SELECT 1 FROM player WHERE recovery_digest IS NOT NULL") == []


async def test_a_token_can_be_renewed_until_it_expires(empty_world, clock):
    ada, phone = await empty_world.guest(), empty_world.stranger()
    assert (await ada.query(RENEW))["renewToken"] == {"tokenExpiresAt": None, "userErrors": []}
    await ada.register("Ada")
    signed_in = await phone.mutate(
        "signIn",
        "CredentialsInput",
        "token tokenExpiresAt",
        username="Ada",
        password="correct horse",
    )
    phone.token = signed_in.pop("token")
    assert (await phone.query("{ tokenExpiresAt }"))["tokenExpiresAt"] == signed_in[
        "tokenExpiresAt"
    ]
    clock.advance(days=89)
    renewed = (await ada.query(RENEW))["renewToken"]["tokenExpiresAt"]
    assert datetime.fromisoformat(renewed) == clock() + timedelta(days=90)
    clock.advance(days=1)
    assert await ada.viewer("wallet")
    assert code((await phone.query(RENEW))["renewToken"]) == "UNAUTHENTICATED"
