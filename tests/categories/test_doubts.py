"""What a doubt, a repeat and an appeal do in each game."""

import pytest

from domain.categories.judge.verdicts import Question
from domain.common.limits import Caller
from tests.support.categories import (
    SOLO,
    Seat,
    begin_heist,
    misfit_of,
    score_in,
    sort_of,
    store_doubts,
)
from tests.support.operator import OperatorClient

NAMES = "moods", "whims", "quirks", "omens", "riddles"
WORDS = "bureaucracy", "nostalgia", "tariff", "sarcasm", "paradox"
VOLATILE = {"verdicts", "doubtsLeft"}
OVERRULE = 'mutation($id: ID!) { overrule(id: $id, reason: "It fits") { reports } }'


@pytest.fixture
def environment(sqlite_environment):
    return sqlite_environment


async def seated(player, game):
    seat = await Seat.at(player, game)
    if game == "MISFIT":
        await seat.move("pickMisfit", word=misfit_of(seat.play))
    return seat


def long_shot(seat, number, ending=""):
    """A move that only the model can answer: its name, its fields, and what is asked."""
    name, word = NAMES[number], WORDS[number]
    name = f"kinds of {name}" if ending else name
    match seat.kind:
        case "PILE":
            words = seat["words"][:3]
            return "submitPileGroup", {"category": name, "words": words}, {name: words}
        case "BRIDGE":
            asked = {seat["pair"][side]: [word] for side in ("first", "second")}
            return "submitBridgeWord", {"pair": 1, "word": word + ending}, asked
        case "THREADED":
            words = [seat["chain"][-1]["word"], seat["belt"][-1]]
            return "submitThreadedLink", {"category": name, "word": words[1]}, {name: words}
        case "STRETCH" | "BENCH":
            mutation = "submitStretchWord" if seat.kind == "STRETCH" else "claimBenchWord"
            return mutation, {"word": word + ending}, {seat["category"]: [word]}
        case "MISFIT":
            return "redeemMisfit", {"category": name}, {name: [seat["misfit"]]}
        case "HIDDEN":
            return "submitHiddenCategory", {"category": name}, {name: seat["words"]}
    first, *rest = sort_of(seat["words"])
    groups = [first | {"category": name}, *rest]
    return f"submit{seat.kind.title()}Sort", {"groups": groups}, {name: first["words"]}


async def try_doubted(world, seat, number):
    mutation, fields, asked = long_shot(seat, number)
    await store_doubts(world, asked)
    return (await seat.move(mutation, **fields))["verdicts"][0]


def standing(seat):
    return {field: value for field, value in seat.play.items() if field not in VOLATILE}


async def test_three_doubts_are_free_in_every_game_and_the_fourth_is_a_rejection(world, ada):
    for game in SOLO:
        seat = await seated(ada, game)
        before = standing(seat)
        for number in range(3):
            verdict = await try_doubted(world, seat, number)
            assert [verdict[key] for key in ("accepted", "unsure", "excused")] == [0, 1, 1], game
            assert (standing(seat), seat["doubtsLeft"]) == (before, 2 - number), game
        verdict = await try_doubted(world, seat, 3)
        assert (verdict["unsure"], verdict["excused"]) == (True, False), game
        assert (standing(seat) == before) is (seat.kind in {"PILE", "BRIDGE"}), game


async def test_an_accepted_move_gives_a_doubt_back_and_a_resent_one_takes_only_one(world, ada):
    bench = await Seat.at(ada, "BENCH")
    await store_doubts(world, {bench["category"]: ["tariff"]})
    for _ in range(2):
        payload = await bench.move("claimBenchWord", word="tariff", idempotencyKey="once")
        assert (payload["verdicts"][0]["excused"], bench["doubtsLeft"]) == (True, 2)
    assert await world.sql("SELECT count(*) FROM cg_claim") == [(0,)]
    for _ in range(2):
        await score_in(bench)
        assert bench["doubtsLeft"] == 3


