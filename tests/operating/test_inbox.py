"""Reports, from the player's mutation to the operator's mend."""

import json

from domain.audit import audit
from tests.support.categories import Seat, deck_judge, outsiders
from tests.support.client import code
from tests.support.corpus import MISSES
from tests.support.operator import OperatorClient

MISS = MISSES[0]


async def report(player, kind, **fields):
    return code(await player.mutate(f"report{kind}", f"Report{kind}Input", "reported", **fields))


async def dispute(world, text):
    player = await world.player_in_a_round()
    await player.play(text)
    assert await report(player, "Guess", roundId=player.round_id, text=text) is None
    return player


async def groups(ops):
    found = (await ops.query("{ openReports { size first { id text } } }"))["openReports"]
    return [(each["first"]["id"], each["first"]["text"], each["size"]) for each in found]


def action(name, id_, more=""):
    return f"""mutation {{
        done: {name}(id: "{id_}", reason: "why" {more}) {{ reports refundedRounds }} }}"""


async def act(ops, *how):
    return tuple((await ops.query(action(*how)))["done"].values())


async def case(ops, id_):
    query = "query($id: ID!) { reportCase(id: $id) { verdict why group { state } } }"
    return (await ops.query(query, id=id_))["reportCase"]


async def gets(world, text):
    guess = (await (await world.player_in_a_round()).guess(text))["guess"]
    return guess["outcome"], [idea["label"] for idea in guess["ideas"]]


async def test_one_action_mends_closes_and_refunds_once(world, ops):
    ada, bo = await dispute(world, MISS), await dispute(world, MISS.upper())
    await ada.play(MISSES[1])
    await report(ada, "Guess", roundId=ada.round_id, text=MISSES[1])
    await ada.quit()
    await world.run_jobs()
    [(first, _, size), (second, _, _)] = await groups(ops)
    assert (size, (await case(ops, first))["verdict"]) == (2, "STRIKE")

    wrong = action("mendAsWording", first, 'idea: "nothing", refund: true')
    assert "no idea called" in await ops.refusal(wrong)
    assert "is about a guess" in await ops.refusal(action("overrule", first))
    assert "no report" in await ops.refusal(action("dismissReport", "report_99"))
    assert await act(ops, "mendAsWording", first, 'idea: "lunch", refund: true') == (2, 2)
    assert "mended already" in await ops.refusal(action("dismissReport", first))
    assert await act(ops, "mendAsIdea", second, "refund: true") == (1, 0)

    assert await gets(world, MISS) == ("HIT", ["lunch"])
    assert await gets(world, MISSES[1]) == ("HIT", [MISSES[1]])
    assert (await case(ops, first))["group"] == [{"state": "MENDED"}] * 2
    assert (await groups(ops), await ada.coins(), await bo.coins()) == ([], (1000, 0), (1000, 0))
    assert await ops.changes() == [("make wording", "why"), ("make idea", "why")]

    await ada.mutate("deleteAccount", "DeleteAccountInput", "signedOut", password="")
    assert await world.sql("SELECT count(*) FROM report") == [(1,)]
    assert (await world.db.read(audit)).faults == []
    await world.sql("DELETE FROM tl_refund")
    assert len((await world.db.read(audit)).faults) == 2


async def test_a_wrong_hit_stops_matching_and_is_not_learned_again(world, ops):
    assert await gets(world, "spare phone") == ("HIT", ["phone"])
    await (await dispute(world, "spare phone")).quit()
    await world.run_jobs()
    [(id_, _, _)] = await groups(ops)
    assert await act(ops, "mendAsMiss", id_) == (1, 0)
    for _ in range(3):
        player = await world.player_in_a_round()
        assert await player.play("a spare phone", "phone") == ["STRIKE", "HIT"]
        await player.quit()
        await world.run_jobs()
    assert "operator" in (await case(ops, id_))["why"]


async def test_a_ruling_is_overruled_for_everyone(start_world, openai):
    openai.reply = deck_judge
    world = await start_world(openai.environment, judge="ollama")
    ops, ada, bo = await OperatorClient.of(world), await world.guest(), await world.guest()
    mine, theirs = await Seat.at(ada, "BENCH"), await Seat.at(bo, "BENCH")
    word = next(each for each in outsiders(mine["category"]) if each.isalpha())
    [verdict] = (await mine.move("claimBenchWord", word=word))["verdicts"]
    ruling = {"category": verdict["category"], "word": word}
    assert await report(bo, "Ruling", **ruling) == "NOT_FOUND"
    assert (verdict["accepted"], await report(ada, "Ruling", **ruling)) == (False, None)

    [(id_, _, _)] = await groups(ops)
    why = (await case(ops, id_))["why"]
    assert (verdict["judge"] in why, verdict["reason"] in why) == (True, True)
    await act(ops, "overrule", id_)
    [verdict] = (await theirs.move("claimBenchWord", word=word))["verdicts"]
    assert (verdict["accepted"], verdict["judge"]) == (True, "operator")


async def test_a_name_is_replaced_from_the_command_line(world, pair, operator):
    ada, bo = pair
    assert await report(ada, "Name", playerId=ada.id) == "NOT_ALLOWED"
    assert await report(ada, "Name", playerId=bo.id, comment="Rude") is None
    [group] = json.loads(await operator("inbox", "--json"))["reports"]
    assert "Rude" in await operator("inbox", "show", group["id"])
    assert "Closed 1 report" in await operator("inbox", "rename", group["id"], "--reason", "rude")
    assert (await bo.viewer("player { username }"))["player"]["username"] != "Bo"
    await bo.mutate("deleteAccount", "DeleteAccountInput", "signedOut", password="")
    assert await world.sql("SELECT count(*) FROM report") == [(0,)]
