from tests.support.client import code
from tests.support.corpus import BEACH, BEACH_IDEAS, FORGET, MISSES, forget_rows, rows_of

HALF = "player { username } coverage grossPayout netWalletChange strikes guessCount ideasFound"
RESULT = f"""result {{ outcome ideaCount initiator {{ {HALF} }} opponent {{ {HALF} }}
    ideas {{ label share foundByInitiator foundByOpponent }} }}"""


async def test_a_challenge_from_offer_to_results(world, pair):
    ada, bo = pair
    offered = (await ada.create(bo))["challenge"]
    assert (offered["status"], offered["prompt"], offered["myRound"]) == ("PENDING", None, None)
    assert await ada.coins() == await bo.coins() == (1000, 0)

    started = (await bo.answer("accept", offered["id"]))["challenge"]
    assert (started["prompt"]["text"], started["progress"]["remainingSeconds"]) == (FORGET, 300)
    assert await ada.coins() == await bo.coins() == (900, 0)
    assert (await ada.viewer("activeRound { challenge { id } }"))["activeRound"] == {
        "challenge": {"id": offered["id"]}
    }
    assert await world.sql("SELECT count(DISTINCT snapshot_id) FROM tl_round") == [(1,)]

    await ada.challenge(offered["id"])
    await ada.play("keys", "phone", "wallet")
    await ada.quit()
    await bo.play("keys", "lunch", *MISSES[:3])

    assert (await bo.challenge(offered["id"]))["winner"] == {"id": ada.id}
    result = (await ada.challenge(offered["id"], RESULT))["result"]
    assert (result["outcome"], result["ideaCount"]) == ("WON", 8)
    assert list(result["initiator"].values()) == [{"username": "Ada"}, 0.6, 139, 28, 0, 3, 3]
    assert list(result["opponent"].values()) == [{"username": "Bo"}, 0.4, 76, -24, 3, 5, 2]
    assert list(result["ideas"][3].values()) == ["lunch", 0.15, False, True]
    assert (await bo.challenge(offered["id"], RESULT))["result"]["outcome"] == "LOST"
    assert (await ada.coins(), await bo.coins()) == ((1028, 11), (976, 0))


async def test_equal_coverage_ties_whatever_the_order(world, pair):
    counts = [(FORGET, "keys", 7), (FORGET, "phone", 3), (FORGET, "wallet", 11)]
    await world.seed(counts, header=("prompt", "answer", "count"))
    ada, bo = pair
    challenge_id = await ada.race(bo)
    await ada.play("keys", "phone", "wallet")
    await bo.play("wallet", "phone", "keys")
    await ada.quit()
    await bo.quit()
    ended = await ada.challenge(challenge_id, "status winner { id } result { outcome }")
    assert ended == {"status": "COMPLETED", "winner": None, "result": {"outcome": "TIED"}}


async def test_the_deadline_ends_both_rounds_and_a_guess_does_not_move_it(world, pair, clock):
    ada, bo = pair
    challenge_id = await ada.race(bo)
    clock.advance(seconds=299.5)
    assert await ada.play("keys") == ["HIT"]
    clock.advance(seconds=0.5)
    late = await ada.guess("phone")
    assert (code(late), late["round"]["result"]["ending"]) == ("ROUND_EXPIRED", "TIME_UP")
    assert await bo.play("phone") == ["ROUND_EXPIRED"]
    await world.run_jobs()
    assert (await bo.challenge(challenge_id))["winner"] == {"id": ada.id}
    assert (await ada.coins(), await bo.coins()) == ((938, 0), (900, 0))


async def test_a_job_or_a_new_round_settles_a_challenge_that_was_left(world, pair, clock):
    await world.seed(forget_rows(3))
    ada, bo = pair
    await ada.race(bo)
    clock.advance(seconds=300)
    await world.run_jobs()
    await ada.race(bo)
    clock.advance(seconds=300)
    assert not code(await ada.start())
    assert await world.sql("SELECT status FROM tl_challenge") == [("completed",)] * 2
    assert (await world.movements())["payout"] == 4


async def test_an_offer_expires_is_declined_or_is_cancelled_for_free(world, pair, clock):
    ada, bo = pair
    challenge_id = await ada.offer(bo)
    clock.advance(minutes=15)
    late = await bo.answer("accept", challenge_id)
    assert (code(late), late["challenge"]["status"]) == ("CHALLENGE_NOT_PENDING", "EXPIRED")

    for who, verb, other in (bo, "decline", ada), (ada, "cancel", bo):
        challenge_id = await ada.offer(bo)
        assert code(await other.answer(verb, challenge_id)) == "NOT_ALLOWED"
        ended = (await who.answer(verb, challenge_id))["challenge"]
        assert (ended["status"], ended["declined"]) == ("CANCELLED", verb == "decline")
        assert code(await bo.answer("accept", challenge_id)) == "CHALLENGE_NOT_PENDING"
    assert await world.movements() == {"welcome": 2}


