"""The daily job that generates tomorrow's Coalition board."""

import asyncio
import json
from datetime import date

import pytest

from adapters.errors import OperatorError
from domain.categories.decks.dealer import Group
from domain.categories.decks.files import bundled_deck
from domain.categories.generator.publishing import prepare_days
from domain.categories.generator.screening import screen
from domain.categories.generator.themes import share_theme
from domain.categories.wording import name_key
from tests.support.categories import Seat, agreeable, members_of, outcome, score_in
from tests.support.corpus import forget_rows
from tests.support.generating import FIRST, SECOND, Models, changed, groups_of
from workers.arq_worker import work
from workers.boards import prepare_board
from workers.in_server import running_in_background

TOMORROW = date(2030, 1, 8)
CHATS = {"chat", "completions"}

# A draft, and the one kind of fault that the rules find in it.
BROKEN = [
    ("I would rather not.", "shape"),
    ('{"groups": [{"category": 7, "words": []}]}', "shape"),
    (dict(list(FIRST.items())[:3]), "shape"),
    (changed("beekeeping gear", "hive, smoker, veil"), "shape"),
    (changed("beekeeping gear", "hive, smoker, veil, MOAT"), "duplicate_words"),
    (changed("beekeeping gear", "hive, smoker, veil, hives"), "duplicate_words"),
    (changed("beekeeping gear", "hive, smoker, veil, folding"), "duplicate_words"),
    (changed("desserts", "cream, ice cream, pudding, pie"), "duplicate_words"),
    (changed("Types of knot", "granny, clove, square, slip"), "repeated_theme"),
    (changed("homophones of body parts", "heal, waste, hare, toad"), "wordplay"),
    (changed("words that follow blood", "bank, orange, cell, moon"), "wordplay"),
    (changed("___ ball", "foot, basket, snow, meat"), "wordplay"),
    (changed("start with greek letters", "pillow, music, nutmeg, chin"), "wordplay"),
    (changed("sound like numbers", "won, too, ate, fore"), "wordplay"),
    (changed("things", "hive, smoker, veil, frame"), "unplayable_category"),
    (changed("hats or boxes", "hive, smoker, veil, frame"), "unplayable_category"),
    (changed("shit for beekeepers", "hive, smoker, veil, frame"), "unplayable_category"),
    (changed("gear\x1b[2J", "hive, smoker, veil, frame"), "unplayable_category"),
    (changed("beekeeping gear", "hive, smoker, veil, zzyxq"), "unplayable_word"),
    (changed("beekeeping gear", "hive, smoker, veil, <b>"), "unplayable_word"),
    (changed("beekeeping gear", "hive, smoker, veil, shit"), "unplayable_word"),
    (changed("raptors", "eagle, hawk, owl, pigeons"), "near_miss"),
]


@pytest.fixture
def start(start_games, openai):
    async def start(models, **settings):
        world = await start_games(**{"generator_model": "gemma4:26b"} | settings)
        openai.reply = models
        return world

    return start


async def run_job(world):
    await prepare_board(world.runtime.generator)


async def tomorrows_faults(world):
    [prepared] = [each async for each in prepare_days(world.runtime.generator, [TOMORROW])]
    return [draft.faults for draft in prepared.outcome.drafts]


async def solutions(world):
    rows = await world.sql("SELECT document FROM cg_board WHERE game = 'coalition' ORDER BY day")
    boards = [json.loads(document)["solution"] for (document,) in rows]
    return [{group["category"]: group["words"] for group in board} for board in boards]


async def cards(world):
    rows = await world.sql("SELECT key, document FROM cg_card WHERE kind = 'generated'")
    return {key: json.loads(document)["words"] for key, document in rows}


def models_called(openai):
    return [body["model"] for endpoint, body in openai.requests if endpoint in CHATS]


async def writer_is_called(openai):
    assert await asyncio.to_thread(openai.stalling.wait, 20)


