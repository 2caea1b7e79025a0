import json

import pytest

from tests.support.corpus import FORGET, forget_rows

PLAYED = {("HIT", "STRIKE"), ("CLOSE", "STRIKE")}


@pytest.fixture
def environment(sqlite_environment):
    return sqlite_environment


async def first_guess(world, text):
    """Its verdict, and the strikes that it cost."""
    player = await world.player_in_a_round()
    [verdict] = await player.play(text)
    return verdict, (await player.round())["strikes"]


async def test_a_typo_is_played_as_it_was_meant_and_says_so(world, player):
    typos = {"car kyes": "car keys", "walet": "wallet", "umberela": "umbrella", "phone": None}
    assert await player.play(*typos) == ["HIT"] * 4
    read = await player.query("{ viewer { activeRound { guesses { text readAs } } } }")
    assert {g["text"]: g["readAs"] for g in read["viewer"]["activeRound"]["guesses"]} == typos
    assert await player.play("wallet", "wallett") == ["REPEATED_WORD"] * 2


async def test_a_stored_answer_decides_between_near_words(world):
    await world.seed([(FORGET, "slacks", "slacks"), (FORGET, "toy", "blorpix")])
    await world.seed([(FORGET, "elephant", "elephant")])
    for typo in "slaks", "blorpiz", "elefant":
        assert await first_guess(world, typo) == ("HIT", 0)


@pytest.mark.parametrize(
    "misspell",
    [
        lambda word: word[:3] + word[2:],
        lambda word: word[:2] + word[3] + word[2] + word[4:],
        lambda word: word[:4] + "q" + word[5:],
        lambda word: f"{word[:-2]} {word[-2:]}q",
        lambda word: f"{word[:2]} {word[2:]}",
        lambda word: f"spare{word}",
    ],
)
async def test_misspelling_on_purpose_tries_no_word_for_free(world, misspell):
    on_board, _ = await first_guess(world, misspell("umbrella"))
    off_board, _ = await first_guess(world, misspell("toothpaste"))
    assert (on_board, off_board) in PLAYED or on_board == off_board == "UNKNOWN_WORD"


async def test_a_real_word_that_dictionaries_lack_is_not_corrected(world):
    await world.seed([(FORGET, "support", "supportive")])
    player = await world.player_in_a_round()
    assert await player.play("stepdad", "unsupportive") == ["STRIKE"] * 2
    assert "readAs': '" not in str(
        await player.query("{ viewer { activeRound { guesses { readAs } } } }")
    )


async def test_without_correction_a_hint_names_no_stored_word(start_world):
    world = await start_world(correct_typos="off")
    await world.seed([*forget_rows(), (FORGET, "toy", "blorpix toy")])
    player = await world.player_in_a_round()
    [error] = (await player.guess("car kyes"))["userErrors"]
    assert error["message"] == '"kyes" is not in the dictionary. Did you mean "keys"?'
    assert "blorpix" not in str(await player.guess("blorpiz"))
    assert await player.play("umb rella", "blorpix") == ["UNKNOWN_WORD", "HIT"]


async def in_a_pack_with_names(world):
    """A player in a round on FORGET, whose pack has a second prompt."""
    await world.seed([*forget_rows(), (FORGET, "toy", "Zorblat")])
    player = await world.player_in_a_round()
    names = ["Quenbya", "Vrk", "Snorfle", "Plimbo", "Draxil"]
    await world.seed([("Name a teacher at our school", name, name) for name in names])
    return player


async def test_a_packs_words_are_played_on_all_its_prompts(start_world):
    player = await in_a_pack_with_names(await start_world(topic_threshold="-1", close_calls="0"))
    assert await player.play("quenbya", "snorfel", "zarblot") == ["STRIKE", "STRIKE", "HIT"]
    read = await player.query("{ viewer { activeRound { guesses { readAs } } } }")
    guesses = read["viewer"]["activeRound"]["guesses"]
    assert [guess["readAs"] for guess in guesses] == [None, "snorfle", "zorblat"]


async def test_a_hint_names_a_word_of_the_pack_but_not_of_the_board(start_world):
    player = await in_a_pack_with_names(await start_world(correct_typos="off"))
    assert 'Did you mean \\"snorfle\\"' in json.dumps(await player.guess("snorfel"))
    assert "zorblat" not in json.dumps(await player.guess("zorblet"))


async def test_the_specification_knows_no_other_prompts_words(start_world):
    player = await in_a_pack_with_names(await start_world(rules="spec"))
    assert await player.play("the quenbya", "the zorblat") == ["UNKNOWN_WORD", "HIT"]
