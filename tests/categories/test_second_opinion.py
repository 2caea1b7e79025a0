"""A chat model that is asked only about the local judge's doubts."""

import json

import pytest

from adapters.errors import OperatorError
from domain.categories.judge.judge import draw_decoys
from domain.categories.judge.model import BROAD_NAMES, ModelReply, ModelRequest
from domain.categories.judge.verdicts import Fit, Question, finding
from domain.common.limits import Caller

CATEGORY = "things in a shed"
LOCAL = {"rake": Fit.YES, "twine": Fit.UNSURE, "whale": Fit.NO}


@pytest.fixture
async def world(start_world, openai):
    """The local judge's answers are stored beforehand, so that no refit of it moves them."""
    world = await start_world(openai.environment, second_opinion="ollama", judge_seconds=4)
    shared = world.runtime.categories.shared
    store = shared.stored_verdicts._store  # noqa: SLF001 (it alone knows their keys)
    answers = {
        CATEGORY: dict.fromkeys(draw_decoys(CATEGORY), Fit.NO) | LOCAL,
        BROAD_NAMES: {CATEGORY: Fit.NO},
    }
    for category, fits in answers.items():
        found = {word: finding(category, word, "local", fit) for word, fit in fits.items()}
        request = ModelRequest(category, tuple(fits), rated=False, deck=await shared.decks.deck())
        await world.db.write(store, request, ModelReply(found, None))
    return world


async def judged(world, *words, typed=None):
    question = Question(CATEGORY, words, typed)
    [verdict] = await world.runtime.categories.shared.judge_move(Caller("", None), [question])
    return verdict.fit


def asked(openai):
    questions = (json.loads(body["messages"][-1]["content"]) for body in openai.odds_requests)
    return [each["word"] for each in questions if each["category"] == CATEGORY]


pytestmark = pytest.mark.parametrize("environment", ["sqlite"], indirect=True)


@pytest.mark.parametrize(("odds", "fit"), [(9, Fit.YES), (0.5, Fit.UNSURE), (-9, Fit.NO)])
async def test_it_is_asked_once_about_a_doubt_that_decides_the_move(world, openai, odds, fit):
    openai.odds = lambda _: odds
    assert await judged(world, "rake") is Fit.YES
    assert await judged(world, "twine", "whale") is Fit.NO
    assert asked(openai) == []
    assert [await judged(world, "rake", "twine") for _ in range(2)] == [fit, fit]
    assert asked(openai) == ["twine"]


@pytest.mark.parametrize("fault", [(500, {"error": "out of memory"}), "stall"])
async def test_a_doubt_stays_open_while_it_fails_or_is_late(world, openai, fault):
    openai.odds, openai.faults["chat"] = lambda _: 9, fault
    assert await judged(world, "twine") is Fit.UNSURE
    openai.faults.clear()
    openai.resume.set()
    assert await judged(world, "twine") is Fit.YES


async def test_it_is_not_believed_about_a_category_that_it_takes_decoys_for(world, openai):
    openai.odds = lambda _: 9
    assert await judged(world, "twine", typed="category") is Fit.UNSURE


async def test_it_needs_the_local_judge(start_world, openai):
    with pytest.raises(OperatorError, match="needs THINKLINK_JUDGE=local"):
        await start_world(openai.environment, judge="openai", second_opinion="ollama")