async def test_who_may_be_challenged(world, pair, clock):
    ada, bo = pair
    assert code(await ada.create(ada)) == "NOT_ALLOWED"
    for id_ in "player_" + "0" * 32, "", "prompt_1":
        assert code(await ada.create(opponentId=id_)) == "NOT_FOUND"
    [busy] = (await ada.create(await world.player_in_a_round()))["userErrors"]
    assert (busy["code"], busy["field"]) == ("ROUND_IN_PROGRESS", ["input", "opponentId"])

    challenge_id = await ada.offer(bo)
    assert code(await ada.answer("accept", challenge_id)) == "NOT_ALLOWED"
    assert code(await ada.create(bo)) == "ALREADY_CHALLENGED"
    assert await bo.offer(ada) == challenge_id
    assert [code(await ada.create()) for _ in range(5)] == [*[None] * 4, "TOO_MANY_CHALLENGES"]
    clock.advance(minutes=15)
    assert await ada.offer(bo) != challenge_id


async def test_a_resent_offer_is_one_challenge(pair):
    ada, bo = pair
    first = await ada.create(bo, idempotencyKey="k")
    assert await ada.create(bo, idempotencyKey="k") == first
    assert code(await ada.create(idempotencyKey="k")) == "IDEMPOTENCY_CONFLICT"


async def test_both_pay_or_neither_does(start_world):
    world = await start_world(entry_cost=600)
    await world.seed(forget_rows(2))
    rich, poor = await world.guest(), await world.player_in_a_round()
    await poor.quit()
    for initiator, opponent in (rich, poor), (poor, rich):
        challenge_id = await initiator.offer(opponent)
        refused = await opponent.answer("accept", challenge_id)
        assert (code(refused), refused["challenge"]["status"]) == ("INSUFFICIENT_COINS", "PENDING")
        assert (await rich.coins(), await poor.coins()) == ((1000, 0), (400, 0))
        await initiator.answer("cancel", challenge_id)


async def test_the_prompt_is_fresh_for_both_when_it_starts(world, pair):
    ada, bo = pair
    challenge_id = await ada.offer(bo)
    played = (await ada.start())["round"]["prompt"]["id"]
    assert code(await bo.answer("accept", challenge_id)) == "ROUND_IN_PROGRESS"
    await ada.play("keys")
    await ada.quit()
    assert code(await bo.answer("accept", challenge_id)) == "NO_FRESH_PROMPT"

    await world.seed(rows_of(BEACH, BEACH_IDEAS))
    practice = (await ada.start(practicePromptId=played))["round"]
    assert (await bo.answer("accept", challenge_id))["challenge"]["prompt"]["text"] == BEACH
    assert (await ada.round(practice["id"]))["status"] == "ENDED"


async def test_an_open_invitation_is_taken_by_its_code(world, pair):
    ada, bo = pair
    offered = (await ada.create())["challenge"]
    assert offered["progress"]["opponent"] is None
    typed = f" {offered['code'][:4]}-{offered['code'][4:]} ".lower()
    query = "query($code: String!) { invitation(code: $code) { initiator { username } } }"
    assert await world.stranger().query(query, code=typed) == {
        "invitation": {"initiator": {"username": "Ada"}}
    }
    assert await bo.challenge(offered["id"]) is None

    async def take(player, text):
        return await player.on_challenge("acceptInvitation", "InvitationInput", code=text)

    assert [code(await take(bo, text)) for text in ("WRONG", "", "\0")] == ["NOT_FOUND"] * 3
    assert (await take(bo, typed))["challenge"]["status"] == "ACTIVE"
    late = await take(await world.guest(), typed)
    assert (code(late), late["challenge"]) == ("CHALLENGE_NOT_PENDING", None)
    assert await bo.query(query, code=typed) == {"invitation": None}


