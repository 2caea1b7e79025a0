import asyncio
from contextlib import suppress

from adapters import background
from workers.loops import running


async def test_work_that_swallows_a_cancellation_still_stops(monkeypatch):
    monkeypatch.setattr(background, "_CANCEL_AGAIN_SECONDS", 0)
    started, passes = asyncio.Event(), []

    async def work():
        started.set()
        with suppress(asyncio.CancelledError):
            await asyncio.Event().wait()
        passes.append("swallowed")
        await asyncio.Event().wait()

    async with asyncio.timeout(10), running(work()):
        await started.wait()
    assert passes == ["swallowed"]
