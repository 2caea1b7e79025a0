import asyncio
import json

import pytest
from prometheus_client import REGISTRY
from websockets.exceptions import ConnectionClosed

from api.common.context import Context
from api.schema import schema
from tests.support.corpus import MISSES
from tests.support.live import WATCH, eventually, listening, open_socket, over_socket, over_sse

INBOX = "subscription { event: inbox { incoming { id } outgoing { id } active { id } } }"

either_transport = pytest.mark.parametrize("subscribe", [over_socket, over_sse])


@pytest.fixture
async def url(world):
    async with listening(world.app) as address:
        yield address


@either_transport
async def test_every_change_arrives_in_order_and_then_the_stream_ends(url, pair, subscribe):
    ada, bo = pair
    challenge_id = await ada.offer(bo)
    async with (
        subscribe(url, ada, WATCH, id=challenge_id) as stream,
        subscribe(url, ada, WATCH, id=challenge_id) as twin,
    ):
        first = await stream.next()
        assert await twin.next() == first
        await bo.answer("accept", challenge_id)
        await ada.challenge(challenge_id)
        await asyncio.gather(bo.play("keys", "kyes", "phone"), ada.play(MISSES[0]))
        await ada.quit()
        await bo.quit()
        events = [first, *await stream.rest()]
        assert await twin.rest() == events[1:]

    assert [event["version"] for event in events] == [1, 2, 3, 4, 5, 6, 7]
    assert [event["status"] for event in events] == ["PENDING", *["ACTIVE"] * 5, "COMPLETED"]
    assert events[-1] == (await ada.challenge(challenge_id))["progress"]
    assert list(events[-1]["opponent"].values())[1:] == [0.45, 0, 2, True]
    async with subscribe(url, bo, WATCH, id=challenge_id) as reconnected:
        assert await reconnected.rest() == events[-1:]


async def test_an_expired_offer_ends_the_stream(world, url, pair, clock):
    ada, bo = pair
    async with over_socket(url, bo, WATCH, id=await ada.offer(bo)) as stream:
        await stream.next()
        clock.advance(minutes=15)
        await world.run_jobs()
        assert [event["status"] for event in await stream.rest()] == ["EXPIRED"]


async def test_a_subscriber_that_stops_reading_holds_up_nobody_and_catches_up(
    start_world, world, pair
):
    world = await start_world(max_strikes=100, self_similarity_threshold=1, topic_threshold=-1)
    ada, bo = (world.stranger(each.token) for each in pair)
    bo.id = pair[1].id
    challenge_id = await ada.race(bo)
    context = Context(world.runtime, world.app.state.loaders, "", ada.headers["Authorization"], "")
    stream = await schema.subscribe(WATCH, {"id": challenge_id}, context)
    await anext(stream)
    colors = "red blue green pink black white brown gray".split()
    animals = "dog cat horse goat duck".split()
    await bo.play(*(f"{color} {animal}" for color in colors for animal in animals))
    await ada.quit()
    await bo.quit()
    events = [result.data["event"] async for result in stream]
    assert events[0]["version"] > 3
    assert events[-1] == (await ada.challenge(challenge_id))["progress"]


@either_transport
async def test_the_inbox_arrives_without_polling(url, pair, subscribe):
    ada, bo = pair
    async with subscribe(url, bo, INBOX) as inbox:

        async def holding():
            return [name for name, challenges in (await inbox.next()).items() if challenges]

        assert await holding() == []
        challenge_id = await ada.offer(bo)
        assert await holding() == ["incoming"]
        await bo.answer("accept", challenge_id)
        assert await holding() == ["active"]
        await ada.challenge(challenge_id)
        await ada.quit()
        await bo.quit()
        assert await holding() == []


@either_transport
async def test_outsiders_and_revoked_tokens_see_nothing(world, url, pair, subscribe):
    ada, bo = pair
    challenge_id = await ada.race(bo)
    async with subscribe(url, await world.guest(), WATCH, id=challenge_id) as stream:
        assert (await stream.next())[0]["extensions"]["code"] == "NOT_FOUND"
    async with subscribe(url, ada, WATCH, id=challenge_id) as stream:
        await stream.next()
        await ada.sign_out()
        await bo.play("keys")
        [[error]] = await stream.rest()
        assert error["extensions"] == {"code": "UNAUTHENTICATED", "reason": "BAD_TOKEN"}


async def test_a_connection_needs_a_good_token(world, url, pair):
    challenge_id = await pair[0].offer()
    for stranger in world.stranger(), world.stranger("tl_forged"):
        with pytest.raises(ConnectionClosed, match="4403"):
            async with open_socket(url, stranger):
                pass
        async with over_sse(url, stranger, WATCH, id=challenge_id) as stream:
            assert (await stream.next())[0]["extensions"]["code"] == "UNAUTHENTICATED"


async def test_a_mistake_in_a_document_fails_that_operation_alone(url, pair):
    async with open_socket(url, pair[0]) as socket:
        for query in "subscription {", "subscription {", "subscription { nothing }":
            await socket.subscribe(query)
            assert (await socket.next())[0]["message"]
        await socket.subscribe("{ event: viewer { wallet } }")
        assert await socket.rest() == [{"wallet": 1000}]


async def test_a_malformed_message_closes_the_socket_with_a_reason(url, pair):
    subscribe = {"type": "subscribe", "id": "1"}
    messages = [None, [], subscribe, subscribe | {"payload": 7}, {"type": "complete", "id": []}]
    for message in [*map(json.dumps, messages), "{"]:
        async with open_socket(url, pair[0]) as socket:
            await socket.connection.send(message)
            with pytest.raises(ConnectionClosed, match="4400"):
                await socket.next()


@either_transport
async def test_dropped_subscribers_leave_no_task_behind(world, url, pair, subscribe):
    ada, bo = pair
    challenge_id = await ada.race(bo)
    tasks = asyncio.all_tasks()

    async def come_and_go():
        async with subscribe(url, ada, WATCH, id=challenge_id) as stream:
            await stream.next()

    await asyncio.gather(*(come_and_go() for _ in range(20)))

    async def all_gone():
        return asyncio.all_tasks() <= tasks

    await eventually(all_gone)
    assert REGISTRY.get_sample_value("thinklink_subscriptions") == 0
