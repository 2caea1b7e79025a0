"""Coalition, Bench and the daily Pile."""

import asyncio

from tests.support.categories import (
    ENTRY,
    WATCH_BENCH,
    Seat,
    agreeable,
    members_of,
    ranking,
    reworded,
    score_in,
    sort_of,
)
from tests.support.cheating import fruit_games
from tests.support.live import listening, over_socket

TODAY, TOMORROW = "2030-01-07", "2030-01-08"


async def coalition_day(player, day):
    query = f"""query($day: Date) {{ coalition(day: $day) {{
        words solution {{ category }} myEntry {{ {ENTRY} }} entries {{ nodes {{ {ENTRY} }} }}
    }} }}"""
    return (await player.query(query, day=day))["coalition"]


async def bench_words(player, day):
    query = "query($day: Date) { bench(day: $day) { claimCount claims { nodes { word } } } }"
    bench = (await player.query(query, day=day))["bench"]
    assert bench["claimCount"] == len(bench["claims"]["nodes"])
    return [claim["word"] for claim in bench["claims"]["nodes"]]


async def test_everyone_gets_one_board_and_one_play_a_day(world, clock):
    players = [await world.guest() for _ in range(6)]
    piles = await asyncio.gather(*(Seat.at(player, "DAILY_PILE") for player in players))
    assert len({tuple(pile["words"]) for pile in piles}) == 1
    clock.advance(hours=1)
    again = await Seat.at(players[0], "DAILY_PILE")
    assert (again["id"], again["status"]) == (piles[0]["id"], "FINISHED")
    clock.advance(days=1)
    assert (await Seat.at(players[0], "DAILY_PILE"))["words"] != piles[0]["words"]


async def test_a_start_that_is_resent_after_midnight_deals_no_second_play(world, clock):
    ada = await world.guest()
    keys = "dealt it", "found it open"
    [first] = {(await Seat.at(ada, "DAILY_PILE", idempotencyKey=key))["id"] for key in keys}
    clock.advance(days=1)
    for key in keys:
        assert (await Seat.at(ada, "DAILY_PILE", idempotencyKey=key))["id"] == first
    assert (await Seat.at(ada, "DAILY_PILE", idempotencyKey="new"))["day"] == TOMORROW


async def test_coalition_keeps_entries_secret_and_then_pays_for_rarity(world, clock, openai):
    ada, bo, cy = players = [await world.guest() for _ in range(3)]
    seats = [await Seat.at(player, "COALITION") for player in players]
    for seat in seats[:2]:
        await score_in(seat)
    groups = sort_of(seats[0]["words"])
    assert await seats[0].tries("submitCoalitionSort", groups=groups) == "GAME_OVER"
    # The third player swaps two words, and the judge sees their point.
    groups[0]["words"][0], groups[1]["words"][0] = groups[1]["words"][0], groups[0]["words"][0]
    groups[:2] = [group | {"category": reworded(group["category"])} for group in groups[:2]]
    board = seats[0]["words"]
    openai.reply = lambda data: agreeable(data, only=board)
    assert await seats[2].tries("submitCoalitionSort", groups=groups) is True

    day = await coalition_day(ada, TODAY)
    assert (day["entries"]["nodes"], day["solution"]) == ([], None)
    assert [group["players"] for group in day["myEntry"]["groups"]] == [None] * 4
    assert day["myEntry"]["shareText"] == f"Coalition {TODAY}: 80 so far" + "\n🟩🟩🟩🟩⬜" * 4
    assert await coalition_day(ada, TOMORROW) is None

    clock.advance(hours=12, minutes=11)
    mine = (await seats[2].look())["entry"]
    assert mine["score"] == 20 * 4.5 + round(20 * (1 + 1 + 1 / 3 + 1 / 3) / 4) == 103
    assert mine["shareText"].splitlines()[2:4] == ["🟩🟩🟩🟩🟩 only me", "🟩🟩🟩🟩⬜ me and 2 more"]
    await asyncio.gather(world.run_jobs(), world.run_jobs(), seats[0].look())
    final = (await coalition_day(bo, TODAY))["entries"]["nodes"]
    assert [entry["score"] for entry in final] == [103, 88, 88]
    assert await ranking(ada, "COALITION") == {cy.id: 103, ada.id: 88, bo.id: 88}
    assert await ranking(ada, "COALITION", "DAY") == {}


