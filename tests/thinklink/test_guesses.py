from tests.support.client import code, verdict
from tests.support.corpus import FORGET, MISSES, forget_rows


async def test_other_words_for_an_idea_hit(player):
    expected = {
        "The Keys!": "keys",
        "iphone": "smartphone",
        "eyeglasses": "glasses",
        "favourite colour pen": "favorite color pen",
        "sand-wich": "sandwich",
        "  Ümbrella. ": "umbrella",
    }
    for text, answer in expected.items():
        guess = (await player.guess(text))["guess"]
        assert (guess["outcome"], guess["matchedAnswer"]) == ("HIT", answer), text


async def test_a_refusal_has_its_own_code_and_costs_nothing(player):
    expected = {
        "": "LENGTH",
        "   ": "LENGTH",
        "k": "LENGTH",
        "...": "LENGTH",
        "keys " * 10_000: "LENGTH",
        "one two three four five six": "WORD_COUNT",
        "keys-phone-wallet-lunch-pen-glasses": "WORD_COUNT",
        "keys&phone&wallet&lunch&pen&glasses": "WORD_COUNT",
        "the": "WORD_COUNT",
        "🔑": "INVALID_CHARACTERS",
        "keys\0": "INVALID_CHARACTERS",
        "a$$": "INVALID_CHARACTERS",
        "keys, wallet": "INVALID_CHARACTERS",
        "ключи": "INVALID_CHARACTERS",
        "qqzzx": "UNKNOWN_WORD",
        "k3ys": "UNKNOWN_WORD",
        "f.u.c.k": "MODERATED",
        "sh 1 t": "MODERATED",
        "nigger": "MODERATED",
        "fucking keys": "MODERATED",
        "photosynthesis equation": "OFF_TOPIC",
    }
    for text, refusal in expected.items():
        payload = await player.guess(text)
        assert code(payload) == refusal, text
        assert payload["userErrors"][0]["field"] == ["input", "text"]
        assert (payload["guess"], payload["round"]["guesses"]) == (None, [])


async def test_an_operators_word_list_replaces_the_default(start_world, tmp_path):
    (tmp_path / "words.txt").write_text("SLIPPER a soft shoe\r\nLOST\r\n")
    world = await start_world(word_list=tmp_path / "words.txt")
    await world.seed(forget_rows())
    player = await world.player_in_a_round()
    assert await player.play("curtains", "slipper", "lost keys") == [
        "UNKNOWN_WORD",
        "STRIKE",
        "HIT",
    ]


async def test_a_shared_word_is_refused_only_on_the_way_to_a_found_idea(player):
    assert await player.play("cell phone", "phone charger", "my phones", "mobile") == [
        "HIT",
        "HIT",
        "REPEATED_WORD",
        "ALREADY_FOUND",
    ]
    assert (await player.round())["coverage"] == 0.25


async def test_the_same_miss_never_strikes_twice(player):
    assert await player.play("slipper", "slipper", "slippers") == ["STRIKE", *["TOO_SIMILAR"] * 2]


async def test_close_calls_are_free_until_they_run_out_and_may_be_rephrased(start_world):
    world = await start_world(close_calls=1)
    await world.seed(forget_rows())
    player = await world.player_in_a_round()
    assert await player.play("money", "money", "money purse", "laptop") == [
        "CLOSE",
        "TOO_SIMILAR",
        "HIT",
        "STRIKE",
    ]


async def test_only_the_heaviest_ideas_score(start_world):
    world = await start_world(board_size=5)
    await world.seed(forget_rows())
    player = await world.player_in_a_round()
    assert await player.play("glasses", "keys") == ["OFF_BOARD", "HIT"]
    ended = (await player.quit())["round"]
    assert (ended["strikes"], ended["coverage"], len(ended["result"]["ideas"])) == (0, 5 / 17, 5)


async def test_a_salad_finds_one_idea_by_the_standard_rules(player):
    assert len((await player.guess("wallet keys"))["guess"]["ideas"]) == 1


async def test_the_spec_rules(start_world):
    world = await start_world(rules="spec")
    await world.seed(forget_rows())
    player = await world.player_in_a_round()
    expected = {
        "keys": "WORD_COUNT",
        "my keys!": "INVALID_CHARACTERS",
        "mom's keys": "INVALID_CHARACTERS",
        "2 keys": "INVALID_CHARACTERS",
        "cell phone": "HIT",
        "phone case": "REPEATED_WORD",
        "my money": "STRIKE",
    }
    assert dict(zip(expected, await player.play(*expected), strict=True)) == expected
    ideas = (await player.guess("wallet keys"))["guess"]["ideas"]
    assert [idea["label"] for idea in ideas] == ["keys", "wallet"]


