"""Near is not the same."""

import pytest

from tests.support.corpus import rows_of
from tests.support.learning import play_and_finish

BOSS = "Name something that people say about a boss"
IDEAS = {
    "fair": ["fair", "just"],
    "honest": ["honest"],
    "good": ["good boss"],
    "listens": ["listens"],
    "cheap": ["cheap"],
    "hours": ["works six days"],
    "late": ["never on time"],
    "broke": ["money", "short of money"],
    "vomits": ["vomits"],
}


@pytest.fixture
def environment(sqlite_environment):
    return sqlite_environment


@pytest.fixture
async def world(empty_world):
    await empty_world.seed(rows_of(BOSS, IDEAS))
    return empty_world


async def found(world, text):
    guess = (await (await world.player_in_a_round()).guess(text))["guess"]
    return guess["ideas"][0]["label"] if guess["ideas"] else guess["outcome"]


async def test_negations_opposites_and_other_numbers_strike(world):
    texts = [
        *("not fair", "isn't truthful", "never listens", "lacks honesty", "on time"),
        *("unfair", "dishonest", "bad boss", "expensive"),
        *("works seven days", "works 5 days"),
    ]
    assert {text: await found(world, text) for text in texts} == dict.fromkeys(texts, "STRIKE")


async def test_what_agrees_still_hits(world):
    expected = {
        "truthful": "honest",
        "not expensive": "cheap",
        "works 6 days": "hours",
        "not on time": "late",
        "no money": "broke",
        "throws up": "vomits",
    }
    assert {text: await found(world, text) for text in expected} == expected


async def test_the_spec_rules_go_by_the_cosine_alone(start_world):
    world = await start_world(rules="spec")
    await world.seed(rows_of(BOSS, IDEAS))
    assert await found(world, "bad boss") == "good"


async def test_each_other_number_is_a_guess_of_its_own(player):
    assert await player.play("works four days", "works five days") == ["STRIKE"] * 2


async def test_neither_play_nor_an_import_files_a_contrary_under_the_idea(world, clock):
    await world.seed([(BOSS, "", "works seven days")])
    for _ in range(2):
        await play_and_finish(world, clock, "dishonest", "not fair")
    ideas = {row["answer"]: row["idea"] for row in await world.export()}
    contraries = ["works seven days", "dishonest", "not fair"]
    assert [ideas[text] for text in contraries] == contraries


async def test_where_the_prompt_asks_for_a_problem_a_complaint_finds_its_subject(empty_world):
    ideas = {each: [each] for each in ("money", "printer", "traffic", "sick", "keys", "Coke")}
    await empty_world.seed(rows_of("Name an excuse for being late", ideas))
    expected = {
        "no money": "money",
        "printer didn't work": "printer",
        "can't find keys": "keys",
        "Coke Zero": "Coke",
        "no traffic": "STRIKE",
        "wasn't ill": "STRIKE",
        "not money": "STRIKE",
    }
    assert {text: await found(empty_world, text) for text in expected} == expected
