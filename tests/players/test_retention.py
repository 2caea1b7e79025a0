"""What is cleared, and what stays."""

import pytest

from domain.audit import audit
from tests.support.categories import Seat, deck_judge, pile_group
from tests.support.client import code
from tests.support.corpus import forget_rows
from tests.support.sync import Party


@pytest.fixture
async def world(start_world, openai):
    openai.reply = deck_judge
    world = await start_world(openai.environment, judge="ollama")
    await world.seed(forget_rows())
    return world


async def rows(world, *tables):
    return [(await world.sql(f"SELECT count(*) FROM {table}"))[0][0] for table in tables]


async def wait(world, clock, **amount):
    clock.advance(**amount)
    await world.run_jobs()


async def test_a_key_is_remembered_for_a_week_and_the_play_for_good(world, pair, clock):
    pile = await Seat.at(pair[0], "PILE")
    move = pile_group(pile.play) | {"idempotencyKey": "k"}
    await pile.move("submitPileGroup", **move)
    await wait(world, clock, days=7)
    assert await pile.tries("submitPileGroup", **move) is True
    await wait(world, clock, days=1)
    assert await rows(world, "receipt", "room", "room_version") == [0, 1, 1]
    assert (await pile.look())["score"] == 3


async def test_a_room_that_everyone_left_goes_after_a_day(world, pair, clock):
    party = await Party.gather(pair)
    for seat in 0, 1:
        await party.act(seat, "leaveSyncRoom")
    await wait(world, clock, days=1)
    assert await rows(world, "room", "room_version") == [0, 0]
    assert await pair[1].viewer("syncRoom { id }") == {"syncRoom": None}


async def test_expired_tokens_go(world, clock):
    await world.stranger().register("Ada")
    await wait(world, clock, days=89)
    laptop = world.stranger()
    await laptop.sign_in("Ada")
    await wait(world, clock, days=1)
    assert (await rows(world, "player_token"), await laptop.coins()) == ([1], (1000, 0))


async def test_only_a_guest_who_never_played_and_stays_away_is_cleared(world, clock):
    gone, visitor, member, challenged, roomer = [await world.guest(f"Guest {n}") for n in range(5)]
    player = await world.player_in_a_round()
    await player.mutate("blockPlayer", "PlayerInput", "", playerId=gone.id)
    await member.register("Member")
    await (await world.guest()).offer(challenged)
    await (await Party.gather([roomer], start=False)).act(0, "leaveSyncRoom")
    await world.runtime.presence.save()
    await wait(world, clock, days=29)
    assert await rows(world, "balance") == [7]
    await visitor.viewer()
    await world.runtime.presence.save()
    await wait(world, clock, days=1)
    assert await gone.viewer() is None
    for kept in visitor, member, challenged, roomer, player:
        assert await kept.viewer()
    assert not code(await world.stranger().as_guest("Guest 0"))
    assert (await world.db.read(audit)).faults == []