@pytest.mark.parametrize(
    ("judge", "critic"), [("ollama", "gemma4:latest"), ("openai", "gpt-4o-mini")]
)
async def test_a_generated_board_is_solved_under_a_judge_that_agrees_with_nothing(
    start, openai, clock, judge, critic
):
    shouted = {f"{name.upper()}.": list(map(str.upper, words)) for name, words in FIRST.items()}
    reply = f"Here you are!\n```json\n{json.dumps({'groups': groups_of(shouted)})}\n```"
    world = await start(Models(reply, FIRST), judge=judge, generator_model="writer")
    await run_job(world)
    await run_job(world)
    assert models_called(openai) == ["writer", *[critic] * 5]

    clock.advance(days=1)
    openai.reply = lambda question: agreeable(question, only=["nothing"])
    seat = await Seat.at(await world.guest(), "COALITION")
    in_order = [word for words in FIRST.values() for word in words]
    assert sorted(seat["words"]) == sorted(in_order)
    assert seat["words"] != in_order
    payload = await seat.move("submitCoalitionSort", groups=groups_of(FIRST))
    assert (outcome(payload), seat["solved"], seat["score"]) == (True, True, 100)

    bench = await Seat.at(seat.player, "BENCH")
    pile = await Seat.at(seat.player, "DAILY_PILE")
    assert bundled_deck().named(bench["category"])
    assert set(pile["words"]) <= set(bundled_deck().words)


async def test_rules_drop_broken_drafts_before_the_critic_is_paid(start, openai):
    models = Models(*(draft for draft, _ in BROKEN), FIRST)
    world = await start(models, generator_tries=len(BROKEN) + 1)
    found = [{fault.kind for fault in faults} for faults in await tomorrows_faults(world)]
    assert found == [*({kind} for _, kind in BROKEN), set()]
    assert models_called(openai) == ["gemma4:26b"] * len(found) + ["gemma4:latest"] * 5
    assert len({tuple(question["sparks"]) for question in models.asked}) == len(found)
    assert await solutions(world) == [FIRST]


async def test_rules_pass_what_the_decks_hold(world):
    deck = bundled_deck()
    for category in deck.categories:
        group = Group(category=category.name, words=category.words[:1])
        assert await screen([group], [], deck, world.runtime.services) == []
        assert share_theme(category.name, name_key(category.name))


async def test_the_decks_show_a_repeated_theme_that_the_names_do_not(start):
    board = changed("mammals", "dog, cat, fox, wolf", SECOND)
    board = dict(list(board.items())[1:]) | {"farm animals": ["pig", "cow", "horse", "rabbit"]}
    world = await start(Models(board), generator_tries=1)
    [[fault]] = await tomorrows_faults(world)
    assert (fault.kind, fault.about) == ("repeated_theme", ("farm animals", "mammals"))


async def test_the_critic_rejects_misfits_broad_categories_and_shared_themes(start):
    models = Models(
        changed("beekeeping gear", "hive, smoker, veil, piano"),
        changed("solid matter", "hive, smoker, veil, frame"),
        changed("fortifications", "wall, bunker, trench, bastion"),
        FIRST,
        misfits=["piano"],
        broad=["solid matter"],
        alike=["castle defenses", "fortifications"],
    )
    world = await start(models)
    found = [
        [(each.kind, *each.about) for each in faults] for faults in await tomorrows_faults(world)
    ]
    assert found == [
        [("misfit", "piano")],
        [("too_broad", "solid matter")],
        [("shared_theme", "castle defenses", "fortifications")],
        [],
    ]
    assert await cards(world) == {name_key(name): words for name, words in FIRST.items()}


@pytest.mark.parametrize("reply", ["Looks good!", '{"same_theme": [["cats", "dogs"]]}'])
async def test_a_board_is_not_published_on_a_critique_that_makes_no_sense(start, reply):
    models = Models(FIRST)
    world = await start(lambda question: reply if "groups" in question else models(question))
    await run_job(world)
    assert (await solutions(world), await cards(world), len(models.asked)) == ([], {}, 1)


async def test_a_theme_rests_for_30_days_and_its_card_then_grows(start, clock, openai):
    world = await start(Models(FIRST))
    await run_job(world)
    again = changed("poker moves", "call, bet, fold, ante", SECOND)

    clock.advance(days=30)
    openai.reply = models = Models(again)
    await run_job(world)
    assert models.asked[0]["avoid"] == sorted(map(name_key, FIRST))
    assert await solutions(world) == [FIRST]

    clock.advance(days=1)
    await run_job(world)
    assert (await solutions(world))[1]["poker moves"] == ["call", "bet", "fold", "ante"]
    assert (await cards(world))["poker move"] == [*FIRST["poker moves"], "call", "bet", "ante"]


