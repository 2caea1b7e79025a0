import asyncio
import random
from contextlib import suppress
from uuid import UUID

from domain.leaderboards.scores import award

ENTRY = "rank score player { id }"


async def board(client, kind, period="ALL_TIME"):
    query = (
        f"{{ leaderboard(kind: {kind}, period: {period}) {{ entries {{ nodes {{ {ENTRY} }} }} }} }}"
    )
    nodes = (await client.query(query))["leaderboard"]["entries"]["nodes"]
    return [(node["player"]["id"], node["score"]) for node in nodes]


async def test_the_vault_boards_follow_days_and_weeks(start_world, world, clock):
    world = await start_world(fresh_days=0)
    player = await world.guest()
    for days in 0, 1:  # a Monday and a Tuesday
        clock.advance(days=days)
        await player.start()
        await player.play("keys", "phone", "wallet")
        await player.quit()

    async def scores():
        boards = [await board(player, "VAULT", each) for each in ("DAY", "WEEK", "ALL_TIME")]
        return [sum(score for _, score in each) for each in boards]

    assert await scores() == [11, 22, 22]
    clock.advance(days=6)
    assert await scores() == [0, 0, 22]


async def test_one_win_a_day_counts_against_each_registered_player(start_world, world, clock):
    world = await start_world(fresh_days=0, entry_cost=0)
    ada, bo, guest = [await world.guest() for _ in range(3)]
    await bo.register("Bo")

    async def beat(loser):
        await ada.race(loser)
        await ada.play("keys")
        await ada.quit()
        await loser.quit()

    for loser in bo, bo, guest:
        await beat(loser)
    assert await board(ada, "CHALLENGE_WINS") == [(ada.id, 1)]
    clock.advance(days=1)
    await beat(bo)
    assert await board(ada, "CHALLENGE_WINS") == [(ada.id, 2)]
    record = """player { statistics {
        roundsPlayed averageCoverage bestPayout challengesWon challengesLost } }"""
    assert list((await ada.viewer(record))["player"]["statistics"].values()) == [4, 0.25, 38, 4, 0]
    assert list((await bo.viewer(record))["player"]["statistics"].values()) == [3, 0, 0, 0, 3]


async def test_ranks_are_exact_through_ties_pages_races_and_deletions(world, clock):
    dice = random.Random(0)
    players = [await world.guest() for _ in range(25)]
    totals = dict.fromkeys((player.id for player in players), 0)

    def award_all(tx, gains):
        for player_id, points in sorted(gains):
            award(tx, "vault", UUID(player_id.removeprefix("player_")), points, clock())

    batches = [
        [(id_, dice.choice([1, 255, 256])) for id_ in dice.sample(list(totals), 2)]
        for _ in range(40)
    ]
    await asyncio.gather(*(world.db.write(award_all, batch) for batch in batches[:25]))
    clock.advance(seconds=10)
    await world.run_jobs()  # ranks then rest on both the bands and the moves that still wait
    assert await world.sql("SELECT count(*) FROM leaderboard_move") == [(0,)]
    await asyncio.gather(*(world.db.write(award_all, batch) for batch in batches[25:]))
    for player_id, points in (gain for batch in batches for gain in batch):
        totals[player_id] += points
    gone = players.pop(max(range(25), key=lambda n: totals[players[n].id]))
    await gone.mutate("deleteAccount", "DeleteAccountInput", "signedOut")
    del totals[gone.id]

    expected = [
        {
            "rank": 1 + sum(other > score for other in totals.values()),
            "score": score,
            "player": {"id": id_},
        }
        for score, id_ in sorted(
            ((score, id_) for id_, score in totals.items() if score), reverse=True
        )
    ]
    pages = f"""query($after: String) {{ leaderboard(kind: VAULT) {{
        entries(first: 3, after: $after) {{ nodes {{ {ENTRY} }} pageInfo {{ endCursor }} }} }} }}"""
    listed, after = [], None
    while len(listed) < len(expected):
        page = (await world.stranger().query(pages, after=after))["leaderboard"]["entries"]
        listed, after = listed + page["nodes"], page["pageInfo"]["endCursor"]
    assert listed == expected

    around = f"{{ leaderboard(kind: VAULT) {{ aroundViewer(reach: 2) {{ {ENTRY} }} }} }}"
    places = {entry["player"]["id"]: index for index, entry in enumerate(expected)}
    for player in players:
        at = places.get(player.id)
        nearby = [] if at is None else expected[max(0, at - 2) : at + 3]
        assert (await player.query(around))["leaderboard"]["aroundViewer"] == nearby


async def test_an_attempt_that_is_undone_moves_nobodys_rank(world, pair, clock):
    ada, bo = (UUID(each.id.removeprefix("player_")) for each in pair)

    def awards(tx):
        award(tx, "vault", bo, 1, clock())
        with suppress(InterruptedError), tx.attempt():
            award(tx, "vault", ada, 9, clock())
            raise InterruptedError

    await world.db.write(awards)
    top = await pair[0].query("{ leaderboard(kind: VAULT) { entries { nodes { rank score } } } }")
    assert top["leaderboard"]["entries"]["nodes"] == [{"rank": 1, "score": 1}]
