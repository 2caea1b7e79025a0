"""Time for which no server was up is given back."""

from datetime import datetime, timedelta

import pytest
import sqlalchemy as sa

from domain.outages import Heartbeat
from tests.support.categories import Seat, begin_heist, deck_judge
from tests.support.client import code
from tests.support.corpus import forget_rows
from tests.support.sync import Party

TIMED = ["PILE", "DAILY_PILE", "BRIDGE", "THREADED", "STRETCH"]


@pytest.fixture
async def world(start_world, openai):
    openai.reply = deck_judge
    world = await start_world(openai.environment, judge="ollama")
    await world.seed(forget_rows(2))
    world.heartbeat = Heartbeat(world.db, world.runtime.room_services.values())
    world.db.before_writes = world.heartbeat.catch_up
    return world


@pytest.mark.parametrize("outage", [timedelta(seconds=5), timedelta(hours=3)])
async def test_every_clock_stands_where_it_stood(world, pair, clock, outage):
    ada, bo = pair
    solo = await world.player_in_a_round()
    await solo.play("keys")
    race, party = await ada.race(bo), await Party.gather([ada, bo])
    seats = [*[await Seat.at(ada, game) for game in TIMED], *await begin_heist(ada, bo)]
    clock.advance(seconds=2)
    await world.run_jobs()
    await world.heartbeat.beat()
    plays, level = [await seat.look() for seat in seats], await party.look()

    clock.advance(seconds=outage.total_seconds())
    await world.run_jobs()  # the first write after it may be a job's
    assert [await seat.look() for seat in seats] == plays
    ends = [datetime.fromisoformat(each["levelEndsAt"]) for each in (level, await party.look())]
    assert ends[1] - ends[0] == outage
    assert (await bo.challenge(race))["progress"]["remainingSeconds"] == 298
    assert not code(await party.say(0, 0, "sun"))
    assert [await each.play("phone") for each in (solo, ada)] == [["HIT"], ["HIT"]]


async def test_a_move_that_is_first_to_arrive_counts(world, pair, clock):
    ada, bo = pair
    await ada.race(bo)
    await ada.play("keys")
    clock.advance(minutes=10)
    assert await ada.play("phone") == ["HIT"]


async def test_a_move_that_was_queued_as_the_outage_began_counts(world, pair, clock):
    ada, bo = pair
    await ada.race(bo)
    await ada.play("keys")
    outages = [timedelta(minutes=10)]

    async def catch_up_and_stall():
        await world.heartbeat.catch_up()
        if outages:
            clock.advance(seconds=outages.pop().total_seconds())

    world.db.before_writes = catch_up_and_stall
    assert (await ada.quit())["round"]["result"]["ending"] == "QUIT"


async def test_an_outage_in_the_middle_of_a_beat_is_given_back(world, pair, clock):
    ada, bo = pair
    await ada.race(bo)
    await ada.play("keys")

    def stall_at_the_note(_connection, _cursor, statement, *_):
        if statement.startswith("INSERT"):
            clock.advance(minutes=10)

    sa.event.listen(world.db.engine, "after_cursor_execute", stall_at_the_note)
    await world.heartbeat.beat()
    sa.event.remove(world.db.engine, "after_cursor_execute", stall_at_the_note)
    assert (await ada.quit())["round"]["result"]["ending"] == "QUIT"


async def test_time_runs_while_a_server_is_up(world, pair, clock):
    party = await Party.gather(list(pair))
    for _ in range(15):
        clock.advance(seconds=3)
        await world.heartbeat.beat()
    assert (await party.look())["level"] == 1


async def test_an_outage_keeps_no_daily_game_open_once_its_board_is_public(world, pair, clock):
    ada, _ = pair
    await ada.start_daily()
    pile = await Seat.at(ada, "DAILY_PILE")
    clock.advance(days=1)
    await world.run_jobs()
    assert await ada.play("keys") == ["ROUND_EXPIRED"]
    assert (await pile.look())["status"] == "FINISHED"
