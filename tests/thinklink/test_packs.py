"""Public and private packs, frozen and learning ones, and asking for a pack or a category."""

import json
from collections import Counter

import pytest

from domain.audit import audit
from tests.support.client import code
from tests.support.corpus import BEACH, FORGET, forget_rows
from tests.support.packs import LAKE, outings

LISTED = "{ packs { nodes { name } } prompts { nodes { text } } }"
BY_CODE = "query($code: String!) { pack(code: $code) { id promptCount categories { name } } }"
WINS = "{ leaderboard(kind: CHALLENGE_WINS) { entries { nodes { score } } } }"

only_sqlite = pytest.mark.parametrize("environment", ["sqlite"], indirect=True)


async def dealt(player, *guesses, **choice):
    """The prompt, whether it was free, and whether its board was shown."""
    started = await player.start(**choice)
    assert not code(started), started
    await player.play(*guesses)
    ended = (await player.quit())["round"]
    return ended["prompt"]["text"], ended["practice"], ended["result"]["ideas"] is not None


async def test_a_private_pack_is_free_endless_and_only_for_those_with_its_code(start_world):
    world = await start_world(open_practice="on")
    await world.seed(forget_rows())
    pack_id, ada, bo = await outings(world), await world.guest(), await world.guest()
    found = (await ada.query(BY_CODE, code=pack_id.removeprefix("pack_").lower()))["pack"]
    assert found == {
        "id": pack_id,
        "promptCount": 2,
        "categories": [{"name": "Inland"}, {"name": "Sea"}],
    }
    rounds = [await dealt(ada, "towel", packId=pack_id) for _ in range(2)]
    assert sorted(rounds) == [(LAKE, True, True), (BEACH, True, True)]
    assert await dealt(ada, packId=pack_id, category="sea") == (BEACH, True, True)
    assert await ada.coins() == (1000, 0)

    prompt_id = (await ada.round())["prompt"]["id"]
    assert await bo.query(LISTED) == {
        "packs": {"nodes": [{"name": "main"}]},
        "prompts": {"nodes": [{"text": FORGET}]},
    }
    assert await bo.query(f'{{ node(id: "{prompt_id}") {{ id }} }}') == {"node": None}
    assert code(await bo.start(practicePromptId=prompt_id)) == "NOT_FOUND"
    assert code(await bo.start(category="Sea")) == "NO_FRESH_PROMPT"
    assert (await dealt(bo))[0] == FORGET
    assert code(await bo.start()) == "NO_FRESH_PROMPT"
    assert (await bo.start_daily())["round"]["prompt"]["text"] == FORGET


async def test_a_public_pack_is_paid_while_fresh_and_then_free_with_its_boards_still_to_earn(
    world, clock
):
    pack_id, ada = await outings(world, public=True), await world.guest()
    assert await dealt(ada, category="Inland") == (LAKE, False, False)
    assert code(await ada.start(category="Inland")) == "NO_FRESH_PROMPT"
    rounds = []
    for _ in range(3):
        clock.advance(minutes=1)
        rounds.append(await dealt(ada, packId=pack_id))
    assert rounds == [(BEACH, False, False), (LAKE, True, False), (BEACH, True, False)]
    assert await dealt(ada, "towel", "hat", packId=pack_id) == (LAKE, True, True)
    assert await ada.coins() == (800, 0)


@only_sqlite
async def test_a_bad_choice_is_refused_and_costs_nothing(world, pair):
    ada, _ = pair
    for choice, refusal in [
        ({"packId": "pack_NOSUCHCODE"}, "NOT_FOUND"),
        ({"packId": "MAIN"}, "NOT_FOUND"),
        ({"packId": "pack_MAIN", "category": "Nothing"}, "NO_FRESH_PROMPT"),
        ({"category": "a\0b"}, "NO_FRESH_PROMPT"),
    ]:
        assert [code(await ada.start(**choice)), code(await ada.create(**choice))] == [refusal] * 2
    assert code(await ada.start(packId="pack_MAIN", practicePromptId="prompt_1")) == "INVALID_INPUT"
    assert await ada.coins() == (1000, 0)


