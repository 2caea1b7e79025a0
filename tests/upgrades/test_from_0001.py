"""What the upgrade from the first release changes on purpose."""

from pathlib import Path

import pytest

from domain.audit import audit
from domain.thinklink.operator_tools.reviewing import answers_to_review
from tests.support.categories import ranking

PLAYERS_TEXT = {"spare keys", "toothpaste", "garbage", "warm jacket"}


@pytest.fixture
def release():
    return Path(__file__).parent / "releases" / "e866f63"


async def test_players_text_waits_for_review_in_new_and_open_rounds(upgraded):
    waiting = await upgraded.world.db.read(answers_to_review, 50)
    assert {each.text for each in waiting} == PLAYERS_TEXT
    newcomer = await upgraded.world.player_in_a_round()
    for player in upgraded.player("ada", upgraded.ids["open round"]), newcomer:
        outcomes = await player.play("spare keys", "toothpaste", "warm jacket")
        ended = (await player.quit())["round"]
        assert outcomes == ["HIT", "OFF_BOARD" if player is newcomer else "HIT", "HIT"]
        shown = {idea["label"] for idea in ended["result"]["ideas"]}
        shown |= {guess["matchedAnswer"] for guess in ended["guesses"]}
        assert ("jacket" in shown, shown & PLAYERS_TEXT) == (True, set())


async def test_coalitions_old_names_wait_for_review(upgraded):
    query = """query($day: Date) { coalition(day: $day) {
        entries { nodes { groups { verdict { category } } } } } }"""
    shown = str(await upgraded.player("ada").query(query, day=upgraded.ids["settled day"]))
    assert (shown.count("(name not shown)"), "'my " in shown) == (1, False)
    assert await upgraded.world.sql(
        "SELECT count(*) FROM cg_group_name WHERE name LIKE 'my %'"
    ) != [(0,)]


async def test_a_deleted_player_leaves_the_leaderboard(upgraded):
    champion = upgraded.player("champion")
    assert await ranking(champion, "HEIST") == {champion.id: 2}
    tiers = "SELECT sum(players) FROM leaderboard_tier WHERE board = 'heist' AND period = 'all'"
    assert await upgraded.world.sql(tiers) == [(2,)]  # one player, in bands of two widths


async def test_old_leftovers_are_cleared_only_after_their_periods(upgraded, clock):
    world = upgraded.world
    counts = "SELECT (SELECT count(*) FROM receipt), (SELECT count(*) FROM player)"
    [(receipts, players)] = await world.sql(counts)
    await world.run_jobs()
    assert await world.sql(counts) == [(receipts, players)]
    for _ in range(2):
        clock.advance(days=16)
        await world.run_jobs()
    [(receipts_left, _)] = await world.sql(counts)
    assert (receipts > 0, receipts_left) == (True, 0)
    for name in "ada", "quitter", "cy", "sync1":
        assert await upgraded.player(name).viewer()
    assert (await world.db.read(audit)).faults == []


async def test_new_rounds_weigh_by_people_and_open_ones_as_they_were_dealt(upgraded):
    ada = upgraded.player("ada", upgraded.ids["open round"])
    newcomer = await upgraded.world.player_in_a_round()
    query = """query($id: ID!) { round(id: $id) {
        rules { weighByPeople correctTypos } result { crowd { people } } } }"""
    for player in ada, newcomer:
        await player.quit()
        played = (await player.query(query, id=player.round_id))["round"]
        assert set(played["rules"].values()) == {player is newcomer}
        assert (played["result"]["crowd"] is None) == (player is ada)
    voted = [row for row in await upgraded.world.export() if row["votes"] != "0"]
    assert all(0 < float(row["vote_weight"]) <= int(row["votes"]) for row in voted)
    assert int(voted[0]["voters"]) >= max(int(row["votes"]) for row in voted) > 0
