import pytest

from adapters.errors import OperatorError
from domain.sync_think.vocabulary import spare_words
from tests.support.client import code
from tests.support.corpus import forget_rows
from tests.support.sync import Party


@pytest.fixture
def environment(sqlite_environment):
    return sqlite_environment


@pytest.fixture
def with_lists(start_world, tmp_path):
    async def start(blocked, allowed, extra=None, **settings):
        (tmp_path / "block.txt").write_text(blocked, "utf-8")
        (tmp_path / "allow.txt").write_text(allowed, "utf-8")
        paths = {"block_list": tmp_path / "block.txt", "allow_list": tmp_path / "allow.txt"}
        world = await start_world(extra, **paths, **settings)
        await world.seed(forget_rows())
        return world

    return start


async def reading(world, text):
    guess = "mutation($in: SubmitGuessInput!) { submitGuess(input: $in) { guess { readAs } } }"
    player = await world.player_in_a_round()
    played = await player.query(guess, **{"in": {"roundId": player.round_id, "text": text}})
    return (played["submitGuess"]["guess"] or {}).get("readAs")


async def test_a_slip_is_read_as_the_clean_word_or_none(start_world):
    world = await start_world(topic_threshold=-1)
    await world.seed(forget_rows())
    expected = {"nigget": "nugget", "shiet": "shirt", "hitlerr": None, "masturbaton": None}
    assert {text: await reading(world, text) for text in expected} == expected


async def test_a_refused_slip_is_offered_the_clean_word_or_none(start_world):
    world = await start_world(correct_typos="off")
    await world.seed(forget_rows())
    player = await world.player_in_a_round()
    assert await advice(player, "nigget") == 'Did you mean "nugget"?'
    assert await advice(player, "shiet") == 'Did you mean "shirt"?'
    assert await advice(player, "hitlerr") == 'Did you mean "hitter"?'
    assert await advice(player, "masturbaton") == "Check its spelling."


async def advice(player, text):
    [error] = (await player.guess(text))["userErrors"]
    return error["message"].partition("dictionary. ")[2]


async def test_the_operators_lists_hold_everywhere(with_lists):
    world = await with_lists("# ours\r\n\r\nWallaby\r\nblue meanie\r\n*zorg*", "Jackass\ncrap")
    player, guest = await world.player_in_a_round(), world.stranger().as_guest
    assert await player.play("wallabies", "blue meanies") == ["MODERATED"] * 2
    assert await player.play("crap keys") != ["MODERATED"]
    assert await reading(world, "jackasz") == "jackass"
    refused = ["W4llaby_7", "BlueMeanie", "qzorgq", "crap_fuck"]
    assert [code(await guest(name)) for name in refused] == ["MODERATED"] * 4
    assert code(await guest("Jackass")) is None
    party = await Party.gather([player, await world.guest()], language="fr")
    assert [code(await party.say(0, 0, word)) for word in ("crap", "wallaby")] == [
        None,
        "MODERATED",
    ]


async def test_the_game_never_offers_a_blocked_word(with_lists):
    moods = "Bold Bright Calm Clever Eager Jolly Keen Lucky Merry".split()
    world = await with_lists("\n".join([*moods, "curtain", "agua"]), "")
    player = await world.player_in_a_round()
    assert (await player.viewer("player { username }"))["player"]["username"].startswith("Swift")
    assert await reading(world, "curtainn") != "curtain"
    spare = {word.text for _ in range(400) for word in await spare_words(world.game, "es")}
    assert "fuego" in spare
    assert "agua" not in spare


async def test_openai_is_added_to_the_lists_and_yields_to_the_allow_list(with_lists, openai):
    world = await with_lists("wallaby", "Villain Keys", openai.environment, moderation="openai")
    player = await world.player_in_a_round()
    openai.requests.clear()
    assert await player.play("fucking keys", "wallaby") == ["MODERATED"] * 2
    assert code(await world.stranger().as_guest("Admin")) == "MODERATED"
    assert await player.play("villain keys") != ["MODERATED"]
    assert openai.requests == []
    assert await player.play("villain keys phone") == ["MODERATED"]


@pytest.mark.parametrize(
    ("blocked", "allowed", "message"),
    [
        ("fine\n!!!", "", r"THINKLINK_BLOCK_LIST: .*block.txt, line 2: expected one word"),
        ("", "one, two", r"THINKLINK_ALLOW_LIST: .*allow.txt, line 1: .* no commas"),
        ("Wallaby", "wallaby", '"wallaby" is in both'),
    ],
)
async def test_a_faulty_list_stops_the_server(with_lists, blocked, allowed, message):
    with pytest.raises(OperatorError, match=message):
        await with_lists(blocked, allowed)
