"""The guards that hold under any judge, even one that agrees with the player."""

from dataclasses import replace

import pytest

from domain.categories.games.bench import Bench
from domain.categories.games.threaded import Threaded
from tests.support.categories import Seat, agreeable, begin_heist, deck_judge

BELT = ("okapi", "tapir", "ibex", "stoat", "lemur", "dingo")


@pytest.fixture
def environment(sqlite_environment):
    return sqlite_environment


async def dealt(world, player, game, state):
    runner = world.runtime.categories.runners[game]
    runner.game = replace(runner.game, deal=lambda _: state)
    return await Seat.at(player, game.upper())


async def threaded(world, player, first, *stream):
    state = Threaded(first=first, stream=stream, belt_seconds=3, rejections_left=3)
    return await dealt(world, player, "threaded", state)


async def test_threaded_takes_a_category_once_however_it_is_worded(world, ada, openai):
    openai.reply = lambda question: agreeable(question, only=BELT)
    chain = await threaded(world, ada, *BELT)

    async def link(category):
        return await chain.tries("submitThreadedLink", word=chain["belt"][0], category=category)

    assert await link("animals") is True
    for again in "Animals", "creatures", "more real animals", "members of the animal kingdom":
        assert await link(again) == "ALREADY_PLAYED"
    assert [await link(f"{kind} animals") for kind in ("shy", "wary", "timid", "quick")] == [
        True, True, "ALREADY_PLAYED", "ALREADY_PLAYED"
    ]  # fmt: skip
    assert await link("mammals") is True
    assert await link("warm-blooded furry things") is True
    assert (chain["score"], chain["rejectionsLeft"]) == (5, 3)


@pytest.mark.parametrize(
    ("category", "words", "result"),
    [
        ("red with anger", ("red", "anger"), True),
        ("things that sting", ("sting", "wasp"), True),
        ("lemon fruits", ("lemon", "citron"), True),
        ("oak vehicles", ("oak", "car"), "TRIVIAL_CATEGORY"),
        ("oak with car", ("oak", "car"), "TRIVIAL_CATEGORY"),
    ],
)
async def test_a_name_may_share_a_word_but_not_just_list_it(
    world, ada, openai, category, words, result
):
    openai.reply = lambda question: (
        agreeable(question, words) if question["category"] == category else deck_judge(question)
    )
    chain = await threaded(world, ada, *words)
    assert await chain.tries("submitThreadedLink", word=words[1], category=category) == result


async def test_bench_pays_nothing_for_the_kind_or_for_a_claim_with_its_kind_added(
    world, ada, bo, openai
):
    openai.reply = agreeable
    state = Bench(category="evergreens", rejections_left=1)
    first, second = [await dealt(world, player, "bench", state) for player in (ada, bo)]
    for seat, word, result in [
        (first, "plant", "CATEGORY_WORD"),
        (first, "trees", "CATEGORY_WORD"),
        (first, "green", "CATEGORY_WORD"),
        (first, "pine", True),
        (first, "pine tree", "ALREADY_PLAYED"),
        (second, "pine tree", "ALREADY_CLAIMED"),
        (second, "palm tree", True),
        (first, "palm", "ALREADY_CLAIMED"),
    ]:
        assert await seat.tries("claimBenchWord", word=word) == result, word


async def test_heist_refuses_a_broad_name_when_it_is_announced(ada, bo, openai):
    thief, _ = await begin_heist(ada, bo)
    assert await thief.in_turn("announceHeistCategory", category="things you can buy") == (
        "TRIVIAL_CATEGORY"
    )
    assert openai.requests == []
