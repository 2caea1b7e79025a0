import pytest
from structlog.testing import capture_logs

from tests.support.live import eventually
from workers.in_server import running_in_background


@pytest.fixture
def environment(sqlite_environment):
    return sqlite_environment


async def test_a_failing_job_is_tried_ever_less_often_and_shows_its_traceback_once(world, clock):
    broken, sound = await world.player_in_a_round(), await world.player_in_a_round()
    which = {"id": broken.round_id.removeprefix("round_")}
    [(snapshot,)] = await world.sql(
        "SELECT snapshot_id FROM tl_round WHERE round_id = :id", **which
    )
    await world.sql("UPDATE tl_round SET snapshot_id = NULL WHERE round_id = :id", **which)
    clock.advance(minutes=30)
    with capture_logs() as logs:
        for _ in range(20):
            await world.run_jobs()
            clock.advance(seconds=0.5)
    assert [(line["retry_in_seconds"], bool(line["exc_info"])) for line in logs] == [
        (1, True),
        (2, False),
        (4, False),
        (8, False),
    ]
    assert await world.sql("SELECT count(ended_at) FROM tl_round") == [(1,)]
    assert (await sound.round())["status"] == "ENDED"
    await world.sql(f"UPDATE tl_round SET snapshot_id = {snapshot} WHERE round_id = :id", **which)
    clock.advance(seconds=8)
    await world.run_jobs()
    assert await world.sql("SELECT count(ended_at) FROM tl_round") == [(2,)]


async def test_a_fault_in_the_first_seeding_is_logged_at_once_and_tried_again(empty_world, clock):
    world = empty_world
    await world.sql(
        "CREATE TRIGGER fault BEFORE INSERT ON tl_prompt BEGIN SELECT RAISE(ABORT, 'broken'); END"
    )

    async def failure():
        return next((line for line in logs if line["event"] == "A job failed"), None)

    async def is_ready():
        return (await world.http.get("/readyz")).is_success

    with capture_logs() as logs:
        async with running_in_background(world.runtime):
            logged = await eventually(failure)
            assert (logged["job"], "broken" in logged["cause"]) == ("seed", True)
            await world.sql("DROP TRIGGER fault")
            clock.advance(seconds=1)
            await eventually(is_ready)
