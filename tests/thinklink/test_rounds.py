from tests.support.client import code
from tests.support.corpus import (
    BEACH,
    BEACH_IDEAS,
    FORGET,
    FORGET_IDEAS,
    MISSES,
    forget_rows,
    rows_of,
)


async def test_a_round_from_entry_to_payout(player):
    assert await player.coins() == (900, 0)
    assert await player.play("my keys", "mobile", "wallet", "lunch") == ["HIT"] * 4
    assert await player.play(*MISSES[:3]) == ["STRIKE"] * 3

    ended = await player.round()
    assert (ended["status"], ended["strikes"], ended["coverage"]) == ("ENDED", 3, 0.75)
    ideas = ended["result"].pop("ideas")
    # 300 * 0.75 ** 1.5 = 194.9, and 30 % of the 95 above the entry is 28.5.
    assert ended["result"] == {
        "ending": "STRIKES",
        "grossPayout": 195,
        "walletAward": 167,
        "vaultAward": 28,
        "netWalletChange": 67,
    }
    assert [idea["label"] for idea in ideas] == list(FORGET_IDEAS)
    assert ideas[0] == {"label": "keys", "share": 0.25, "found": True}
    assert ideas[4] == {"label": "umbrella", "share": 0.1, "found": False}
    assert await player.coins() == (1067, 28)
    assert await player.play("umbrella") == ["ROUND_ENDED"]


async def test_finding_every_idea_ends_the_round_at_the_top_payout(player):
    await player.play(*(answers[0] for answers in FORGET_IDEAS.values()))
    ended = await player.round()
    assert (ended["coverage"], ended["result"]["ending"]) == (1, "CLEARED")
    assert await player.coins() == (1140, 60)


async def test_quitting_pays_once_and_a_retry_sees_the_same(player):
    await player.play("keys")
    first = await player.quit()
    assert first["round"]["result"]["grossPayout"] == 38
    assert await player.quit() == first
    assert await player.coins() == (938, 0)


async def test_a_refresh_resumes_the_round_and_reveals_nothing(world, player):
    await player.play("keys", MISSES[0])
    resumed = (await world.stranger(player.token).viewer())["activeRound"]
    assert [guess["outcome"] for guess in resumed["guesses"]] == ["HIT", "STRIKE"]
    assert resumed["result"] is None
    assert "wallet" not in str(resumed)
    assert code(await player.start()) == "ROUND_IN_PROGRESS"


async def test_an_idle_round_ends_and_pays_when_next_touched(player, clock):
    clock.advance(minutes=29)
    await player.play("keys")
    clock.advance(minutes=29)
    assert (await player.viewer())["activeRound"]
    clock.advance(minutes=1)
    late = await player.guess("wallet")
    assert (code(late), late["round"]["result"]["ending"]) == ("ROUND_ENDED", "IDLE")
    assert await player.coins() == (938, 0)


async def test_a_job_ends_an_idle_round_that_nobody_touches(world, player, clock):
    await player.play("keys")
    await world.run_jobs()
    assert "payout" not in await world.movements()
    clock.advance(minutes=30)
    await world.run_jobs()
    await world.run_jobs()
    assert await world.sql("SELECT wallet FROM balance") == [(938,)]


async def test_only_fresh_prompts_are_dealt_and_unseen_ones_first(world, clock):
    await world.seed(forget_rows(4))
    player = await world.guest()

    async def deal():
        text = (await player.start())["round"]["prompt"]["text"]
        await player.quit()
        return text

    first_four = {await deal() for _ in range(4)}
    assert len(first_four) == 4
    [refusal] = (await player.start())["userErrors"]
    assert refusal["code"] == "NO_FRESH_PROMPT"
    assert "Practice" in refusal["message"]
    assert await player.coins() == (600, 0)

    await world.seed(rows_of(BEACH, BEACH_IDEAS))
    clock.advance(days=30)
    assert await deal() == BEACH
    assert await deal() in first_four


async def test_different_players_get_different_prompts(world):
    await world.seed(forget_rows(3))
    world.game.random.seed(1)
    dealt = {(await (await world.guest()).start())["round"]["prompt"]["id"] for _ in range(20)}
    assert len(dealt) == 3


async def test_a_prompt_with_under_three_ideas_is_not_dealt(empty_world):
    report = await empty_world.seed(rows_of(BEACH, BEACH_IDEAS)[:2])
    assert report.not_dealt == [BEACH]
    assert code(await (await empty_world.guest()).start()) == "NO_FRESH_PROMPT"
    assert (await empty_world.http.get("/readyz")).status_code == 503
    assert (await empty_world.http.get("/healthz")).status_code == 200
    await empty_world.seed(rows_of(BEACH, BEACH_IDEAS))
    assert (await empty_world.http.get("/readyz")).status_code == 200


