"""A survey with one wording for each idea borrows others from the bundled prompts."""

import pytest

from domain.thinklink.corpus.borrowing import borrow_wordings

PROMPT = "What do you have first thing in the morning?"
SURVEY = {"Eggs": 40, "Cereal": 30, "Pancakes": 15, "Toast": 10, "Bacon": 5}
ROWS = [(PROMPT, answer, count) for answer, count in SURVEY.items()]
HEADER = ("prompt", "answer", "count")


@pytest.fixture
def environment(sqlite_environment):
    return sqlite_environment


async def test_a_borrowed_wording_hits_and_leaves_the_survey_as_it_is(start_world):
    world = await start_world()
    report = await world.seed(ROWS, HEADER)
    assert (report.borrowed.ideas, report.answers.added) == (5, 5)
    player = await world.player_in_a_round()
    guess = (await player.guess("a short stack"))["guess"]
    assert (guess["outcome"], guess["matchedAnswer"]) == ("HIT", "Pancakes")
    assert (await player.round())["coverage"] == 0.15
    assert {row["answer"]: int(row["count"]) for row in await world.export()} == SURVEY
    assert (await world.seed(ROWS, HEADER)).prompts.unchanged == 1


@pytest.mark.parametrize("settings", [{"borrow_wordings": "off"}, {"rules": "spec"}])
async def test_without_the_rule_nothing_is_borrowed(start_world, settings):
    world = await start_world(**settings)
    assert (await world.seed(ROWS, HEADER)).borrowed.wordings == 0
    assert await (await world.player_in_a_round()).play("a short stack") != ["HIT"]


def borrowed_by(first, *others):
    borrowed = borrow_wordings(list(enumerate([first, *others])))
    return {wording for wording, ideas in borrowed.items() if 0 in ideas}


def test_another_sense_of_a_word_lends_nothing():
    assert "bread" in borrowed_by("toast", "eggs", "bacon")
    assert "bread" not in borrowed_by("toast", "vows", "first dance", "cake")


def test_a_bundled_idea_that_holds_two_of_a_surveys_lends_to_neither():
    assert "flapjack" in borrowed_by("pancakes", "eggs", "bacon", "cereal")
    assert "flapjack" not in borrowed_by("pancakes", "crepes", "eggs", "bacon", "cereal")


async def test_a_thin_board_calls_more_misses_close(start_world):
    world = await start_world(thin_board_margin="1", topic_threshold="-1")
    await world.seed(ROWS, HEADER)
    assert await (await world.player_in_a_round()).play("algebra") == ["CLOSE"]
    wordings = [(PROMPT, idea, f"{kind} {idea}", 1) for idea in SURVEY for kind in ("hot", "cold")]
    await world.seed(wordings, ("prompt", "idea", "answer", "count"))
    assert await (await world.player_in_a_round()).play("algebra") == ["STRIKE"]