async def test_a_doubt_does_not_excuse_a_sort_with_a_plain_mistake(world, ada):
    inverse = await Seat.at(ada, "INVERSE")
    groups = sort_of(inverse["words"])
    await store_doubts(world, {"moods": groups[0]["words"]})
    groups[0]["category"], groups[1]["category"] = "moods", "whims"
    verdicts = (await inverse.move("submitInverseSort", groups=groups))["verdicts"]
    assert [(each["unsure"], each["excused"]) for each in verdicts[:2]] == [(1, 0), (0, 0)]
    assert (inverse["attemptsLeft"], inverse["doubtsLeft"]) == (2, 3)


async def test_the_specification_forgives_nothing(start_games):
    world = await start_games(rules="spec")
    stretch = await Seat.at(await world.guest(), "STRETCH")
    await try_doubted(world, stretch, 0)
    assert stretch["status"] == "FINISHED"


async def test_heist_voids_a_few_doubted_claims_a_turn_and_fails_the_rest(world, ada, bo):
    thief, guard = await begin_heist(ada, bo)
    words = thief["pool"][:4]
    await store_doubts(world, {"moods": words, "whims": words})
    for team, rivals, name in (thief, guard, "moods"), (guard, thief, "whims"):
        await team.in_turn("announceHeistCategory", category=name)
        for word in words:
            await team.in_turn("claimHeistWord", word=word)
        await team.in_turn("passHeistPhase")
        before = (await rivals.look())["score"]
        for word, score in zip(words, [3, 2, 1, -2], strict=True):
            assert await rivals.in_turn("challengeHeistClaim", word=word) is False
            assert ((await team.look())["score"], rivals["score"]) == (score, before)
        assert len(rivals["pool"]) == 24
        await rivals.in_turn("passHeistPhase")


@pytest.mark.parametrize("is_doubt", [False, True])
async def test_a_turned_down_move_is_free_to_repeat_until_an_appeal_lets_it_score(
    start_games, is_doubt
):
    world = await start_games(rate_limits="off")
    ada, ops = await world.guest(), await OperatorClient.of(world)
    for game in SOLO:
        seat = await seated(ada, game)
        if game == "MISFIT" and not is_doubt:
            continue  # its one rejection ends it
        mutation, fields, asked = long_shot(seat, 2)
        await store_doubts(world, asked if is_doubt else {})
        assert await seat.tries(mutation, **fields) is False, game
        before = seat.play
        for again in fields, long_shot(seat, 2, "s")[1]:
            assert await seat.tries(mutation, **again) == "ALREADY_PLAYED", game
        assert seat.play == before, game

        await try_doubted(world, seat, 0)  # a later verdict does not hide it from an appeal
        for category, words in asked.items():
            for word in words:
                await appeal(ada, category, word)
        for group in (await ops.query("{ openReports { first { id } } }"))["openReports"]:
            await ops.query(OVERRULE, id=group["first"]["id"])
        score = seat["score"]
        assert await seat.tries(mutation, **fields) is True, game
        assert seat["score"] > score, game


async def appeal(player, category, word):
    ruling = {"category": category, "word": word}
    payload = await player.mutate("reportRuling", "ReportRulingInput", "reported", **ruling)
    assert payload["reported"], payload


async def test_an_overruling_covers_the_plural_and_the_categorys_other_names(world, ada, bo):
    deck = await world.runtime.categories.shared.decks.deck()
    ops, seat = await OperatorClient.of(world), await Seat.at(ada, "BENCH")
    await store_doubts(world, {seat["category"]: ["tariffs"]})
    await seat.move("claimBenchWord", word="tariffs")
    await appeal(ada, seat["category"], "tariffs")
    [group] = (await ops.query("{ openReports { first { id summary } } }"))["openReports"]
    assert "unsure" in group["first"]["summary"]
    await ops.query(OVERRULE, id=group["first"]["id"])

    question = Question(deck.named(seat["category"]).aliases[0], ("tariff",), None)
    [verdict] = await world.runtime.categories.shared.judge_move(Caller("", None), [question])
    assert verdict.accepted
    [verdict] = (await (await Seat.at(bo, "BENCH")).move("claimBenchWord", word="tariff"))[
        "verdicts"
    ]
    assert (verdict["accepted"], verdict["judgeName"]) == (True, "the staff")
