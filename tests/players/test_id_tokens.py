"""Signing in through a real OpenID Connect provider."""

import asyncio
import json
from datetime import UTC, datetime

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from jwt.algorithms import ECAlgorithm

from adapters.errors import OperatorError
from adapters.oidc.issuers import one_spelling, read_issuers
from tests.support.client import code
from tests.support.corpus import forget_rows
from tests.support.issuer import AUDIENCE, Provider
from tests.support.processes import thinklink

sqlite_only = pytest.mark.parametrize("environment", ["sqlite"], indirect=True)


@pytest.fixture
async def world(start_world, provider, clock):
    clock.now = datetime.now(UTC)  # the provider's
    return await start_world(oidc_issuers=provider.listing)


async def enter(client, id_token, **fields):
    """Gives the arrival, or why there was none."""
    payload = await client.mutate(
        "signInWithIdToken",
        "SignInWithIdTokenInput",
        "token arrival viewer { player { id } } userErrors { reason }",
        idToken=id_token,
        **fields,
    )
    if code(payload):
        return payload["userErrors"][0]["reason"] or code(payload)
    client.token, client.id = payload["token"], payload["viewer"]["player"]["id"]
    return payload["arrival"]


async def test_a_guest_keeps_everything_and_comes_back_anywhere(world, provider):
    await world.seed(forget_rows())
    ada = await world.player_in_a_round()
    belongings = "wallet activeRound { id } player { id username }"
    before = await ada.viewer(belongings)
    assert await enter(ada, provider.log_in("ada", nonce="n1"), nonce="n1") == "LINKED"
    phone, other = world.stranger("tl_expired"), await world.guest()
    left_behind = world.stranger(other.token)
    assert await enter(phone, provider.log_in("ada"), username="!") == "RETURNED"
    assert await enter(other, provider.log_in("ada")) == "SWITCHED"
    for client in ada, phone, other:
        assert await client.viewer(belongings) == before
    assert (await left_behind.viewer("player { isGuest }"))["player"]["isGuest"]
    assert await enter(ada, provider.log_in("bo")) == "ALREADY_REGISTERED"


async def test_an_identity_is_an_account_with_no_password(world, provider, clock):
    ada, id_token = world.stranger(), provider.log_in("ada")
    await world.guest("Bo")
    assert await enter(ada, id_token, username="Bo") == "USERNAME_TAKEN"
    assert await enter(ada, id_token, username="Ada") == "CREATED"
    clock.advance(days=31)
    await world.run_jobs()
    assert await ada.viewer("hasPassword player { username isGuest }") == {
        "hasPassword": False,
        "player": {"username": "Ada", "isGuest": False},
    }
    assert (await ada.query("{ tokenExpiresAt }"))["tokenExpiresAt"]
    assert code(await ada.register("Ada")) == "ALREADY_REGISTERED"
    assert code(await world.stranger().sign_in("Ada", "")) == "WRONG_CREDENTIALS"
    passwords = {"currentPassword": "", "newPassword": "battery staple"}
    changed = await ada.enter("changePassword", "ChangePasswordInput", **passwords)
    made = await ada.mutate("createRecoveryCode", "CreateRecoveryCodeInput", "", password="")
    assert code(changed) == code(made) == "NOT_ALLOWED"
    assert (await ada.mutate("deleteAccount", "DeleteAccountInput", "signedOut"))["signedOut"]
    assert await world.sql("SELECT * FROM player_identity") == []
    assert await enter(ada, provider.signed(clock)) == "CREATED"


async def test_first_sign_ins_at_once_make_one_player(world, provider):
    clients, id_token = [world.stranger() for _ in range(5)], provider.log_in("ada")
    arrivals = await asyncio.gather(*(enter(each, id_token) for each in clients))
    assert sorted(arrivals) == ["CREATED"] + ["RETURNED"] * 4
    assert (len({each.id for each in clients}), provider.key_fetches) == (1, 1)