async def test_practice_is_free_pays_nothing_and_needs_a_finished_round(world, player):
    prompt_id = (await player.round())["prompt"]["id"]
    assert code(await (await world.guest()).start(practicePromptId=prompt_id)) == "PRACTICE_LOCKED"
    assert code(await player.start(practicePromptId=prompt_id)) == "ROUND_IN_PROGRESS"
    await player.play(*MISSES[:3])

    assert (await player.start(practicePromptId=prompt_id))["round"]["practice"]
    await player.play("keys", "phone", "wallet")
    result = (await player.quit())["round"]["result"]
    assert (result["grossPayout"], result["netWalletChange"]) == (0, 0)
    assert await player.coins() == (900, 0)


async def test_practice_gives_way_and_keeps_its_prompt_from_being_fresh(start_world):
    world = await start_world(open_practice="on")
    await world.seed(forget_rows())
    player = await world.guest()
    prompt_id = (await player.query("{ prompts { nodes { id } } }"))["prompts"]["nodes"][0]["id"]
    practice = (await player.start(practicePromptId=prompt_id))["round"]
    assert code(await player.start()) == "NO_FRESH_PROMPT"
    assert (await player.round())["status"] == "ACTIVE"

    await world.seed(rows_of(BEACH, BEACH_IDEAS))
    assert (await player.start())["round"]["prompt"]["text"] == BEACH
    assert (await player.round(practice["id"]))["status"] == "ENDED"


async def test_an_old_result_hides_its_board_while_its_prompt_is_played_again(player, clock):
    old = (await player.quit())["round"]
    clock.advance(days=31)
    await player.start()
    assert (await player.round(old["id"]))["result"]["ideas"] is None
    await player.quit()
    assert await player.round(old["id"]) == old


async def test_an_import_never_changes_an_open_round(world, player):
    await world.seed(
        [(FORGET, "teeth", "toothpaste", 20), (FORGET, "phone", "keys", 20)],
        header=("prompt", "idea", "answer", "count"),
    )
    assert (await player.guess("keys"))["guess"]["ideas"] == [{"label": "keys", "share": 0.25}]
    assert await player.play("toothpaste") == ["STRIKE"]
    assert await (await world.player_in_a_round()).play("toothpaste") == ["HIT"]


async def test_a_round_keeps_its_rules_across_a_restart(player, start_world):
    restarted = await start_world(rules="spec", max_payout=1000)
    same = restarted.stranger(player.token)
    same.round_id = player.round_id
    assert await same.play("keys") == ["HIT"]
    assert (await same.quit())["round"]["result"]["grossPayout"] == 38
    rules = (await same.query("{ rules { minWords maxPayout closeCalls entryCost } }"))["rules"]
    assert rules == {"minWords": 2, "maxPayout": 1000, "closeCalls": 0, "entryCost": 100}


async def test_history_pages_from_newest_to_oldest(world):
    await world.seed(forget_rows(5))
    player, played = await world.guest(), []
    for _ in range(5):
        played.append((await player.start())["round"]["id"])
        await player.play("keys", "phone")
        await player.quit()

    query = """query($after: String) { viewer { rounds(first: 2, after: $after) {
        nodes { id guesses { text } } pageInfo { hasNextPage endCursor } } } }"""
    pages, page_info = [], {"hasNextPage": True, "endCursor": None}
    while page_info["hasNextPage"]:
        page = (await player.query(query, after=page_info["endCursor"]))["viewer"]["rounds"]
        assert all(len(node["guesses"]) == 2 for node in page["nodes"])
        pages.append([node["id"] for node in page["nodes"]])
        page_info = page["pageInfo"]
    assert pages == [played[:2:-1], played[2:0:-1], played[:1]]


async def test_prompts_are_searched_as_plain_text(world):
    await world.seed(rows_of(BEACH, BEACH_IDEAS))
    query = "query($s: String) { prompts(search: $s) { edges { node { text } } } }"
    expected = {"BEACH": [BEACH], "name": [FORGET, BEACH], "%": [], "_": [], "\0": [], "'": []}
    for search, texts in expected.items():
        edges = (await world.stranger().query(query, s=search))["prompts"]["edges"]
        assert [edge["node"]["text"] for edge in edges] == texts


async def test_node_shows_a_round_to_its_player_alone(world, player):
    query = "query($id: ID!) { node(id: $id) { __typename id } }"
    for id_, kind in (player.round_id, "Round"), (player.id, "Player"), ("prompt_1", "Prompt"):
        assert (await player.query(query, id=id_))["node"] == {"__typename": kind, "id": id_}
    for other in world.stranger(), await world.guest():
        assert (await other.query(query, id=player.round_id))["node"] is None
        assert await other.round(player.round_id) is None
