import asyncio
from collections import Counter
from statistics import fmean

from domain.audit import audit
from tests.support.client import CHALLENGE, ERRORS, code
from tests.support.corpus import BEACH, BEACH_IDEAS, forget_rows, rows_of


async def bots(client):
    return (await client.query("{ bots { id username isBot isGuest botStrength } }"))["bots"]


async def let_bots_play(world, clock, moves=1):
    for _ in range(moves):
        clock.advance(seconds=9)
        await world.run_jobs()


async def quick_match(player):
    query = f"mutation {{ quickMatch {{ challenge {{ {CHALLENGE} }} {ERRORS} }} }}"
    return (await player.query(query))["quickMatch"]


async def test_a_bot_plays_at_a_human_pace_and_leaves_no_trace(world, clock):
    player = await world.guest()
    hard = (await bots(player))[-1]
    assert (hard["isBot"], hard["isGuest"], hard["botStrength"]) == (True, False, "HARD")
    challenge_id = (await player.create(opponentId=hard["id"]))["challenge"]["id"]
    await let_bots_play(world, clock)
    clock.advance(seconds=2)
    await world.run_jobs()
    started = await player.challenge(challenge_id)
    assert (started["status"], started["progress"]["opponent"]["guessCount"]) == ("ACTIVE", 0)

    world.game.random.seed(1)
    clock.advance(seconds=9)
    await asyncio.gather(*(world.run_jobs() for _ in range(3)))
    assert (await player.challenge(challenge_id))["progress"]["opponent"]["guessCount"] == 1
    await player.play("keys", "phone", "wallet")
    await player.quit()
    await let_bots_play(world, clock, moves=12)

    assert (await player.challenge(challenge_id))["status"] == "COMPLETED"
    assert await player.coins() == (1028, 11)
    assert await world.sql("SELECT sum(votes) FROM tl_answer") == [(3,)]
    assert await world.sql("SELECT DISTINCT board, score FROM leaderboard_score") == [("vault", 11)]
    assert (await world.db.read(audit)).faults == []


async def test_bots_play_many_at_once_and_the_stronger_cover_more(world, clock):
    await world.seed(rows_of(BEACH, BEACH_IDEAS))
    world.game.random.seed(0)
    games = []
    for bot in await bots(world.stranger()) * 8:
        player = await world.guest()
        games.append((bot, player, (await player.create(opponentId=bot["id"]))["challenge"]["id"]))
    await let_bots_play(world, clock, moves=1)
    for _, player, challenge_id in games:
        await player.challenge(challenge_id)
    await let_bots_play(world, clock, moves=19)
    covered = {}
    for bot, player, challenge_id in games:
        side = (await player.challenge(challenge_id))["progress"]["opponent"]
        covered.setdefault(bot["botStrength"], []).append(side["coverage"])
    easy, medium, hard = map(fmean, covered.values())
    assert 0.1 < easy < medium < hard


async def test_a_bot_declines_someone_who_has_gone_off_to_play(world, clock):
    player = await world.guest()
    offered = await player.create(opponentId=(await bots(player))[0]["id"])
    await player.start()
    await let_bots_play(world, clock)
    assert (await player.challenge(offered["challenge"]["id"]))["declined"]
    assert await player.coins() == (900, 0)


async def test_players_who_ask_for_a_match_together_are_all_paired(world):
    players = [await world.guest() for _ in range(10)]
    payloads = await asyncio.gather(*map(quick_match, players))
    assert set(Counter(each["challenge"]["id"] for each in payloads).values()) == {2}
    assert [await player.coins() for player in players] == [(900, 0)] * 10


async def test_quick_match_passes_over_those_who_cannot_play(world, pair, clock):
    ada, bo = pair
    await world.seed(forget_rows(2))
    waiting = (await quick_match(ada))["challenge"]
    assert (await quick_match(ada))["challenge"] == waiting
    await ada.start()
    assert code(await quick_match(ada)) == "ROUND_IN_PROGRESS"
    assert (await quick_match(bo))["challenge"]["status"] == "PENDING"
    clock.advance(seconds=60)
    assert (await quick_match(await world.guest()))["challenge"]["status"] == "PENDING"


async def test_online_players_are_those_heard_from_in_the_last_minute(world, pair, clock):
    ada, bo = pair

    async def online():
        await world.runtime.presence.save()
        found = await ada.query("{ onlinePlayers { nodes { username } } }")
        return [node["username"] for node in found["onlinePlayers"]["nodes"]]

    await bo.viewer()
    assert await online() == ["Bo"]
    clock.advance(seconds=60)
    assert await online() == []
    assert await world.sql("SELECT count(*) FROM player_sighting") == [(0,)]
