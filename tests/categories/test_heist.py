import asyncio

from tests.support.categories import (
    WATCH_HEIST,
    Seat,
    agreeable,
    begin_heist,
    claim_a_group,
    ranking,
)
from tests.support.client import code
from tests.support.live import listening, over_socket
from tests.support.sync import Party, join


async def test_claims_and_challenges_are_scored_and_only_challenges_are_judged(ada, bo, openai):
    thief, guard = await begin_heist(ada, bo)
    assert await guard.in_turn("announceHeistCategory", category="pets") == "OUT_OF_TURN"
    true, *_, bluff = await claim_a_group(thief, bluff=True)
    assert (thief["score"], len(thief["pool"]), openai.requests) == (4, 20, [])
    assert await thief.in_turn("challengeHeistClaim", word=true) == "OUT_OF_TURN"
    assert await guard.in_turn("challengeHeistClaim", word=true) is True
    assert await guard.in_turn("challengeHeistClaim", word=bluff) is False
    assert (guard["score"], (await thief.look())["score"]) == (-1, 3 - 2)
    assert bluff in thief["pool"]

    await guard.in_turn("passHeistPhase")
    used = guard["turns"][0]["announced"]
    assert await guard.in_turn("announceHeistCategory", category=used) == "ALREADY_PLAYED"
    assert await guard.tries("announceHeistCategory", turn=1, category="pets") == "OUT_OF_TURN"


async def test_time_alone_plays_a_game_out_and_the_host_can_start_another(world, ada, bo, clock):
    await ada.register("Ada")
    await bo.register("Bo")
    thief, guard = await begin_heist(ada, bo)
    await claim_a_group(thief)
    clock.advance(seconds=20 + 4 * 30 + 29)
    await guard.look()
    assert (len(guard["turns"]), guard["phase"], guard["remainingMs"]) == (6, "NAMING", 1000)
    clock.advance(seconds=1)
    await world.run_jobs()
    assert await ranking(ada, "HEIST") == {thief.player.id: 1}
    assert ((await guard.look())["status"], guard["winner"]) == ("FINISHED", thief["myTeam"])

    host, other = (thief, guard) if thief.player is ada else (guard, thief)
    await host.look()  # or they would be away
    assert await other.tries("beginHeist") == "NOT_HOST"
    await host.move("beginHeist")
    assert (host["status"], host["score"], len(host["pool"])) == ("PLAYING", 0, 24)


async def test_two_challenges_at_once_get_one_ruling(world, openai):
    thief, mate, *guards = await begin_heist(*[await world.guest() for _ in range(4)])
    await claim_a_group(thief, bluff=True)
    assert thief["phase"] == "CLAIMING"
    await mate.in_turn("passHeistPhase")
    bluff = mate["turns"][0]["claims"][-1]["word"]
    outcomes = await asyncio.gather(
        *(guard.tries("challengeHeistClaim", turn=1, word=bluff) for guard in guards * 2)
    )
    assert sorted(map(str, outcomes)) == ["ALREADY_PLAYED"] * 3 + ["False"]
    await thief.look()
    assert (thief["score"], thief["judging"], len(openai.requests)) == (1, False, 1)


async def test_a_failed_judge_leaves_the_claim_open_to_challenge(ada, bo, openai, clock):
    thief, guard = await begin_heist(ada, bo)
    *_, bluff = await claim_a_group(thief, bluff=True)
    working, openai.reply = openai.reply, lambda _: clock.advance(seconds=7) or "?"
    assert await guard.in_turn("challengeHeistClaim", word=bluff) == "PROVIDER_UNAVAILABLE"
    assert (guard["score"], guard["remainingMs"]) == (0, 20_000)
    openai.reply = working
    assert await guard.in_turn("challengeHeistClaim", word=bluff) is False


async def test_a_category_cannot_sweep_the_pool(ada, bo, openai):
    thief, _ = await begin_heist(ada, bo)
    openai.reply = agreeable
    for category in "things", "say yes to all":
        assert await thief.in_turn("announceHeistCategory", category=category) == "TRIVIAL_CATEGORY"
    word = thief["pool"][0]
    openai.reply = lambda question: agreeable(question, only=[word])
    assert await thief.in_turn("announceHeistCategory", category=f"like {word}") is True
    assert await thief.in_turn("claimHeistWord", word=word) == "TRIVIAL_CATEGORY"


async def test_the_lobby_balances_teams_of_at_most_four(world, ada):
    host = await Seat.at(ada, "HEIST")
    assert (await Seat.at(ada, "HEIST"))["id"] == host["id"]
    assert await host.tries("beginHeist") == "NOT_ENOUGH_PLAYERS"
    seats = [Seat(await world.guest()) for _ in range(8)]
    await seats[0].send("joinHeist", code=host["code"].lower())
    await seats[0].move("chooseHeistTeam", team=host["myTeam"])
    assert await host.tries("beginHeist") == "NOT_ENOUGH_PLAYERS"
    joins = [code(await seat.send("joinHeist", code=host["code"])) for seat in seats[1:]]
    assert joins == [None] * 6 + ["ROOM_FULL"]
    assert await host.tries("chooseHeistTeam", team="OWLS") == "ROOM_FULL"
    assert [seat["team"] for seat in host["seats"]].count("OWLS") == 4


