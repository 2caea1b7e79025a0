"""What differs between chat models and their servers: odds, options, loading and failures."""

import asyncio
import json
from contextlib import aclosing

import pytest

from adapters.chat import OpenAIChat
from adapters.errors import ProviderError
from domain.categories.decks.files import bundled_deck
from domain.categories.judge.verdicts import Question
from domain.common.limits import Caller
from tests.support.categories import Seat, agreeable, deck_judge, pile_group, reworded
from tests.support.processes import thinklink

pytestmark = pytest.mark.parametrize("environment", ["sqlite"], indirect=True)
KEY = "sk-proj-Zq81xTTkLm0042vvWXYZ"


def deck_odds(question):
    return (
        6
        if bundled_deck().answer(question["category"].removeprefix("my "), question["word"])
        else -6
    )


def asked_words(openai):
    """All but the first call, which only finds out whether the model gives odds."""
    return [json.loads(body["messages"][-1]["content"]) for body in openai.odds_requests[1:]]


async def offer(world, word="bureaucracy"):
    return await (await Seat.at(await world.guest(), "STRETCH")).tries(
        "submitStretchWord", word=word
    )


def doctor(environment, openai, **settings):
    settings = {f"THINKLINK_{name.upper()}": value for name, value in settings.items()}
    given = environment | openai.environment | {"OPENAI_API_KEY": KEY} | settings
    findings = json.loads(thinklink(given, "doctor", "--json").stdout)
    return next((each["ok"], each["detail"]) for each in findings if each["check"] == "judge")


@pytest.mark.parametrize("kind", ["ollama", "openai"])
async def test_a_model_that_gives_odds_is_asked_a_word_at_a_time(start_games, openai, kind):
    openai.odds = deck_odds
    world = await start_games(judge=kind)
    pile = await Seat.at(await world.guest(), "PILE")
    group = pile_group(pile.play)
    category, words = reworded(group["category"]), group["words"]
    assert await pile.tries("submitPileGroup", category=category, words=words) is True
    asked = asked_words(openai)
    assert {each["category"] for each in asked} == {category}
    assert {each["word"] for each in asked} > set(words)  # and decoys
    assert len({json.dumps(body["messages"][:-1]) for body in openai.odds_requests}) == 1


async def test_the_odds_decide_between_the_three_answers(start_games, openai):
    odds = {"green": 9, "bureaucracy": 9, "paperwork": -0.5, "tariff": -9}
    openai.odds = lambda question: odds[question["word"]]
    world = await start_games()
    for word in "bureaucracy", "paperwork", "tariff":
        await offer(world, word)
    rows = await world.sql("SELECT word, fits, unsure, reason FROM cg_finding ORDER BY word")
    assert [row[:3] for row in rows] == [
        ("bureaucracy", 1, 0),
        ("paperwork", 0, 1),
        ("tariff", 0, 0),
    ]
    assert rows[2][3] == "It is not."


async def test_a_model_without_odds_can_say_that_it_is_unsure(start_games, openai):
    world = await start_games()
    openai.reply = lambda question: agreeable(question).replace("true", "null")
    await offer(world)
    assert await world.sql("SELECT fits, unsure FROM cg_finding") == [(0, 1)]


async def test_tightness_is_asked_for_with_no_list_of_words_to_fill_in(start_games, openai):
    world = await start_games()
    openai.odds, openai.reply = deck_odds, lambda _: '{"tightness": 3}'
    shared = world.runtime.categories.shared
    question = Question("my birds", ("owl",), "category", rated=True)
    [verdict] = await shared.judge_move(Caller("", None), [question])
    assert (verdict.accepted, verdict.tightness) == (True, 3)


async def test_options_that_a_reasoning_model_refuses_are_left_out_from_then_on(
    start_games, openai
):
    world = await start_games(judge="openai")
    openai.refused, openai.reply = ("temperature", "logprobs", "max_tokens"), agreeable
    assert await offer(world) is True
    openai.requests.clear()
    assert await offer(world, "paperwork") is True
    [(_, body)] = openai.requests
    assert body.keys() == {"model", "messages", "response_format"}
    assert body["response_format"]["json_schema"]["strict"]


