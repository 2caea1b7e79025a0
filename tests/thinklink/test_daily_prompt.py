"""One free round a day, on the same prompt for everyone."""

import asyncio

import pytest

from domain.audit import audit
from tests.support.client import code
from tests.support.corpus import FORGET_IDEAS, MISSES, forget_rows

DAILY = """query($day: Date, $link: String) { dailyPrompt(day: $day) {
  day players prompt { id text } streak { days best } standing { points rank aheadOf }
  round { id result { ending ideas { label } } } shareText(link: $link) } }"""
RANKS = "{ leaderboard(kind: DAILY_PROMPT, period: %s) { entries { nodes { rank score } } } }"

only_sqlite = pytest.mark.parametrize("environment", ["sqlite"], indirect=True)


@pytest.fixture
async def world(empty_world):
    await empty_world.seed(forget_rows(3))
    return empty_world


async def daily(client, **variables):
    return (await client.query(DAILY, **variables))["dailyPrompt"]


async def played(client, *guesses):
    started = (await client.start_daily())["round"]
    await client.play(*guesses)
    await client.quit()
    return started["prompt"]["id"]


async def scores(client, period):
    nodes = (await client.query(RANKS % period))["leaderboard"]["entries"]["nodes"]
    return [(each["rank"], each["score"]) for each in nodes]


async def test_everyone_gets_one_free_round_on_one_prompt_and_a_place(world):
    players = [await world.guest() for _ in range(4)]
    assert (await daily(players[0]))["prompt"] is None
    guesses = ["keys", "phone"], ["keys"], ["car keys"], []
    prompts = await asyncio.gather(*map(lambda each, own: played(each, *own), players, guesses))
    assert len(set(prompts)) == 1
    assert [tuple((await daily(each))["standing"].values()) for each in players] == [
        (45, 1, 1),
        (25, 2, 1 / 3),
        (25, 2, 1 / 3),
        (0, 4, 0),
    ]
    assert await scores(players[0], "DAY") == [(1, 45), (2, 25), (2, 25)]
    outsider = await daily(world.stranger())
    assert (outsider["players"], outsider["prompt"], outsider["shareText"]) == (4, None, None)

    again = (await players[3].start_daily())["round"]
    assert (again["status"], await players[3].play("keys")) == ("ENDED", ["ROUND_ENDED"])
    assert [await each.coins() for each in players] == [(1000, 0)] * 4
    assert (await world.db.read(audit)).faults == []


@only_sqlite
async def test_nothing_shows_the_board_or_deals_the_prompt_until_the_day_closes(world, pair, clock):
    ada, bo = pair
    prompt_id = await played(ada, *list(FORGET_IDEAS)[:5])
    assert (await daily(ada))["round"]["result"]["ideas"] is None
    assert code(await ada.start(practicePromptId=prompt_id)) == "PRACTICE_LOCKED"
    for _ in range(2):
        assert (await bo.start())["round"]["prompt"]["id"] != prompt_id
        await bo.quit()

    clock.advance(hours=12, minutes=9)
    assert (await daily(ada, day="2030-01-07"))["round"]["result"]["ideas"] is None
    clock.advance(minutes=1)
    assert len((await daily(ada, day="2030-01-07"))["round"]["result"]["ideas"]) == 8
    assert (await daily(bo, day="2030-01-07"))["prompt"]["id"] == prompt_id
    assert await daily(bo, day="2030-01-09") is None


async def test_streaks_and_prompts_from_day_to_day(world, clock):
    ada, prompts, streaks = await world.guest(), [], []
    for gap in 1, 1, 2, 1:
        prompts.append(await played(ada, "keys"))
        clock.advance(days=gap)
        streaks.append(tuple((await daily(ada))["streak"].values()))
    assert streaks == [(1, 1), (2, 2), (0, 3), (1, 3)]
    assert (len(set(prompts[:3])), prompts[3]) == (3, prompts[0])
    assert await scores(ada, "ALL_TIME") == [(1, 100)]


@only_sqlite
async def test_a_closed_tab_keeps_the_round_and_midnight_keeps_its_day(world, clock):
    ada = await world.guest()
    first = (await ada.start_daily(idempotencyKey="k"))["round"]["id"]
    await ada.play("keys")
    clock.advance(hours=12, minutes=5)
    await world.run_jobs()
    assert code(await ada.start()) == "ROUND_IN_PROGRESS"
    assert (await ada.start_daily(idempotencyKey="k"))["round"]["id"] == first
    assert await ada.play("phone") == ["HIT"]
    clock.advance(minutes=5)
    assert await ada.play("wallet") == ["ROUND_EXPIRED"]
    yesterday = await daily(ada, day="2030-01-07")
    assert (yesterday["round"]["result"]["ending"], yesterday["standing"]["points"]) == (
        "TIME_UP",
        45,
    )
    assert await scores(ada, "DAY") == []
    assert (await ada.start_daily())["round"]["id"] != first


@only_sqlite
async def test_the_share_text_has_marks_and_a_link_and_no_words_of_the_round(world, clock):
    ada = await world.guest()
    await played(ada)
    clock.advance(days=1)
    await played(ada, "keys", MISSES[0], "phone")
    lines = ["ThinkLink 2030-01-08: 45%, 2 days in a row", "🟩🟥🟩"]
    assert (await daily(ada))["shareText"].split("\n") == [*lines, "http://test/#/daily"]
    assert (await daily(ada, link="https://a.example/d"))["shareText"].endswith(
        "\nhttps://a.example/d"
    )


@only_sqlite
async def test_a_retired_prompt_is_replaced_and_an_empty_server_says_so(world, pair, ops):
    retire = 'mutation($id: ID!) { retirePrompt(id: $id, reason: "Bad") { id } }'
    for _ in range(3):
        await ops.query(retire, id=await played(await world.guest()))
    assert code(await pair[0].start_daily()) == "NO_FRESH_PROMPT"
    assert (await daily(pair[0]))["streak"] == {"days": 0, "best": 0}