async def test_a_subscriber_sees_each_change_until_the_other_team_walks_out(world, ada, bo):
    thief, guard = await begin_heist(ada, bo)
    async with (
        listening(world.app) as url,
        over_socket(url, guard.player, WATCH_HEIST, id=guard["id"]) as events,
    ):
        assert (await events.next())["phase"] == "NAMING"
        await claim_a_group(thief)
        await thief.move("quitCategoryGame")
        seen = await events.rest()
    assert [len(event["pool"]) for event in seen] == [24, 24, 23, 22, 21, 21, 21]
    assert (seen[-1]["status"], seen[-1]["winner"]) == ("FINISHED", guard["myTeam"])
    assert await ranking(ada, "HEIST") == {}


async def win_heist(clock, winner, *others, words=True):
    """The rivals walk out once each team has had its turn. It returns the winner's wins."""
    seats = await begin_heist(winner, *others)
    mine = next(seat for seat in seats if seat.player is winner)
    if mine["turns"][0]["team"] != mine["myTeam"]:
        clock.advance(seconds=30)
    if words:
        await claim_a_group(mine)
    clock.advance(seconds=85)
    for seat in sorted(seats, key=lambda seat: seat["myTeam"] == mine["myTeam"]):
        await seat.move("quitCategoryGame")
    return (await ranking(winner, "HEIST")).get(winner.id, 0)


async def test_a_win_counts_once_a_day_against_each_account_and_takes_a_word(world, ada, bo, clock):
    assert await win_heist(clock, ada, bo) == 0
    await bo.register("Bo")
    assert await win_heist(clock, ada, bo, words=False) == 0
    assert [await win_heist(clock, ada, bo) for _ in range(2)] == [1, 1]
    cy = world.stranger()
    await cy.register("Cy")
    assert await win_heist(clock, ada, bo, await world.guest(), cy) == 2
    clock.advance(days=1)
    assert await win_heist(clock, ada, cy) == 3
    assert await world.sql("SELECT count(*) FROM leaderboard_win") == [
        (3,)
    ]  # two are her teammate's


async def test_a_game_that_ends_after_a_deletion_puts_nobody_back(world, ada, bo, clock):
    for player, name in (ada, "Ada"), (bo, "Bo"):
        await player.register(name)
    thief, guard = await begin_heist(ada, bo)
    await claim_a_group(thief)
    elsewhere = await Seat.at(await world.guest(), "HEIST")
    await Seat(thief.player).send("joinHeist", code=elsewhere["code"])
    gone = await thief.player.mutate(
        "deleteAccount", "DeleteAccountInput", "signedOut", password="correct horse"
    )
    clock.advance(minutes=5)
    assert (gone["signedOut"], (await guard.look())["winner"]) == (True, thief["myTeam"])
    assert await ranking(guard.player, "HEIST") == {}


async def test_a_block_keeps_either_player_out_of_the_others_room(world, ada, bo):
    host = await Seat.at(await world.guest(), "HEIST")
    await Seat(ada).send("joinHeist", code=host["code"])
    party = await Party.gather([bo], start=False)
    await ada.mutate("blockPlayer", "PlayerInput", "", playerId=bo.id)
    assert code(await Seat(bo).send("joinHeist", code=host["code"])) == "NOT_ALLOWED"
    assert code(await join(ada, party.code)) == "NOT_ALLOWED"
    await ada.mutate("unblockPlayer", "PlayerInput", "", playerId=bo.id)
    assert not code(await join(ada, party.code))


async def test_a_claim_can_be_taken_back_until_claiming_ends(ada, bo):
    thief, guard = await begin_heist(ada, bo)
    word, kept = thief["pool"][:2]
    await thief.in_turn("announceHeistCategory", category="things from Peru")
    late = await thief.move("announceHeistCategory", turn=1, category="pets")
    assert late["userErrors"][0]["message"] == "The category has just been named."
    for each in word, kept:
        await thief.in_turn("claimHeistWord", word=each)
    assert await thief.in_turn("claimHeistWord", word=word) == "ALREADY_CLAIMED"
    assert await guard.in_turn("withdrawHeistClaim", word=word) == "OUT_OF_TURN"
    assert await thief.in_turn("withdrawHeistClaim", word=word) is True
    assert (word in thief["pool"], thief["score"]) == (True, 1)
    await thief.in_turn("passHeistPhase")
    assert await thief.in_turn("withdrawHeistClaim", word=kept) == "OUT_OF_TURN"


async def test_emptying_the_board_at_once_counts_and_the_loser_stays_the_loser(ada, bo):
    await ada.register("Ada")
    await bo.register("Bo")
    thief, guard = await begin_heist(ada, bo)
    await thief.in_turn("announceHeistCategory", category="things from Peru")
    for word in thief["words"]:
        await thief.in_turn("claimHeistWord", word=word)
    await thief.in_turn("passHeistPhase")
    await guard.in_turn("passHeistPhase")
    assert await ranking(ada, "HEIST") == {thief.player.id: 1}
    await guard.move("chooseHeistTeam", team=guard["winner"])
    assert (guard["myTeam"], guard["score"]) == (guard["winner"], 0)
    assert guard["playedFor"] not in {guard["winner"], None}
