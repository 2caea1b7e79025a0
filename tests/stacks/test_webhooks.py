"""Webhooks from real processes."""

import asyncio

import pytest

from tests.support.operator import OperatorClient
from tests.support.processes import thinklink
from tests.support.receiver import Receiver
from tests.support.servers import wait_until


@pytest.mark.parametrize("kind", ["scaled"])
async def test_the_worker_sends_an_event_once(start_stack):
    stack = await start_stack()
    key = thinklink(stack.environment, "keys", "create").stdout.strip()
    ada, bo = await stack.pair()
    with Receiver() as receiver:
        await receiver.join(OperatorClient(stack.https[0], key))
        challenge_id = await ada.offer(bo)
        for server in stack.servers:  # or they would stand in for a worker that sent nothing
            server.kill()
        assert await asyncio.to_thread(receiver.called.wait, 20)
        wait_until(lambda: stack.sql("SELECT state FROM webhook_delivery") == [("delivered",)])
        [event] = receiver.take()
    assert (event["type"], event["data"]["challengeId"]) == ("challenge.received", challenge_id)
    stack.check_books()
