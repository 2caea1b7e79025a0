"""What every game gets from the runner: clocks, resuming, resending and leaderboards."""

import asyncio

import pytest

from tests.support.categories import (
    SOLO,
    Seat,
    deck_judge,
    outcome,
    pile_group,
    ranking,
    reworded,
    score_in,
)
from tests.support.client import code


def judged_group(pile):
    group = pile_group(pile.play)
    return group | {"category": reworded(group["category"])}


async def test_every_game_runs_out_and_has_a_leaderboard(world, ada, clock):
    seats = [await Seat.at(ada, game) for game in SOLO]
    for seat in seats:
        await score_in(seat)
    clock.advance(hours=12, minutes=10)
    await world.run_jobs()
    assert await world.sql("SELECT count(*) FROM room WHERE due_at IS NOT NULL") == [(0,)]
    for seat in seats:
        await seat.look()
        assert (seat["status"], seat["remainingMs"]) == ("FINISHED", None)
        assert await ranking(ada, seat["game"]) == {ada.id: seat["score"]}


async def test_a_move_after_the_last_second_is_refused(ada, clock):
    pile = await Seat.at(ada, "PILE")
    clock.advance(seconds=59.9)
    await score_in(pile)
    assert pile["remainingMs"] == 100
    clock.advance(seconds=0.1)
    assert await pile.tries("submitPileGroup", **pile_group(pile.play)) == "GAME_OVER"
    assert (pile["status"], pile["score"]) == ("FINISHED", 3)


async def test_a_board_keeps_the_best_game_or_the_total(ada, clock):
    for groups in 2, 1:
        pile, misfit = await Seat.at(ada, "PILE"), await Seat.at(ada, "MISFIT")
        for _ in range(groups):
            await score_in(pile)
        await score_in(misfit)
        await pile.move("quitCategoryGame")
        today = await ranking(ada, "PILE", "DAY")
        clock.advance(days=1)
    assert (await ranking(ada, "PILE"), today) == ({ada.id: 6}, {ada.id: 3})
    assert await ranking(ada, "MISFIT") == {ada.id: 18}


async def test_a_play_is_resumed_and_not_dealt_twice(start_games, ada, clock):
    seats = await asyncio.gather(*(Seat.at(ada, "PILE", idempotencyKey="a") for _ in range(5)))
    [play_id] = {seat["id"] for seat in [*seats, await Seat.at(ada, "PILE")]}
    await score_in(seats[0])
    clock.advance(seconds=20)
    elsewhere = (await start_games()).stranger(ada.token)
    resumed = await elsewhere.viewer("categoryPlay(game: PILE) { id score remainingMs }")
    assert resumed["categoryPlay"] == {"id": play_id, "score": 3, "remainingMs": 40_000}
    clock.advance(seconds=40)
    assert (await Seat.at(ada, "PILE", idempotencyKey="a"))["id"] == play_id
    assert (await Seat.at(ada, "PILE"))["id"] != play_id


async def test_a_move_sent_many_times_is_played_once(ada, openai):
    chain = await Seat.at(ada, "THREADED")
    link = {"word": chain["belt"][0], "category": "moods of teapots", "idempotencyKey": "k"}
    payloads = await asyncio.gather(*(chain.move("submitThreadedLink", **link) for _ in range(8)))
    assert [each["verdicts"] for each in payloads] == [payloads[0]["verdicts"]] * 8
    assert ((await chain.look())["rejectionsLeft"], len(openai.requests)) == (2, 1)
    other = link | {"category": "whims"}
    assert await chain.tries("submitThreadedLink", **other) == "IDEMPOTENCY_CONFLICT"


async def test_moves_sent_together_cannot_outrun_the_rejections(ada):
    chain = await Seat.at(ada, "THREADED")
    links = ({"word": word, "category": "moods of teapots"} for word in chain["belt"])
    outcomes = await asyncio.gather(*(chain.tries("submitThreadedLink", **each) for each in links))
    assert sorted(map(str, outcomes)) == ["False"] * 3 + ["GAME_OVER"] * 5