@sqlite_only
async def test_each_fault_of_a_token_is_named(world, provider, clock):
    good, client = provider.log_in("ada"), world.stranger()
    claims = jwt.decode(good, options={"verify_signature": False})
    header, _, signature = good.split(".")
    with Provider() as unlisted:
        faulty = [
            ("ISSUER", unlisted.log_in("ada")),
            ("SIGNATURE", unlisted.signed(clock, iss=provider.url)),
            ("SIGNATURE", f"{header}.{provider.log_in('bo').split('.')[1]}.{signature}"),
            ("AUDIENCE", provider.log_in("ada", "their-game")),
            ("AUDIENCE", provider.signed(clock, aud=[AUDIENCE, "theirs"], azp="theirs")),
            ("ALGORITHM", jwt.encode(claims, "s" * 32, "HS256")),
            ("ALGORITHM", jwt.encode(claims, None, "none")),
            ("EARLY", provider.signed(clock, nbf=claims["exp"])),
            ("MALFORMED", provider.signed(clock, exp=None)),
            ("MALFORMED", provider.signed(clock, sub="a\0")),
            ("MALFORMED", provider.signed(clock, padding="x" * 20_000)),
            *(("MALFORMED", text) for text in ("", "a.b.c", "é")),
        ]
        assert [await enter(client, each) for _, each in faulty] == [why for why, _ in faulty]
        assert unlisted.key_fetches == 0
    assert await enter(client, good, nonce="n1") == "NONCE"
    like_auth0 = provider.signed(clock, iss=f"{provider.url}/", picture="x" * 3000)
    assert await enter(client, like_auth0) == "CREATED"
    assert await enter(client, good) == "RETURNED"
    clock.advance(minutes=62)
    assert await enter(client, good) == "EXPIRED"


@sqlite_only
async def test_rotated_keys_are_fetched_at_a_bounded_rate(world, provider, clock):
    client, old = world.stranger(), provider.log_in("ada")
    assert await enter(client, old) == "CREATED"
    provider.rotate_keys()
    new = provider.log_in("ada")
    assert {await enter(client, new) for _ in range(5)} == {"SIGNATURE"}
    clock.advance(seconds=10)
    assert [await enter(client, each) for each in (new, old)] == ["RETURNED", "SIGNATURE"]
    assert provider.key_fetches == 2
    clock.advance(hours=1)
    withdrawn = provider.signed(clock)
    provider.rotate_keys()
    assert await enter(client, withdrawn) == "SIGNATURE"


@sqlite_only
async def test_known_keys_outlast_a_provider_that_is_down_for_a_day(world, provider, clock):
    client = world.stranger()
    assert await enter(client, provider.log_in("ada")) == "CREATED"
    provider.stop()
    clock.advance(hours=23)
    assert await enter(client, provider.signed(clock)) == "RETURNED"
    clock.advance(hours=1)
    assert await enter(client, provider.signed(clock)) == "PROVIDER_UNAVAILABLE"
    assert await client.viewer("wallet")


@sqlite_only
async def test_only_sound_documents_and_signing_keys_are_believed(world, provider, clock):
    client, discovery = world.stranger(), "/.well-known/openid-configuration"
    for faulty in (
        {discovery: {"issuer": f"{provider.url}/other", "jwks_uri": f"{provider.url}/jwks"}},
        {discovery: {"issuer": provider.url, "jwks_uri": "/jwks"}},
        {discovery: ["nonsense"]},
        {"/jwks": {"keys": [{"kty": "oct", "k": "c2VjcmV0"}, {"kty": "RSA"}, {}]}},
    ):
        provider.instead = faulty
        assert await enter(client, provider.signed(clock)) == "PROVIDER_UNAVAILABLE"
        clock.advance(seconds=10)
    key = ec.generate_private_key(ec.SECP256R1())
    public = ECAlgorithm.to_jwk(key.public_key(), as_dict=True)
    provider.instead = {
        "/jwks": {"keys": [public | {"kid": use, "use": use} for use in ("enc", "sig")]}
    }
    claims = jwt.decode(provider.signed(clock), options={"verify_signature": False})
    for use, outcome in ("enc", "SIGNATURE"), ("sig", "CREATED"):
        assert await enter(client, jwt.encode(claims, key, "ES256", {"kid": use})) == outcome


def test_doctor_tries_each_issuer(sqlite_environment, provider):
    listed = {"THINKLINK_OIDC_ISSUERS": f"{provider.listing}, {provider.url}/realms/typo app"}
    findings = json.loads(thinklink(sqlite_environment | listed, "doctor", "--json").stdout)
    [finding] = [each for each in findings if each["check"] == "issuers"]
    assert (finding["ok"], provider.key_fetches) == (False, 1)
    assert "typo/.well-known/openid-configuration answered with HTTP 404" in finding["detail"]


def test_the_list_of_issuers():
    google, auth0 = read_issuers("accounts.google.com web ios, https://team.auth0.com/ app,")
    assert google.url == one_spelling("https://accounts.google.com")
    assert (google.audiences, auth0.url) == ({"web", "ios"}, one_spelling("https://team.auth0.com"))
    for setting, fault in {
        "http://id.example app": "not a plain https",
        "https://id.example web, ios": "issuer 2",
        "https://id.example": "no audience",
        "https://id.example a, https://id.example/ b": "twice",
    }.items():
        with pytest.raises(OperatorError, match=fault):
            read_issuers(setting)
