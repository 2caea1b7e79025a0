import asyncio
import sys
from pathlib import Path

import httpx2
import pytest

from tests.support.categories import (
    WATCH_BENCH,
    WATCH_HEIST,
    Seat,
    agreeable,
    begin_heist,
    claim_a_group,
    deck_judge,
    outcome,
    ranking,
    score_in,
)
from tests.support.client import Client
from tests.support.live import eventually, over_socket
from tests.support.machine import need, need_local_judge
from tests.support.processes import Server, thinklink


async def test_players_on_two_servers_race_for_a_word_and_a_ruling(start_stack, openai):
    stack = await start_stack(openai.environment, judge="ollama")
    players = [await stack.guest(on) for on in range(4)]
    openai.reply = agreeable
    seats = [await Seat.at(player, "BENCH") for player in players]
    async with over_socket(players[1].url, players[1], WATCH_BENCH) as claims:
        words = ["bureaucracy", "bureaucracies"] * 2
        racing = (s.tries("claimBenchWord", word=w) for s, w in zip(seats, words, strict=True))
        assert sorted(map(str, await asyncio.gather(*racing))) == ["ALREADY_CLAIMED"] * 3 + ["True"]
        await seats[0].move("claimBenchWord", word="nostalgia")
        assert (await claims.next())["word"] in words
        assert (await claims.next())["word"] == "nostalgia"

    openai.reply = deck_judge
    thief, guard = await begin_heist(*players[:2])
    *_, bluff = await claim_a_group(thief, bluff=True)
    twin = Seat(stack.elsewhere(guard.player))
    twin.play = guard.play
    async with over_socket(thief.player.url, thief.player, WATCH_HEIST, id=thief["id"]) as events:
        await events.next()
        racing = (seat.tries("challengeHeistClaim", turn=1, word=bluff) for seat in (guard, twin))
        assert sorted(map(str, await asyncio.gather(*racing))) == ["ALREADY_PLAYED", "False"]
        await guard.move("quitCategoryGame")
        assert [event["score"] for event in await events.rest()] == [4, 1, 1]
    assert sorted((await ranking(players[0], "BENCH")).values()) in ([2], [1, 1])
    stack.check_books()


async def test_jobs_end_a_play_that_nobody_is_looking_at(start_stack, openai):
    stack = await start_stack(openai.environment, judge="ollama", pile_seconds=1)
    await Seat.at(await stack.guest(0), "PILE")

    async def closed():
        return stack.sql("SELECT due_at FROM room") == [(None,)]

    await eventually(closed)
    stack.check_books()


def gigabytes_at_most(process):
    status = Path(f"/proc/{process.process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 2**20


@pytest.mark.parametrize("kind", ["scaled"])
async def test_a_worker_holds_the_local_judge_for_the_servers(start_stack):
    need_local_judge()
    need(sys.platform == "linux", "Linux's /proc")
    stack = await start_stack(judge_seconds=120)
    ada, bo = await stack.pair()
    ada.http.timeout = bo.http.timeout = 150

    def has_status(wanted):
        async def check():
            return await bo.query("{ judge { status } }") == {"judge": {"status": wanted}}

        return eventually(check, seconds=300)

    await has_status("IDLE")
    await ada.query("mutation { prepareJudge { judge { status } } }")
    await has_status("READY")
    hidden, stretch = await Seat.at(ada, "HIDDEN"), await Seat.at(bo, "STRETCH")
    assert (await score_in(hidden))["verdicts"][0]["tightness"]
    [verdict] = (await stretch.move("submitStretchWord", word="bureaucracy"))["verdicts"]
    assert (verdict["accepted"], verdict["judgeName"]) == (False, "the built-in judge")
    assert max(map(gigabytes_at_most, stack.servers)) + 0.5 < gigabytes_at_most(stack.worker)
    assert "1 worker for the local judge: ready" in thinklink(stack.environment, "doctor").stdout

    stack.worker.process.terminate()
    await has_status("FAILED")
    before = stretch["rejectionsLeft"], stretch["doubtsLeft"]
    assert await stretch.tries("submitStretchWord", word="nostalgia") == "PROVIDER_UNAVAILABLE"
    assert (stretch["rejectionsLeft"], stretch["doubtsLeft"]) == before
    await score_in(stretch)  # the decks still answer
    assert outcome(await Seat(bo).send("startCategoryGame", game="PILE")) == "PROVIDER_UNAVAILABLE"
    assert "Start `thinklink worker`" in stack.servers[1].log.read_text()
    stack.check_books()


async def test_a_judge_that_cannot_be_fetched_says_so(sqlite_environment, openai, tmp_path):
    offline = {"HF_HOME": str(tmp_path / "empty"), "HF_HUB_OFFLINE": "1"}
    environment = sqlite_environment | openai.environment | offline
    environment["THINKLINK_EMBEDDINGS"] = "openai"
    assert "Error: Cannot download" in thinklink(environment, "judge", "birds", "owl").stderr
    with Server(environment, tmp_path) as server:
        async with httpx2.AsyncClient(base_url=server.ready().url, timeout=30) as http:
            player = Client(http)
            await player.as_guest()
            refused = await Seat(player).send("startCategoryGame", game="PILE")
            assert outcome(refused) == "PROVIDER_UNAVAILABLE"
            assert await player.query("{ judge { status } }") == {"judge": {"status": "FAILED"}}
            assert (await player.start())["round"]
    assert "Cannot download" in server.log.read_text()
