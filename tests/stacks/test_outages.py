from datetime import UTC, datetime, timedelta

from tests.support.client import code
from tests.support.live import eventually
from tests.support.sync import Party


async def test_no_deadline_passes_while_every_server_is_down(start_stack):
    stack = await start_stack(sync_level_seconds=6, challenge_seconds=6)
    ada, bo = await stack.pair()
    party = await Party.gather([ada, bo])
    race = await ada.challenge(await ada.race(bo))
    for server in stack.servers:
        server.kill()

    async def is_long_past():  # a worker, if there is one, has had its chance to end both
        return datetime.now(UTC) > datetime.fromisoformat(race["endsAt"]) + timedelta(seconds=1)

    await eventually(is_long_past)
    for server in stack.servers:
        server.start()
    stack.servers[0].ready()
    assert not code(await party.say(0, 0, "sun"))
    assert await ada.play("keys") == ["HIT"]
    stack.servers[-1].ready()
    stack.check_books()
