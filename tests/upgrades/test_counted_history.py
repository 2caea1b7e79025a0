"""The stats take in what a release stored."""

from tests.support.operator import OperatorClient

STATS = "{ stats(days: 366) { uncountedSince plays { game plays } coins { made spent } } }"
PLAYED = """SELECT count(*) FROM tl_round JOIN balance USING (player_id)
    WHERE ended_at IS NOT NULL AND ending <> 'called_off'"""


async def test_its_rounds_coins_and_daily_plays_are_counted(upgraded, clock):
    world = upgraded.world
    clock.advance(minutes=5)
    await world.run_jobs()
    stats = (await (await OperatorClient.of(world)).query(STATS))["stats"]
    plays = {each["game"]: each["plays"] for each in stats["plays"]}
    assert [(plays["thinklink"] + plays["race"] + plays["practice"],)] == await world.sql(PLAYED)
    assert plays["coalition"] > 0
    held = sum(each["made"] - each["spent"] for each in stats["coins"])
    assert [(held,)] == await world.sql("SELECT sum(wallet + vault) FROM balance")
    assert stats["uncountedSince"] is None
