"""Each game's own rules. They are pure, so one database is enough."""

import pytest

from tests.support.categories import (
    Seat,
    agreeable,
    bridge_word,
    home_of,
    members_of,
    misfit_of,
    outsiders,
    pile_group,
    reworded,
    score_in,
    sort_of,
    threaded_link,
)


@pytest.fixture
def environment(sqlite_environment):
    return sqlite_environment


async def test_pile_replaces_accepted_words_in_place_and_takes_a_category_once(ada):
    pile = await Seat.at(ada, "PILE")
    before, group = pile["words"], pile_group(pile.play)
    shouted = [word.upper() for word in group["words"]]
    assert await pile.tries("submitPileGroup", category=group["category"], words=shouted) is True
    changed = [old for old, new in zip(before, pile["words"], strict=True) if old != new]
    assert (changed, pile["score"], pile["cleared"]) == (group["words"], 3, [group])
    again = f"Kinds of {group['category']}!"
    words = pile["words"][:3]
    assert await pile.tries("submitPileGroup", category=again, words=words) == "ALREADY_PLAYED"


async def test_pile_keeps_rejected_words_and_says_why(ada):
    pile = await Seat.at(ada, "PILE")
    before, group = pile["words"], pile_group(pile.play)
    stray = next(word for word in outsiders(group["category"]) if word in before)
    words = [*group["words"], stray]
    payload = await pile.move("submitPileGroup", category=reworded(group["category"]), words=words)
    [verdict] = payload["verdicts"]
    assert [each["fits"] for each in verdict["words"]] == [True, True, True, False]
    assert (verdict["reason"], verdict["judge"]) == ("It is not.", "gemma4:latest")
    assert (pile["words"], pile["score"]) == (before, 0)


async def test_pile_refuses_a_malformed_group(ada):
    pile = await Seat.at(ada, "PILE")
    a, b, c = pile["words"][:3]
    for category, words, refusal in [
        ("pets", [a, b], "WORD_COUNT"),
        ("pets", pile["words"][:6], "WORD_COUNT"),
        ("pets", [a, b, b], "INVALID_INPUT"),
        ("pets", [a, b, "zzz"], "NOT_ON_BOARD"),
        ("x" * 61, [a, b, c], "LENGTH"),
        (" ?! ", [a, b, c], "LENGTH"),
        ("pe\0ts", [a, b, c], "INVALID_CHARACTERS"),
        ("cats оr cars", [a, b, c], "INVALID_CHARACTERS"),
        ("fucking pets", [a, b, c], "MODERATED"),
    ]:
        assert await pile.tries("submitPileGroup", category=category, words=words) == refusal


async def test_bridge_pays_for_speed_and_moves_on_after_ten_seconds(ada, clock):
    bridge = await Seat.at(ada, "BRIDGE")
    clock.advance(seconds=2.5)
    assert await bridge.tries("submitBridgeWord", pair=1, word="bureaucracy") is False
    await score_in(bridge)
    assert (bridge["score"], bridge["pair"]["remainingMs"]) == (17, 10_000)

    late = bridge_word(bridge.play)
    clock.advance(seconds=21)
    assert await bridge.tries("submitBridgeWord", **late) == "OUT_OF_TURN"
    assert (bridge["pair"]["number"], bridge["pair"]["remainingMs"]) == (4, 9000)
    assert bridge["crossings"][1] == {"word": None, "points": 0, "knownAnswer": late["word"]}
    await bridge.move("submitBridgeWord", pair=4)
    assert (bridge["pair"]["number"], bridge["score"]) == (5, 17)

    clock.advance(hours=1)
    await bridge.look()
    assert (bridge["status"], bridge["pair"], len(bridge["crossings"])) == ("FINISHED", None, 7)


async def test_threaded_belt_moves_and_three_rejections_end_it(ada, clock):
    chain = await Seat.at(ada, "THREADED")
    link, belt = threaded_link(chain.play), chain["belt"]
    await score_in(chain)
    assert chain["chain"][1] == {"word": link["word"], "via": link["category"]}
    assert chain["belt"][:7] == [word for word in belt if word != link["word"]]

    belt = chain["belt"]
    clock.advance(seconds=3.5)
    await chain.look()
    assert (chain["belt"][:7], chain["beltMovesInMs"]) == (belt[1:], 2500)
    nonsense = {"category": "moods of teapots"}
    assert await chain.tries("submitThreadedLink", word=belt[0], **nonsense) is False
    clock.advance(seconds=1)
    assert await chain.tries("submitThreadedLink", word=belt[0], **nonsense) == "NOT_ON_BOARD"
    for word in belt[1:3]:
        assert await chain.tries("submitThreadedLink", word=word, **nonsense) is False
    assert (chain["status"], chain["score"], chain["rejectionsLeft"]) == ("FINISHED", 1, 0)