async def test_the_spec_rules_check_the_topic_even_of_a_match(start_world):
    for rules, outcome in {"spec": "OFF_TOPIC", "standard": "HIT"}.items():
        world = await start_world(rules=rules, topic_threshold=0.9)
        await world.seed(forget_rows())
        assert await (await world.player_in_a_round()).play("car keys") == [outcome]


async def test_a_resent_guess_strikes_once_even_after_the_round_has_ended(player):
    first = await player.guess(MISSES[0], idempotencyKey="a\0")
    assert await player.guess(MISSES[0], idempotencyKey="a\0") == first
    assert code(await player.guess("keys", idempotencyKey="a\0")) == "IDEMPOTENCY_CONFLICT"
    await player.quit()
    again = await player.guess(MISSES[0], idempotencyKey="a\0")
    assert (verdict(again), again["round"]["strikes"]) == ("STRIKE", 1)


async def test_a_key_is_spent_for_the_player_and_for_nobody_else(world):
    await world.seed(forget_rows(2))
    player = await world.guest()
    first = (await player.start(idempotencyKey="s"))["round"]
    await player.guess("keys", idempotencyKey="g")
    await player.quit()
    assert (await player.start(idempotencyKey="s"))["round"]["id"] == first["id"]
    as_practice = await player.start(idempotencyKey="s", practicePromptId=first["prompt"]["id"])
    assert code(as_practice) == "IDEMPOTENCY_CONFLICT"
    await player.start()
    reused = await player.guess("keys", idempotencyKey="g")
    assert (code(reused), reused["round"]["coverage"]) == ("IDEMPOTENCY_CONFLICT", 0)
    other = await world.player_in_a_round()
    assert verdict(await other.guess("keys", idempotencyKey="g")) == "HIT"


async def test_a_round_id_that_is_not_the_players_is_not_found(world, player):
    other = await world.player_in_a_round()
    for round_id in player.round_id, "", "7", "round_\0", "round_" + "0" * 32, other.id:
        assert code(await other.guess("keys", roundId=round_id)) == "NOT_FOUND"
        assert code(await other.quit(roundId=round_id)) == "NOT_FOUND"
    await other.quit()
    for prompt_id in "", "prompt_999", "prompt_" + "9" * 30, player.round_id:
        assert code(await other.start(practicePromptId=prompt_id)) == "NOT_FOUND"
    assert (await player.round())["guesses"] == []


async def test_a_found_word_cannot_shield_a_probe(player):
    assert await player.play("wallet", "wallet umbrella", "wallet toothpaste", "umbrella") == [
        "HIT",
        "REPEATED_WORD",
        "REPEATED_WORD",
        "HIT",
    ]


async def test_a_stored_answer_of_a_new_idea_is_never_too_similar(world):
    await world.seed([(FORGET, "spares", "umbrellas")])
    assert await (await world.player_in_a_round()).play("umbrella", "umbrellas") == ["HIT", "HIT"]


async def test_a_guess_that_finds_a_new_idea_is_no_repeat(empty_world):
    ideas = ["raise your hand", "hand in papers", "toothbrush", "hair brushes", "sit down"]
    await empty_world.seed([("Name something a teacher says", each, each) for each in ideas])
    texts = "raise your hand", "hand in your work", "toothbrush", "hairbrush"
    assert await (await empty_world.player_in_a_round()).play(*texts) == ["HIT"] * 4


async def test_a_guess_near_an_answer_is_never_off_topic(start_world):
    world = await start_world(topic_threshold=0.9)
    await world.seed(forget_rows())
    player = await world.player_in_a_round()
    assert await player.play("laptop", "photosynthesis") == ["CLOSE", "OFF_TOPIC"]


async def test_padding_a_word_off_topic_tries_only_a_few_for_free(player):
    padded = [f"photosynthesis {word}" for word in ("equation", "theorem", "enzyme", "rate")]
    verdicts = await player.play(*padded)
    assert verdicts == [*["OFF_TOPIC"] * 3, "STRIKE"]
