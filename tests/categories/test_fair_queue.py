"""Sharing the judge. Work is in the local judge's units: words, decoys and a rating's probes."""

import asyncio
from uuid import uuid4

import pytest

from adapters.errors import BusyError
from domain.categories.judge.fair_queue import FairQueue
from domain.common.limits import Caller
from tests.support.categories import Seat, outcome
from tests.support.live import eventually

HIDDEN, PILE = (12, 8, 24), (4, 8)
SECONDS_A_UNIT = 0.06


class Simulation:
    """One model, on a clock that moves only by the work that it does."""

    def __init__(self):
        self.now = 0
        self.queue = FairQueue(1, SECONDS_A_UNIT, lambda: self.now)

    async def move(self, steps, address="a", player=None):
        """Whether it was judged, and how long it took to hear."""
        began = self.now
        with self.queue.move(Caller(address, player or uuid4()), sum(steps), 20) as move:
            try:
                for work in steps:
                    give_back = await self.queue.turn(move, work)
                    await asyncio.sleep(0)
                    self.now += work * SECONDS_A_UNIT
                    give_back()
                    await asyncio.sleep(0)
            except BusyError:
                return False, self.now - began
        return True, self.now - began


async def test_a_short_move_passes_a_crowd_whose_excess_is_refused_at_once():
    judge = Simulation()
    *crowd, pile = await asyncio.gather(*(judge.move(HIDDEN) for _ in range(25)), judge.move(PILE))
    assert pile == (True, pytest.approx((12 + 12) * SECONDS_A_UNIT))
    judged = [seconds for was_judged, seconds in crowd if was_judged]
    assert (len(judged), max(judged) < 20) == (5, True)
    assert {seconds for was_judged, seconds in crowd if not was_judged} == {0}


async def test_a_crowd_at_one_address_cannot_keep_out_a_long_move_from_another():
    judge = Simulation()
    await asyncio.gather(*(judge.move(PILE) for _ in range(10)))
    crowd = (judge.move(PILE) for _ in range(100))
    *_, (was_judged, seconds) = await asyncio.gather(*crowd, judge.move(HIDDEN, address="b"))
    assert (was_judged, seconds < 4) == (True, True)


async def test_one_player_in_many_games_waits_behind_the_others():
    judge, greedy = Simulation(), uuid4()
    await judge.move(HIDDEN, player=greedy)
    own = (judge.move(PILE, player=greedy) for _ in range(10))
    *_, (was_judged, seconds) = await asyncio.gather(*own, judge.move(PILE))
    assert (was_judged, seconds < 1) == (True, True)


async def test_a_move_that_is_given_up_frees_its_turn():
    judge = Simulation()
    first, given_up = (asyncio.create_task(judge.move(steps)) for steps in (PILE, HIDDEN))
    await asyncio.sleep(0)
    given_up.cancel()
    await first
    assert await judge.move(PILE) == (True, pytest.approx(12 * SECONDS_A_UNIT))


@pytest.mark.parametrize("environment", ["sqlite"], indirect=True)
async def test_a_busy_judge_refuses_without_waiting_and_at_no_cost(start_games, openai):
    world = await start_games(judge_concurrency=1)
    seats = [await Seat.at(await world.guest(), "HIDDEN") for _ in range(25)]
    openai.faults["chat"] = "stall"
    moves = [
        asyncio.create_task(seat.move("submitHiddenCategory", category=f"moods {number}"))
        for number, seat in enumerate(seats)
    ]

    async def refused():
        done = [move.result() for move in moves if move.done()]
        return done if len(done) >= 9 else None

    for payload in await eventually(refused):
        assert "too busy" in payload["userErrors"][0]["message"]
        assert (payload["play"]["attemptsLeft"], payload["play"]["remainingMs"]) == (20, 300_000)
    openai.resume.set()
    assert set(map(outcome, await asyncio.gather(*moves))) == {False, "PROVIDER_UNAVAILABLE"}
