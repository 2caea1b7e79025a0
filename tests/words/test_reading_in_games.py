import pytest

from domain.categories.decks.deck import Category, Deck
from domain.categories.wording import forms, read_word
from tests.support.categories import Seat, deck_judge
from tests.support.sync import Party, matches

ROOM = "Name something in a living room"


@pytest.fixture
def environment(sqlite_environment):
    return sqlite_environment


async def test_thinklink_takes_digits_and_signs_in_guesses_and_seeds(empty_world):
    typed = {
        "connect four": "Connect 4",
        "tv": "T.V.",
        "M&Ms": "m and ms",
        "MP3 player": "mp3 player",
        "$20": "twenty dollars",
    }
    others = ["sofa", "lamp", "rug", "clock", "mirror", "plant", "books", "piano"]
    await empty_world.seed([(ROOM, answer, answer) for answer in [*typed, *others]])
    player = await empty_world.player_in_a_round()
    for answer, text in typed.items():
        assert (await player.guess(text))["guess"]["matchedAnswer"] == answer


async def test_sync_think_matches_what_was_meant(empty_world):
    party = await Party.gather([await empty_world.guest() for _ in range(6)], language="es")
    await party.level(0, "sol", "sol", "mar", "mar", "pan", "pan")
    room = await party.level(1, "árbol", "arbol", "2", "dos", "año", "ano")
    assert sorted(matches(room)) == [("EXACT", ["2", "dos"]), ("WORD_FORM", ["árbol", "arbol"])]


async def test_a_category_game_takes_digits_but_not_as_a_disguise(start_world, openai):
    openai.reply = deck_judge
    world = await start_world(openai.environment, judge="ollama")
    stretch = await Seat.at(await world.guest(), "STRETCH")
    for disguise in "apple2", "apple+", "polar bear 2":
        assert await stretch.tries("submitStretchWord", word=disguise) == "UNKNOWN_WORD"
    assert await stretch.tries("submitStretchWord", word="MP3") is False


def test_a_deck_knows_its_words_as_they_are_said():
    words = tuple(map(read_word, ("Connect 4", "twenty-one", "C++", "1.5")))
    deck = Deck([Category(name="pastimes", words=words)])
    asked = ["connect four", "21", "c plus plus", "c", "15"]
    assert [deck.answer("pastimes", word) for word in asked] == [True, True, True, None, None]
    assert forms("connect 4") & forms("connect four")
    assert not forms(read_word("A-list")) & forms("list")