async def test_a_move_after_midnight_belongs_to_the_day_of_its_deal(ada, bo, clock):
    clock.advance(hours=11, minutes=59, seconds=50)
    seats = [await Seat.at(ada, game) for game in ("BENCH", "COALITION", "DAILY_PILE")]
    clock.advance(seconds=10)
    for seat in seats:
        await score_in(seat)
        assert (seat["day"], (await Seat.at(bo, seat["game"]))["day"]) == (TODAY, TOMORROW)
        assert await ranking(ada, seat["game"], "DAY") == {}
        assert await ranking(ada, seat["game"], "WEEK") == {ada.id: seat["score"]}
    bench = seats[0]
    assert (await bench_words(bo, TODAY), await bench_words(bo, TOMORROW)) == (bench["found"], [])
    clock.advance(minutes=10)
    late = members_of(bench["category"])[1]
    assert await bench.tries("claimBenchWord", word=late) == "GAME_OVER"


async def test_a_word_that_arrived_in_time_counts_though_the_judge_answers_after(
    ada, clock, openai
):
    bench = await Seat.at(ada, "BENCH")
    clock.advance(hours=12, minutes=9, seconds=59)
    openai.reply = lambda question: clock.advance(seconds=5) or agreeable(question)
    assert await bench.tries("claimBenchWord", word="bureaucracy") is True
    assert (bench["status"], await bench_words(ada, TODAY)) == ("FINISHED", ["bureaucracy"])


async def test_one_word_claimed_by_many_at_once_in_any_form_is_one_claim(world, ada):
    await fruit_games(world, ada)
    spellings = ["cherry", "Cherries", "a cherry", "CHERRY"] * 2
    seats = [await Seat.at(await world.guest(), "BENCH") for _ in spellings]
    outcomes = await asyncio.gather(
        *(seat.tries("claimBenchWord", word=w) for seat, w in zip(seats, spellings, strict=True))
    )
    assert sorted(map(str, outcomes)) == ["ALREADY_CLAIMED"] * 7 + ["True"]
    assert list((await ranking(ada, "BENCH")).values()) == [1]
    assert len(await bench_words(ada, TODAY)) == 1
    assert {(seat["rejectionsLeft"], seat["judging"]) for seat in seats} == {(3, False)}


async def test_bench_ends_for_a_player_at_their_last_rejection(start_games):
    bench = await Seat.at(await (await start_games(bench_rejections=2)).guest(), "BENCH")
    words = "bureaucracy", "bureaucracies", "nostalgia", "entropy"
    outcomes = [await bench.tries("claimBenchWord", word=word) for word in words]
    assert outcomes == [False, "ALREADY_PLAYED", False, "GAME_OVER"]


async def test_bench_claims_arrive_live_in_order_from_any_point(world, ada, bo, clock):
    bench = await Seat.at(ada, "BENCH")
    for _ in range(2):
        await score_in(bench)
    async with listening(world.app) as url:
        async with over_socket(url, bo, WATCH_BENCH, after=1) as claims:
            assert (await claims.next())["number"] == 2
            await score_in(bench)
            latest = {"number": 3, "word": bench["found"][2], "player": {"id": ada.id}}
            assert await claims.next() == latest
        clock.advance(days=1)
        yesterday = f'subscription {{ event: benchClaims(day: "{TODAY}") {{ word }} }}'
        async with over_socket(url, bo, yesterday) as claims:
            assert [claim["word"] for claim in await claims.rest()] == bench["found"]
