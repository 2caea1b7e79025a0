"""Nobody pays for, or loses, a race that they never saw."""

import pytest

from domain.audit import audit
from tests.support.client import code
from tests.support.corpus import forget_rows
from tests.support.live import listening, over_socket

WAITING = "status accepted obstacle { reason player { id } } absentPlayer { id }"
RECORD = "player { statistics { roundsPlayed challengesWon challengesLost challengesTied } }"


@pytest.fixture
async def world(empty_world):
    await empty_world.seed(forget_rows(4))
    yield empty_world
    assert (await empty_world.db.read(audit)).faults == []


async def quick_match(player):
    matched = await player.query("mutation { quickMatch { challenge { id status } } }")
    return matched["quickMatch"]["challenge"]


async def invitation(ada, bo):
    return await ada.offer()


async def challenge(ada, bo):
    return await ada.offer(bo)


async def rematch(ada, bo):
    first = await ada.race(bo)
    for player in ada, bo:
        await player.quit()
    return (await ada.answer("rematch", first))["challenge"]["id"]


@pytest.mark.parametrize("offer", [invitation, challenge, rematch])
async def test_an_accepted_challenge_waits_for_its_sender_at_no_cost(world, pair, clock, offer):
    ada, bo = pair
    offered, before = await offer(ada, bo), await world.movements()
    clock.advance(minutes=2)
    assert not code(await bo.answer("accept", offered))
    await world.run_jobs()
    assert await bo.challenge(offered, WAITING) == {
        "status": "PENDING",
        "accepted": True,
        "obstacle": {"reason": "AWAY", "player": {"id": ada.id}},
        "absentPlayer": None,
    }
    assert await world.movements() == before
    assert code(await (await world.guest()).answer("accept", offered))

    await ada.viewer("wallet")  # any sign of life
    await world.run_jobs()
    for player in ada, bo:
        assert (await player.challenge(offered))["progress"]["remainingSeconds"] == 300


async def test_it_waits_for_the_friend_in_turn_and_they_may_back_out(world, pair, clock):
    ada, bo = pair
    offered = await ada.offer()
    clock.advance(minutes=2)
    await bo.answer("accept", offered)
    clock.advance(minutes=2)
    waiting = await ada.challenge(offered, WAITING)
    assert waiting["obstacle"] == {"reason": "AWAY", "player": {"id": bo.id}}
    assert (await bo.answer("decline", offered))["challenge"]["status"] == "CANCELLED"
    assert [await each.coins() for each in pair] == [(1000, 0)] * 2


async def test_one_who_left_just_before_is_refunded_and_the_other_plays_on(world, pair, clock):
    ada, bo = pair
    offered = await ada.offer()
    assert (await bo.answer("accept", offered))["challenge"]["status"] == "ACTIVE"
    await bo.play("keys")
    clock.advance(seconds=45)
    await world.run_jobs()
    told = await bo.challenge(offered, WAITING)
    assert (told["status"], told["absentPlayer"]) == ("CANCELLED", {"id": ada.id})
    clock.advance(minutes=10)
    assert await bo.play("phone", "wallet") == ["HIT", "HIT"]
    await bo.quit()

    result = (await ada.challenge(offered))["myRound"]["result"]
    assert (result["ending"], result["netWalletChange"], result["ideas"]) == ("CALLED_OFF", 0, None)
    assert [await each.coins() for each in pair] == [(1000, 0), (1028, 11)]
    records = [(await each.viewer(RECORD))["player"]["statistics"] for each in pair]
    assert [list(record.values()) for record in records] == [[0, 0, 0, 0], [1, 0, 0, 0]]


@pytest.mark.parametrize(
    "look",
    [
        "activeRound { id }",
        "inbox { active { myRound { id } } }",
        "inbox { active { progress { version } } }",
        "rounds { nodes { prompt { text } } }",
    ],
)
async def test_one_who_has_looked_cannot_leave_for_a_refund(world, pair, clock, look):
    ada, bo = pair
    offered = await ada.offer()
    await bo.answer("accept", offered)
    await bo.play("keys")
    await ada.viewer(look)
    clock.advance(minutes=5)
    assert (await bo.challenge(offered))["winner"] == {"id": bo.id}
    assert await ada.coins() == (900, 0)


async def test_quick_match_passes_over_one_who_has_gone(pair, clock):
    ada, bo = pair
    await quick_match(ada)
    clock.advance(seconds=45)
    assert (await quick_match(bo))["status"] == "PENDING"
    assert (await quick_match(ada))["status"] == "ACTIVE"


async def test_leaving_before_a_bot_accepts_costs_nothing(world, clock):
    ada = await world.guest()
    [bot, *_] = (await ada.query("{ bots { id } }"))["bots"]
    await ada.create(opponentId=bot["id"])
    for seconds in 1, 45:
        clock.advance(seconds=seconds)
        await world.run_jobs()
    assert (await world.movements())["refund"] == 1
    assert await ada.coins() == (1000, 0)


async def test_a_sender_and_the_friend_are_told_why_an_invitation_cannot_be_taken(world, pair):
    ada, bo = pair
    created = (await ada.create())["challenge"]
    query = "query($code: String!) { invitation(code: $code) { obstacle { reason } } }"

    async def reasons():
        own = await ada.challenge(created["id"], WAITING)
        shown = (await bo.query(query, code=created["code"]))["invitation"]
        return {each["obstacle"] and each["obstacle"]["reason"] for each in (own, shown)}

    assert await reasons() == {None}
    await ada.start()
    assert await reasons() == {"IN_A_ROUND"}
    await ada.quit()
    await world.sql("UPDATE balance SET wallet = wallet - 850")
    assert await reasons() == {"NO_COINS"}
    await world.sql("UPDATE balance SET wallet = wallet + 850")


async def test_coming_back_for_a_moment_is_not_seeing_the_race(world, pair, clock):
    ada, bo = pair
    offered = await ada.offer()
    clock.advance(minutes=2)
    await bo.answer("accept", offered)
    await ada.viewer("wallet")
    await world.run_jobs()
    assert (await bo.challenge(offered))["status"] == "ACTIVE"
    clock.advance(seconds=45)
    await world.run_jobs()
    assert [await each.coins() for each in pair] == [(1000, 0), (900, 0)]


async def test_an_event_shows_no_bars_and_no_prompt_for_free(world, pair, clock):
    ada, bo = pair
    offered = await ada.offer()
    await bo.answer("accept", offered)
    await bo.play("keys")
    inbox = "subscription {{ event: inbox {{ active {{ {} }} }} }}".format
    async with listening(world.app) as url:
        async with over_socket(url, ada, inbox("progress { opponent { coverage } }")) as stream:
            assert (await stream.next())["active"] == [{"progress": {"opponent": {"coverage": 0}}}]
        assert await world.sql("SELECT initiator_has_looked FROM tl_challenge") == [(False,)]
        async with over_socket(url, ada, inbox("prompt { text }")) as stream:
            await stream.next()
    clock.advance(minutes=5)
    assert (await bo.challenge(offered))["winner"] == {"id": bo.id}