async def test_the_clock_stands_still_while_the_judge_thinks(ada, clock, openai):
    pile = await Seat.at(ada, "PILE")
    clock.advance(seconds=55)
    openai.faults["chat"] = "stall"
    moving = asyncio.create_task(pile.move("submitPileGroup", **judged_group(pile)))
    await asyncio.to_thread(openai.stalling.wait)
    clock.advance(seconds=15)
    await pile.look()
    assert (pile["status"], pile["judging"], pile["remainingMs"]) == ("PLAYING", True, 5000)
    openai.resume.set()
    assert outcome(await moving) is True
    assert (pile["judging"], pile["remainingMs"], pile["score"]) == (False, 5000, 3)


async def test_hanging_up_does_not_take_a_move_back(world, ada, openai):
    stretch = await Seat.at(ada, "STRETCH")
    openai.faults["chat"] = "stall"
    moving = asyncio.create_task(stretch.move("submitStretchWord", word="bureaucracy"))
    await asyncio.to_thread(openai.stalling.wait)
    moving.cancel()
    openai.resume.set()
    await world.runtime.services.background.finished()
    assert (await stretch.look())["rejectionsLeft"] == 1


async def test_a_server_that_dies_over_a_move_costs_no_time(world, ada, clock, openai):
    pile = await Seat.at(ada, "PILE")
    openai.faults["chat"] = "stall"
    moving = asyncio.create_task(pile.move("submitPileGroup", **judged_group(pile)))
    await asyncio.to_thread(openai.stalling.wait)
    moving.cancel()
    await world.runtime.services.background.aclose()
    clock.advance(minutes=5)
    await world.run_jobs()
    await pile.look()
    assert (pile["judging"], pile["remainingMs"], pile["score"]) == (False, 60_000, 0)


async def test_a_play_is_its_players_alone_and_takes_only_its_own_moves(world, ada, bo):
    pile, intruder = await Seat.at(ada, "PILE"), Seat(bo)
    intruder.play = pile.play
    payload = await intruder.move("submitPileGroup", **pile_group(pile.play))
    assert (code(payload), payload["play"]) == ("NOT_FOUND", None)
    assert await intruder.tries("quitCategoryGame") == "NOT_FOUND"
    assert await intruder.look() is None
    assert await pile.tries("submitStretchWord", word="cat") == "NOT_FOUND"
    assert code(await Seat(world.stranger()).send("startCategoryGame", game="PILE")) == (
        "UNAUTHENTICATED"
    )
    node = await ada.query("query($id: ID!) { node(id: $id) { __typename } }", id=pile["id"])
    assert node == {"node": {"__typename": "PilePlay"}}


async def test_a_deleted_account_leaves_every_game(world, ada, bo, clock):
    await ada.register("Ada")
    for game in "PILE", "COALITION":
        await score_in(await Seat.at(ada, game))
    deleted = await ada.mutate("deleteAccount", "DeleteAccountInput", "", password="correct horse")
    assert not code(deleted)
    clock.advance(days=1)
    await world.run_jobs()
    assert await ranking(bo, "PILE") == await ranking(bo, "COALITION") == {}
    assert await world.sql("SELECT count(*) FROM cg_entry") == [(0,)]


async def test_a_stream_of_idle_moves_does_not_keep_the_clock_stopped(ada, openai, clock):
    pile = await Seat.at(ada, "PILE")
    openai.reply = lambda question: clock.advance(seconds=3) or deck_judge(question)
    for number in range(13):
        category = f"{number} moods" if number % 2 else "things"
        await pile.move("submitPileGroup", category=category, words=pile["words"][:3])
    assert pile["remainingMs"] == 60_000 - 3 * 2000


@pytest.mark.parametrize("environment", ["sqlite"], indirect=True)
async def test_only_a_days_first_play_is_added_to_a_total(ada, clock):
    async def play():
        misfit = await Seat.at(ada, "MISFIT")
        await score_in(misfit)
        seen = await ada.query("{ viewer { categoryPlay(game: MISFIT) { practice } } }")
        return seen["viewer"]["categoryPlay"]["practice"], misfit["score"]

    (_, first), (second, _), (third, _) = await play(), await play(), await play()
    assert (second, third, await ranking(ada, "MISFIT")) == (True, True, {ada.id: first})
    clock.advance(days=1)
    is_practice, score = await play()
    assert (is_practice, await ranking(ada, "MISFIT")) == (False, {ada.id: first + score})
