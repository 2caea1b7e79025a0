"""Guessing a password stays slow, and locks nobody out."""

import pytest
from argon2 import PasswordHasher

from domain.players import passwords
from tests.support.client import ERRORS, code


@pytest.fixture
def environment(sqlite_environment, monkeypatch):
    monkeypatch.setattr(passwords, "_hasher", PasswordHasher(1, 8, 1))  # there are many tries
    return sqlite_environment | {"THINKLINK_RATE_LIMITS": "on"}


@pytest.fixture
async def owner(empty_world):
    player = empty_world.stranger_at("192.0.2.1")
    await player.register("Ada")
    return player


async def tries_allowed(world, addresses, each, name="Ada"):
    clients = [world.stranger_at(address) for address in addresses for _ in range(each)]
    codes = [code(await client.sign_in(name, "wrong horse")) for client in clients]
    return codes.count("WRONG_CREDENTIALS")


async def test_one_guesser_keeps_the_owner_out_of_nowhere(empty_world, owner):
    for name in "Ada", "Nobody":
        assert await tries_allowed(empty_world, ["203.0.113.1"], 30, name) == 10
    for address in "192.0.2.1", "198.51.100.1":
        assert not code(await empty_world.stranger_at(address).sign_in("Ada"))
    fields = {"currentPassword": "correct horse", "newPassword": "battery staple"}
    assert not code(await owner.enter("changePassword", "ChangePasswordInput", **fields))


async def test_one_sites_many_ipv6_addresses_count_as_one(empty_world, owner):
    addresses = [f"2001:db8:1:{number:x}::1" for number in range(50)]
    assert await tries_allowed(empty_world, addresses, 1) == 10 + 3
    assert not code(await empty_world.stranger_at("2001:db8:2::1").sign_in("Ada"))


async def test_a_crowd_of_guessers_is_capped_and_a_known_address_gets_in(empty_world, owner):
    addresses = [f"203.0.113.{number}" for number in range(220)]
    assert await tries_allowed(empty_world, addresses, 3) == 10 + 600
    assert not code(await owner.sign_in("Ada"))


async def test_a_request_tries_one_password(empty_world, owner):
    sign_in = f'signIn(input: {{username: "Ada", password: "correct horse"}}) {{ {ERRORS} }}'
    reply = await empty_world.stranger().query(f"mutation {{ a: {sign_in} b: {sign_in} }}")
    assert list(map(code, reply.values())) == [None, "NOT_ALLOWED"]