async def test_a_block_works_both_ways_until_it_is_lifted(pair):
    ada, bo = pair
    challenge_id, invitation_id = await ada.offer(bo), await ada.offer()
    blocked = "viewer { blocked { nodes { username } } }"
    payload = await bo.mutate("blockPlayer", "PlayerInput", blocked, playerId=ada.id)
    assert payload["viewer"]["blocked"]["nodes"] == [{"username": "Ada"}]
    assert (await ada.challenge(challenge_id))["status"] == "CANCELLED"
    refused = await ada.create(bo), await bo.create(ada), await bo.answer("accept", invitation_id)
    assert set(map(code, refused)) == {"NOT_ALLOWED"}
    await ada.mutate("unblockPlayer", "PlayerInput", "", playerId=bo.id)
    assert code(await ada.create(bo)) == "NOT_ALLOWED"
    await bo.mutate("unblockPlayer", "PlayerInput", "", playerId=ada.id)
    assert await ada.offer(bo)


async def test_a_rematch_starts_when_both_have_asked(world, pair):
    await world.seed(forget_rows(2))
    ada, bo = pair
    first = await ada.race(bo)
    assert code(await bo.answer("rematch", first)) == "NOT_ALLOWED"
    await ada.quit()
    await bo.quit()
    asks = [(await each.answer("rematch", first))["challenge"] for each in (bo, bo, ada, ada)]
    assert [each["status"] for each in asks] == ["PENDING", "PENDING", "ACTIVE", "ACTIVE"]
    assert {(each["id"], each["rematchOf"]) for each in asks} == {(asks[0]["id"], first)}
    assert await ada.coins() == (800, 0)


async def test_the_board_stays_secret_while_the_opponent_plays(pair):
    ada, bo = pair
    challenge_id = await ada.race(bo)
    await bo.play("car keys", MISSES[0])
    await ada.play("wallet")
    ended = (await ada.quit())["round"]
    assert ended["result"]["ideas"] is None
    assert code(await ada.start(practicePromptId=ended["prompt"]["id"])) == "PRACTICE_LOCKED"
    seen = [await ada.challenge(challenge_id), await ada.challenge(challenge_id, RESULT)]
    assert seen[0]["progress"]["opponent"]["coverage"] == 0.25
    assert not any(secret in str(seen) for secret in ("keys", MISSES[0], bo.round_id))
    assert await ada.round(bo.round_id) is None
    await bo.quit()
    assert len((await ada.round())["result"]["ideas"]) == 8


async def test_a_third_player_can_neither_see_nor_touch_it(world, pair):
    ada, bo = pair
    challenge_id, eve = await ada.offer(bo), await world.guest()
    node = "query($id: ID!) { node(id: $id) { id } }"
    assert await ada.query(node, id=challenge_id) == {"node": {"id": challenge_id}}
    for outsider in eve, world.stranger():
        assert await outsider.challenge(challenge_id) is None
        assert await outsider.query(node, id=challenge_id) == {"node": None}
    for verb in "accept", "decline", "cancel", "rematch":
        refused = await eve.answer(verb, challenge_id)
        assert (code(refused), refused["challenge"]) == ("NOT_FOUND", None)


async def test_the_inbox_and_the_history(world, pair):
    ada, bo = pair
    called_off = await ada.offer(bo)
    await bo.answer("decline", called_off)
    received, sent = await bo.offer(ada), await ada.offer()
    lists = "inbox { incoming { id } outgoing { id } active { id } }"
    assert (await ada.viewer(lists))["inbox"] == {
        "incoming": [{"id": received}],
        "outgoing": [{"id": sent}],
        "active": [],
    }
    first = await ada.viewer("challenges(first: 2) { nodes { id } pageInfo { endCursor } }")
    cursor = first["challenges"]["pageInfo"]["endCursor"]
    second = await ada.viewer(f'challenges(after: "{cursor}") {{ nodes {{ id }} }}')
    pages = [[node["id"] for node in page["challenges"]["nodes"]] for page in (first, second)]
    assert pages == [[sent, received], [called_off]]


async def test_players_are_found_by_the_start_of_their_name(world, pair):
    ada, _ = pair
    for name in "adam", "A_da", "Ádám":
        await world.guest(name)
    query = """query($s: String!, $after: String) { players(search: $s, first: 1, after: $after) {
        nodes { username } pageInfo { endCursor } } }"""

    async def names(search, after=None):
        page = (await ada.query(query, s=search, after=after))["players"]
        found = [node["username"] for node in page["nodes"]]
        return found and found + await names(search, page["pageInfo"]["endCursor"])

    assert await names("AD") == ["Ada", "adam"]
    assert await names("a_") == ["A_da"]
    assert await names("%") == await names("\0") == []
    refused = await world.stranger().send(query, s="a")
    assert refused["errors"][0]["extensions"]["code"] == "UNAUTHENTICATED"
