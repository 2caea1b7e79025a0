import asyncio
from contextlib import AsyncExitStack

from tests.support.live import eventually, over_socket
from tests.support.sync import WATCH, Party, scores


async def test_sixteen_players_send_at_once_and_all_see_one_result(start_stack):
    stack = await start_stack()
    party = await Party.gather([await stack.guest(on) for on in range(16)])
    async with AsyncExitStack() as held:
        streams = [
            await held.enter_async_context(over_socket(player.url, player, WATCH, id=party.id))
            for player in party.players
        ]
        [first] = {(await stream.next())["version"] for stream in streams}
        await party.level(0, *(f"opening {seat}" for seat in range(16)))
        await party.level(1, *(["mouse", "mice", "drive", "drove"] * 4))
        seen = await asyncio.gather(*(stream.rest() for stream in streams))
    for events in seen:
        assert [event["version"] for event in events] == list(range(first + 1, first + 33))
        assert [event["status"] for event in events].count("FINISHED") == 1
        assert events[-1] == seen[0][-1]
    assert scores(seen[0][-1]) == [700] * 16
    stack.check_books()


async def test_jobs_end_a_level_and_close_a_room_that_nobody_is_looking_at(start_stack):
    stack = await start_stack(sync_level_seconds=1)
    await Party.gather(await stack.pair())

    async def closed():
        return stack.sql("SELECT due_at FROM room") == [(None,)]

    await eventually(closed)
    stack.check_books()