async def test_a_card_under_an_alias_joins_the_category_that_has_it(start):
    board = changed("raptors", "eagle, hawk, owl, hobby")
    world = await start(Models(board, changed("birds of prey", "eagle, hawk, owl, hobby")))
    await run_job(world)
    deck = await world.runtime.categories.shared.decks.deck()
    assert deck.named("raptors").words == (*members_of("birds of prey"), "hobby")
    assert deck.answer("birds of prey", "pigeon") is False


async def test_a_failing_day_is_tried_three_times_and_then_dealt_from_the_decks(
    start, openai, clock
):
    models = Models("No.")
    world = await start(models, generator_tries=2)
    calls = []
    for _ in range(8):
        await run_job(world)
        calls.append(len(models.asked))
        clock.advance(minutes=31)
    assert calls == [2, 2, 4, 4, 6, 6, 6, 6]

    clock.advance(hours=12)
    await score_in(await Seat.at(await world.guest(), "COALITION"))
    [dealt] = await solutions(world)
    openai.reply = models = Models(FIRST)
    await run_job(world)
    assert models.asked[0]["avoid"] == sorted(map(name_key, dealt))
    assert await solutions(world) == [dealt, FIRST]


@pytest.mark.parametrize("fault", ["stall", (500, {"error": "out of memory"})])
async def test_a_late_or_failing_provider_ends_the_run(start, openai, fault):
    world = await start(Models(FIRST), generator_seconds=0.2)
    openai.faults["chat"] = fault
    await run_job(world)
    await run_job(world)
    assert (models_called(openai), await solutions(world)) == (["gemma4:26b"], [])


async def test_one_of_several_servers_does_the_work(start):
    models = Models(FIRST, SECOND)
    worlds = [await start(models) for _ in range(3)]
    await asyncio.gather(*map(run_job, worlds * 2))
    assert (len(models.asked), await solutions(worlds[0])) == (1, [FIRST])


async def test_a_board_that_was_dealt_meanwhile_stays(start, openai, clock):
    world = await start(Models(FIRST))
    await world.runtime.categories.shared.prepare_judge()
    openai.faults["chat"] = "stall"
    job = asyncio.create_task(run_job(world))
    await writer_is_called(openai)
    clock.advance(days=1)
    seat = await Seat.at(await world.guest(), "COALITION")
    openai.resume.set()
    await job
    [board] = await solutions(world)
    assert len(models_called(openai)) == 6
    assert {word for words in board.values() for word in words} == set(seat["words"])
    assert await cards(world) == {}


async def test_a_server_stops_in_mid_call_and_another_takes_over(start, openai, clock):
    world, successor = await start(Models(FIRST)), await start(Models(FIRST))
    await world.seed(forget_rows())  # or the server would begin by loading every bundled prompt
    openai.faults["chat"] = "stall"
    async with asyncio.timeout(20), running_in_background(world.runtime):
        await writer_is_called(openai)
    openai.faults.clear()
    await run_job(successor)
    assert await solutions(successor) == []
    clock.advance(hours=1)
    await run_job(successor)
    assert await solutions(successor) == [FIRST]


async def test_a_worker_takes_the_job_and_stops_in_mid_call(start, openai, redis):
    world = await start(Models(FIRST), redis_url=redis.url)
    openai.faults["chat"] = "stall"
    worker = asyncio.create_task(work(world.runtime, world.runtime.redis))
    await writer_is_called(openai)
    worker.cancel()
    await asyncio.wait([worker], timeout=10)
    assert worker.cancelled()
    assert await world.sql("SELECT runs FROM cg_preparation") == [(1,)]


@pytest.mark.parametrize(
    "settings",
    [{"judge": "ollama"}, {"judge": "openai"}, {"judge": "local", "generator_model": "writer"}],
)
async def test_the_job_is_off_until_a_chat_judge_and_a_writer_are_both_set(start_games, settings):
    assert (await start_games(**settings)).runtime.generator is None


@pytest.mark.parametrize(
    "settings",
    [
        {"generator_model": "Gemma4"},
        {"generator_model": "gemma4:26b-it-q4_K_M", "critic_model": "library/gemma4:26B"},
        {"generator_model": "mine", "judge_model": "mine:latest"},
        {"generator_model": "gpt-4o-mini-2024-07-18", "judge": "openai"},
    ],
)
async def test_a_model_may_not_grade_its_own_work(start_games, settings):
    with pytest.raises(OperatorError, match="may not grade its own work"):
        await start_games(**settings)