async def test_a_race_on_a_private_pack_is_free_and_ranks_nobody(world, pair, clock):
    (ada, bo), pack_id = pair, await outings(world)
    await bo.register("Bo")
    await world.sql("UPDATE balance SET wallet = 0")
    offered = (await ada.create(bo, packId=pack_id, category="Sea"))["challenge"]
    started = (await bo.answer("accept", offered["id"]))["challenge"]
    assert (offered["free"], started["prompt"]["text"]) == (True, BEACH)
    await ada.challenge(offered["id"])
    assert code(await ada.start(packId=pack_id)) == "ROUND_IN_PROGRESS"
    await ada.play("towel")
    await ada.quit()
    await bo.quit()
    assert (await ada.challenge(offered["id"]))["winner"] == {"id": ada.id}
    assert (await ada.query(WINS))["leaderboard"]["entries"]["nodes"] == []

    await ada.answer("rematch", offered["id"])
    again = (await bo.answer("rematch", offered["id"]))["challenge"]
    assert (again["free"], again["prompt"]["text"]) == (True, BEACH)
    clock.advance(seconds=46)  # Ada never looks
    assert (await bo.challenge(again["id"]))["status"] == "CANCELLED"
    assert await ada.coins() == await bo.coins() == (0, 0)
    await world.sql("UPDATE balance SET wallet = 1000")
    assert (await world.db.read(audit)).faults == []


@only_sqlite
async def test_a_frozen_pack_keeps_its_shares_until_it_may_learn(world, clock, operator):
    pack_id = await outings(world, public=True)

    async def share_of_hat():
        player = await world.guest()
        await player.start(packId=pack_id, category="Sea")
        [idea] = (await player.guess("hat"))["guess"]["ideas"]
        await player.quit()
        for _ in range(2):
            clock.advance(minutes=2)
            await world.run_jobs()
        return idea["share"]

    assert [await share_of_hat() for _ in range(2)] == [pytest.approx(1 / 7)] * 2
    await operator("pack", "set", "outings", "--learning")
    assert [await share_of_hat() for _ in range(2)] == pytest.approx([1 / 7, 2 / 8])
    listed = json.loads(await operator("prompt", "list", "--pack", "Outings", "--json"))
    assert [(each["text"], each["plays"]) for each in listed] == [(BEACH, 4), (LAKE, 0)]


@only_sqlite
async def test_a_pack_that_goes_private_gets_a_new_code_which_is_not_logged(world, pair, ops):
    old_id = await outings(world, public=True)
    change = 'mutation { changePack(name: "%s", %s, reason: "Ours") { name code public } }'
    changed = (await ops.query(change % ("outings", 'public: false, newName: "Trips"')))[
        "changePack"
    ]
    assert (changed["name"], changed["public"]) == ("Trips", False)
    assert code(await pair[0].start(packId=old_id)) == "NOT_FOUND"
    assert not code(await pair[0].start(packId=f"pack_{changed['code']}"))
    assert await ops.changes() == [("change pack", "Ours")]
    assert changed["code"] not in str(await ops.query("{ changes { nodes { details } } }"))
    assert "stays public" in await ops.refusal(change % ("main", "public: false"))
    assert "Another pack" in await ops.refusal(change % ("Trips", 'newName: "MAIN"'))


@only_sqlite
async def test_a_run_of_private_prompts_favours_no_public_one(world):
    await world.seed(forget_rows(40))
    await outings(world)
    await world.sql("UPDATE tl_prompt SET pack_id = 2 WHERE prompt_id > 4")
    world.game.random.seed(0)
    firsts = Counter()
    for _ in range(40):
        firsts[(await (await world.guest()).start())["round"]["prompt"]["id"]] += 1
    assert (len(firsts), max(firsts.values()) < 22) == (4, True), firsts
