import asyncio
import re
from datetime import datetime, timedelta
from functools import partial

import pytest

from tests.support.corpus import MISSES
from tests.support.live import WATCH, eventually, over_socket, over_sse
from tests.support.servers import wait_until

scaled_only = pytest.mark.parametrize("kind", ["scaled"])


async def metric(http, name):
    return float(re.search(rf"^{name} (.*)$", (await http.get("/metrics")).text, re.MULTILINE)[1])


async def left_to_complete(stack, ada, challenge_id):
    """How late it ended. Only SQL is watched, since a read through the API would end it."""

    async def none_active():
        return not stack.sql("SELECT 1 FROM tl_challenge WHERE status = 'active'")

    await eventually(none_active)
    ended = await ada.challenge(challenge_id)
    return datetime.fromisoformat(ended["completedAt"]) - datetime.fromisoformat(ended["endsAt"])


async def test_two_players_watch_each_others_bar(start_stack):
    stack = await start_stack()
    ada, bo = await stack.pair()
    challenge_id = await ada.race(bo)
    async with (
        over_socket(ada.url, ada, WATCH, id=challenge_id) as hers,
        over_sse(bo.url, bo, WATCH, id=challenge_id) as his,
    ):
        assert (await hers.next())["version"] == (await his.next())["version"] == 2
        await bo.play("keys")
        assert (await hers.next())["opponent"]["coverage"] == 0.25
        await his.next()
        await ada.play("phone")
        assert (await his.next())["initiator"]["coverage"] == 0.2
        await asyncio.gather(ada.play(*MISSES[:3]), bo.quit())
        her_events, his_events = await hers.rest(), await his.rest()
    assert [event["version"] for event in her_events] == [4, 5, 6, 7, 8]
    assert her_events[-1] == his_events[-1]
    assert (await ada.challenge(challenge_id))["winner"] == {"id": bo.id}
    stack.check_books()


async def test_a_challenge_that_both_left_ends_within_two_seconds(start_stack):
    stack = await start_stack(challenge_seconds=2)
    ada, bo = await stack.pair()
    assert await left_to_complete(stack, ada, await ada.race(bo)) < timedelta(seconds=2)
    stack.check_books()


@scaled_only
async def test_the_worker_counts_rounds_alone_and_outlives_redis(start_stack, redis):
    stack = await start_stack()
    ada = await stack.guest(0)
    await ada.start()
    await ada.play("keys")
    await ada.quit()
    for server in stack.servers:
        server.kill()
    redis.stop()
    wait_until(lambda: "waiting for Redis" in stack.worker.log.read_text())
    redis.start()

    async def counted():
        return stack.sql("SELECT sum(votes) FROM tl_answer") == [(1,)]

    await eventually(counted)
    stack.check_books()


@scaled_only
async def test_with_the_worker_dead_and_redis_emptied_play_goes_on(start_stack, redis):
    stack = await start_stack(challenge_seconds=8)
    stack.worker.kill()
    ada, bo = await stack.pair()
    challenge_id = await ada.race(bo)
    async with over_socket(ada.url, ada, WATCH, id=challenge_id) as hers:
        await hers.next()
        redis.stop()
        assert await bo.play("keys") == ["HIT"]
        assert (await hers.next())["opponent"]["coverage"] == 0.25
        redis.start()
        assert await bo.play("phone") == ["HIT"]
        assert (await hers.next())["opponent"]["coverage"] == 0.45
    await left_to_complete(stack, ada, challenge_id)
    assert await bo.coins() == (991, 0)
    stack.check_books()


async def test_a_thousand_dropped_sockets_leave_nothing_behind(start_stack, request, kind):
    stack = await start_stack()
    ada, bo = await stack.pair()
    challenge_id = await ada.race(bo)

    async def open_and_drop():
        async with over_socket(ada.url, ada, WATCH, id=challenge_id) as stream:
            await stream.next()
            stream.connection.transport.abort()

    for _ in range(10):
        await asyncio.gather(*(open_and_drop() for _ in range(100)))

    async def nothing_is_open():
        names = "thinklink_sockets", "thinklink_subscriptions"
        return [await metric(ada.http, name) for name in names] == [0, 0]

    await eventually(nothing_is_open)
    if kind == "scaled":
        subscribers = partial(request.getfixturevalue("redis").client.client_list, "pubsub")
        wait_until(lambda: [each["sub"] for each in subscribers()] == ["1"] * 2)  # each for bans
    stack.check_books()