async def test_a_server_without_structured_output_is_asked_without_it(start_games, openai):
    world = await start_games(judge="openai")
    openai.refused, openai.reply = ("response_format",), agreeable
    assert await offer(world) is True


async def test_a_rate_limit_is_waited_out_only_within_the_deadline(start_games, openai):
    world = await start_games(judge="openai")
    openai.reply = agreeable
    assert await offer(world) is True
    limited = 429, {"error": {"message": "Rate limit reached."}}
    openai.faults["completions"] = [(*limited, {"retry-after-ms": "1"})]
    assert await offer(world, "paperwork") is True
    openai.faults["completions"] = [(*limited, {"retry-after": "60"})]
    assert await offer(world, "tariff") == "PROVIDER_UNAVAILABLE"
    assert await offer(world, "tariff") is True  # no call is left waiting for the minute to pass


@pytest.mark.parametrize("model", ["gpt-oss:20b", "me/renamed"])
async def test_gpt_oss_is_told_to_think_little(start_games, openai, model):
    world = await start_games(judge_model=model)
    openai.reply, openai.always_thinks = agreeable, True
    assert await offer(world) is True
    assert [body["think"] for _, body in openai.requests] == ["low"]


async def test_a_cold_model_loads_in_one_call_that_no_deadline_cuts_short(start_games, openai):
    world = await start_games(judge_seconds=0.2)
    ada = await world.guest()
    openai.loaded.clear()
    for _ in range(2):
        started = await ada.query("mutation { prepareJudge { judge { status } } }")
        assert started["prepareJudge"]["judge"]["status"] == "LOADING"
    openai.loaded.set()
    await world.runtime.services.background.finished()
    assert (await ada.query("{ judge { status } }"))["judge"]["status"] == "READY"
    [body] = openai.odds_requests
    assert body["keep_alive"] == "24h"

    stretch = await Seat.at(ada, "STRETCH")
    openai.loaded.clear()  # Ollama has restarted
    assert await stretch.tries("submitStretchWord", word="tariff") == "PROVIDER_UNAVAILABLE"
    load = await asyncio.to_thread(openai.loads.get, timeout=10)
    assert load["options"]["num_ctx"] == body["options"]["num_ctx"]


def test_doctor_makes_the_judges_own_calls(environment, openai):
    openai.reply, openai.refused = deck_judge, ("temperature", "logprobs")
    assert doctor(environment, openai, judge="openai") == (
        True,
        "openai: gpt-4o-mini, which gives no odds and is asked for JSON",
    )
    openai.odds, openai.refused = lambda _: 9, ()
    ok, detail = doctor(environment, openai, second_opinion="ollama")
    assert (ok, "a hammer is not" in detail) == (False, True)


@pytest.mark.parametrize(
    ("status", "message", "shown"),
    [
        (400, "Unsupported value: 'minimal'.\n\x1b[2J", "Unsupported value: 'minimal'. [2J"),
        (
            401,
            "Incorrect API key: sk-proj-****WXYZ.",
            "Incorrect API key: [hidden]. Check OPENAI_API_KEY",
        ),
        (403, f"Bearer {KEY} has no access", "Bearer [hidden] has no access"),
    ],
)
async def test_a_failure_gives_the_providers_cause_and_no_secret(
    environment, openai, status, message, shown
):
    openai.faults["completions"] = status, {"error": {"message": message}}
    async with aclosing(OpenAIChat(openai.environment | {"OPENAI_API_KEY": KEY}, "m")) as chat:
        with pytest.raises(ProviderError) as failure:
            await chat.ask_yes_or_no("Is it?", [], {})
    assert str(failure.value) == f"The chat model answered with HTTP {status}: {shown}"
