import asyncio

import pytest

from tests.support.client import code


async def test_a_guest_starts_with_a_name_and_1000_coins(world):
    payload = await world.stranger().as_guest()
    assert payload["viewer"]["wallet"] == 1000
    assert payload["viewer"]["player"]["isGuest"]
    assert await world.stranger(payload["token"]).coins() == (1000, 0)


async def test_a_guest_who_registers_keeps_coins_history_and_round(world, player):
    guest_id = player.id
    await player.play("keys")
    await player.register("Ada")

    elsewhere = world.stranger()
    await elsewhere.sign_in("aDA")
    viewer = await elsewhere.viewer("wallet activeRound { id coverage } player { id isGuest }")
    assert viewer == {
        "wallet": 900,
        "activeRound": {"id": player.round_id, "coverage": 0.25},
        "player": {"id": guest_id, "isGuest": False},
    }
    assert code(await player.register("Grace")) == "ALREADY_REGISTERED"


async def test_a_name_is_unique_whatever_its_case_even_in_a_race(world):
    names = ["Zoë", "ZOË", "zoë", "Zoe\u0308", " zoË "]
    payloads = await asyncio.gather(*(world.stranger().as_guest(name) for name in names))
    assert sorted(code(each) or "" for each in payloads) == ["", *["USERNAME_TAKEN"] * 4]
    assert code(await world.stranger().register("zoë")) == "USERNAME_TAKEN"
    assert await world.movements() == {"welcome": 1}


async def test_wrong_credentials_do_not_say_which_part_was_wrong(world):
    await world.stranger().register("Ada")
    await world.guest("Guest")
    tries = [("Ada", "wrong horse"), ("Nobody", "correct horse"), ("Guest", ""), ("\0", "\0")]
    refusals = [(await world.stranger().sign_in(*each))["userErrors"] for each in tries]
    assert refusals[0][0]["code"] == "WRONG_CREDENTIALS"
    assert all(each == refusals[0] for each in refusals)


@pytest.mark.parametrize("password", ["short", "x" * 257])
async def test_a_password_has_limits(world, password):
    [error] = (await world.stranger().register("Ada", password))["userErrors"]
    assert (error["code"], error["field"]) == ("INVALID_PASSWORD", ["input", "password"])


async def test_secrets_are_stored_only_as_hashes(world):
    token = (await world.stranger().register("Ada"))["token"]
    [(password_hash,)] = await world.sql("SELECT password_hash FROM player WHERE username = 'Ada'")
    assert password_hash.startswith("$argon2id$")
    assert token[3:] not in str(await world.sql("SELECT * FROM player_token"))


async def test_signing_out_revokes_that_token_alone(world):
    phone, laptop = world.stranger(), world.stranger()
    await phone.register("Ada")
    await laptop.sign_in("Ada")
    assert (await phone.sign_out())["signedOut"]
    assert await phone.viewer() is None
    assert code(await phone.start()) == code(await phone.register("Bo")) == "UNAUTHENTICATED"
    assert await laptop.coins() == (1000, 0)


async def test_an_accounts_token_expires_but_a_guests_does_not(world, clock):
    guest, member = await world.guest(), await world.guest()
    from_guest_days = world.stranger(member.token)
    await member.register("Ada")
    assert await from_guest_days.viewer()
    clock.advance(days=90)
    assert await member.viewer() is None
    assert await from_guest_days.viewer() is None
    assert await guest.coins() == (1000, 0)


async def test_a_token_that_has_been_guessing_stops_when_revoked_or_expired(
    world, clock, start_world
):
    elsewhere = await start_world(idle_seconds=1_000_000)
    for end in "revoked", "expired":
        player = elsewhere.stranger()
        await player.register(end)
        clock.advance(days=89)
        await player.start()
        await player.play("keys")
        if end == "revoked":
            await world.stranger(player.token).sign_out()
        else:
            clock.advance(days=1)
        refused = await player.guess("phone")
        assert (code(refused), refused["round"]) == ("UNAUTHENTICATED", None)


async def test_changing_a_password_signs_out_everywhere_else(world):
    phone, laptop = world.stranger(), world.stranger()
    await phone.register("Ada")
    await laptop.sign_in("Ada")

    async def change(current):
        fields = {"currentPassword": current, "newPassword": "battery staple"}
        return await phone.enter("changePassword", "ChangePasswordInput", **fields)

    assert code(await change("wrong horse")) == "WRONG_CREDENTIALS"
    assert not code(await change("correct horse"))
    assert (await phone.coins(), await laptop.viewer()) == ((1000, 0), None)
    assert code(await laptop.sign_in("Ada")) == "WRONG_CREDENTIALS"
    assert not code(await laptop.sign_in("Ada", "battery staple"))


async def test_deleting_an_account_frees_the_name_and_spares_the_opponent(world, pair):
    ada, bo = pair
    await ada.register("Ada")
    third = await world.guest()
    offered = await third.offer(ada)
    challenge_id = await ada.race(bo)

    async def delete(password):
        return code(await ada.mutate("deleteAccount", "DeleteAccountInput", "", password=password))

    assert (await delete(None), await delete("correct horse")) == ("WRONG_CREDENTIALS", None)
    assert await ada.viewer() is None
    assert (await third.challenge(offered))["status"] == "CANCELLED"
    assert code(await third.create(ada)) == "NOT_FOUND"
    await bo.play("keys")
    await bo.quit()
    ended = await bo.challenge(challenge_id, "initiator { username } result { outcome }")
    assert ended == {"initiator": {"username": "(deleted)"}, "result": {"outcome": "WON"}}
    assert code(await world.stranger().sign_in("Ada")) == "WRONG_CREDENTIALS"
    assert not code(await world.stranger().register("Ada"))
    assert await world.unbalanced_players() == []
