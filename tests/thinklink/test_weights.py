"""A board weighs what people said."""

import math

import pytest

from domain.thinklink.seeding.files import SeedOptions
from tests.support.corpus import FORGET, forget_rows
from tests.support.learning import play_and_finish

APP = "Name an app that people use at work"
SURVEY = {"Slack": 15, "Jira": 9, "Zoom": 6, "Teams": 3, "Outlook": 1}
COUNTED = ("prompt", "idea", "answer", "count")
BOARD = """{ viewer { rounds(first: 1) { nodes { result {
    ideas { label share } crowd { people estimatedShare isEstimate } } } } } }"""


def listed(*ideas):
    return [(APP, idea, idea) for idea in ideas]


async def board(world, hit):
    """The shares by label, heaviest first, and the crowd."""
    player = await world.player_in_a_round()
    await player.play(hit)
    await player.quit()
    result = (await player.query(BOARD))["viewer"]["rounds"]["nodes"][0]["result"]
    return {idea["label"]: idea["share"] for idea in result["ideas"]}, result["crowd"]


@pytest.fixture
async def surveyed(empty_world):
    rows = [(APP, app, app, count) for app, count in SURVEY.items()]
    await empty_world.seed(rows, COUNTED, read_with=SeedOptions(is_learning=True))
    return empty_world


async def test_a_survey_keeps_its_own_percentages_however_many_wordings_it_has(surveyed):
    await surveyed.seed([(APP, "Zoom", text) for text in ("video call", "webinar", "Zoom meeting")])
    shares, crowd = await board(surveyed, "Slack")
    assert shares == pytest.approx({app: count / 34 for app, count in SURVEY.items()})
    assert crowd == {"people": 34, "estimatedShare": 0, "isEstimate": False}


async def test_a_player_adds_one_person_at_most_and_first_guesses_count_most(surveyed, clock):
    await play_and_finish(surveyed, clock, "zoom calls", "MS Teams", "Outlook")
    shares, crowd = await board(surveyed, "Slack")
    people = SURVEY | {"Zoom": 7, "Teams": 3 + 1 / 2, "Outlook": 1 + 1 / 3}
    assert shares == pytest.approx({app: n / sum(people.values()) for app, n in people.items()})
    assert (list(shares), crowd["people"]) == (list(SURVEY), 35)


async def test_with_no_counts_the_order_is_an_estimate_that_play_outweighs(empty_world, clock):
    await empty_world.seed(listed(*SURVEY))
    shares, crowd = await board(empty_world, "Outlook")
    assert (list(shares), shares["Slack"] > 0.35) == (list(SURVEY), True)
    assert crowd == {"people": 0, "estimatedShare": 1, "isEstimate": True}
    for _ in range(30):
        await play_and_finish(empty_world, clock, "Outlook")
    shares, crowd = await board(empty_world, "Slack")
    assert (next(iter(shares)), crowd["people"], crowd["isEstimate"]) == ("Outlook", 31, False)


async def test_only_a_file_with_every_idea_reorders_them(empty_world):
    await empty_world.seed(listed(*SURVEY))
    await empty_world.seed(listed("Excel", "Teams"))
    assert list((await board(empty_world, "Slack"))[0]) == [*SURVEY, "Excel"]
    await empty_world.seed(listed("Excel", *reversed(SURVEY)))
    assert list((await board(empty_world, "Slack"))[0]) == ["Excel", *reversed(SURVEY)]


async def test_a_survey_replaces_an_estimate(empty_world):
    await empty_world.seed(listed(*reversed(SURVEY)))
    await empty_world.seed([(APP, app, app, count) for app, count in SURVEY.items()], COUNTED)
    assert (await board(empty_world, "Slack"))[0]["Slack"] == pytest.approx(15 / 34)


async def test_the_spec_weighs_wordings_by_their_logarithm_up_to_twenty(start_world):
    standard, spec = await start_world(), await start_world(rules="spec")
    await standard.seed([*forget_rows(), (FORGET, "glasses", "glasses")])
    await standard.seed([(FORGET, "glasses", 500)], header=("prompt", "answer", "count"))
    weight = 1 + math.log(21)
    shares, _ = await board(spec, "my glasses")
    assert (shares["glasses"], shares["keys"]) == pytest.approx(
        (weight / (19 + weight), 5 / (19 + weight))
    )