async def test_stretch_refuses_a_repeat_for_free_and_forgives_one_rejection(ada):
    stretch = await Seat.at(ada, "STRETCH")
    await score_in(stretch)
    for repeat in stretch["given"][0], stretch["found"][0].upper():
        assert await stretch.tries("submitStretchWord", word=repeat) == "ALREADY_PLAYED"
    assert await stretch.tries("submitStretchWord", word="xqzzy") == "UNKNOWN_WORD"
    assert await stretch.tries("submitStretchWord", word="bureaucracy") is False
    assert (stretch["status"], stretch["rejectionsLeft"]) == ("PLAYING", 1)
    assert await stretch.tries("submitStretchWord", word="nostalgia") is False
    assert (stretch["status"], stretch["score"]) == ("FINISHED", 1)
    late = members_of(stretch["category"])[-1]
    assert await stretch.tries("submitStretchWord", word=late) == "GAME_OVER"


def spoiled(groups, name="moods of teapots"):
    return [groups[0] | {"category": name}, *groups[1:]]


async def test_inverse_scores_tightness_less_failed_attempts(ada):
    inverse = await Seat.at(ada, "INVERSE")
    groups = sort_of(inverse["words"])
    payload = await inverse.move("submitInverseSort", groups=spoiled(groups))
    assert [each["accepted"] for each in payload["verdicts"]] == [False, True, True, True]
    for sort, refusal in [
        (spoiled(groups)[::-1], "ALREADY_PLAYED"),
        (spoiled(groups, groups[1]["category"]), "ALREADY_PLAYED"),
        (groups[:3], "WORD_COUNT"),
        ([*groups[:3], groups[3] | {"words": groups[0]["words"]}], "INVALID_INPUT"),
    ]:
        assert await inverse.tries("submitInverseSort", groups=sort) == refusal
    assert (inverse["attemptsLeft"], inverse["solution"]) == (2, None)
    await score_in(inverse)
    assert (inverse["status"], inverse["score"]) == ("FINISHED", 20 + 4 * 4 - 5)
    query = "{ viewer { categoryPlay(game: INVERSE) { ... on InversePlay { shareText } } } }"
    seen = await ada.query(query)
    shared = seen["viewer"]["categoryPlay"]["shareText"].splitlines()
    assert shared == ["Inverse: 31", "❌✅✅✅", "✅✅✅✅", *["🟩🟩🟩🟩⬜"] * 4]


async def test_inverse_shows_a_solution_after_three_failures(ada):
    inverse = await Seat.at(ada, "INVERSE")
    for name in "moods", "whims", "quirks":
        await inverse.move("submitInverseSort", groups=spoiled(sort_of(inverse["words"]), name))
    assert (inverse["status"], inverse["score"]) == ("FINISHED", 0)
    assert {word for each in inverse["solution"] for word in each["words"]} == {*inverse["words"]}


@pytest.mark.parametrize(("redeemed", "score"), [(True, 5 + 4), (False, 5)])
async def test_misfit_pays_for_the_pick_and_then_for_a_category(ada, redeemed, score):
    misfit = await Seat.at(ada, "MISFIT")
    odd = misfit_of(misfit.play)
    assert await misfit.tries("redeemMisfit", category="pets") == "OUT_OF_TURN"
    assert misfit["misfit"] is None
    await misfit.move("pickMisfit", word=odd)
    assert await misfit.tries("pickMisfit", word=odd) == "OUT_OF_TURN"
    category = home_of(odd) if redeemed else misfit["category"]
    assert await misfit.tries("redeemMisfit", category=category) is redeemed
    assert (misfit["status"], misfit["score"]) == ("FINISHED", score)


async def test_a_wrong_pick_ends_misfit(ada):
    misfit = await Seat.at(ada, "MISFIT")
    odd = misfit_of(misfit.play)
    await misfit.move("pickMisfit", word=next(word for word in misfit["words"] if word != odd))
    assert (misfit["status"], misfit["score"], misfit["misfit"]) == ("FINISHED", 0, odd)


async def test_hidden_counts_the_best_attempt_and_a_broad_one_for_little(ada, openai):
    hidden = await Seat.at(ada, "HIDDEN")
    openai.reply = lambda question: agreeable(
        question, hidden["words"] if question["category"] == "kindred things" else [""]
    )
    assert await hidden.tries("submitHiddenCategory", category="Things that exist") is True
    assert hidden["score"] == 1
    assert await hidden.tries("submitHiddenCategory", category="kindred things") is True
    assert await hidden.tries("submitHiddenCategory", category="moods of teapots") is False
    assert await hidden.tries("submitHiddenCategory", category="words") is True
    vowels = await hidden.tries("submitHiddenCategory", category="words with a vowel")
    assert (vowels, hidden["score"], hidden["dealtAs"]) == ("TRIVIAL_CATEGORY", 5, None)
    await hidden.move("quitCategoryGame")
    assert set(hidden["words"]) <= set(members_of(hidden["dealtAs"]))
