"""The bundled decks, and the boards that are dealt from them."""

from collections import Counter
from random import Random

import pytest

from adapters.moderation.local import LocalModerator
from domain.categories.decks.dealer import Dealer
from domain.categories.decks.files import bundled_deck, bundled_files, read_cards
from domain.categories.games.inverse import Inverse
from domain.categories.games.misfit import Misfit
from domain.categories.games.pile import Pile
from domain.categories.games.threaded import Threaded
from domain.categories.judge.own_words import check_own_word
from domain.categories.triviality import flaw_in
from domain.categories.wording import forms, name_key, read_word
from domain.common.import_notes import ImportNotes
from domain.common.refusals import Code, Refusal
from domain.words.dictionary import Dictionary
from tests.support.categories import groups_in, threaded_link

DECK = bundled_deck()
DICTIONARY = Dictionary(None)
DEALS = 60


def dealers():
    return (Dealer(DECK, Random(seed)) for seed in range(DEALS))


def test_the_decks_are_large_and_clean():
    notes = ImportNotes()
    read_cards(bundled_files(), notes)
    assert notes == ImportNotes()
    assert len(DECK.categories) >= 200
    assert min(len(category.words) for category in DECK.categories) >= 12
    assert len(DECK.pairs) >= 150
    assert sum(len(DECK.categories_of(word)) > 1 for word in DECK.words) > len(DECK.words) / 5
    known_as = [{*map(name_key, (each.name, *each.aliases))} for each in DECK.categories]
    assert max(Counter(key for keys in known_as for key in keys).values()) == 1


def test_every_answer_in_the_decks_would_get_past_the_guards():
    answers = [(each.name, each.words) for each in DECK.categories]
    answers += [(side, each.answers) for each in DECK.pairs for side in (each.first, each.second)]
    moderator = LocalModerator()
    for category, words in answers:
        assert flaw_in(category, words, DECK) is None
        assert [word for word in words if not DECK.answer(category, word)] == []
        for word in words:
            check_own_word(read_word(word), category, DECK, DICTIONARY)
        assert list(filter(moderator.is_abusive, (category, *words))) == []


def test_less_obvious_members_count_but_are_never_dealt():
    assert DECK.answer("units of measurement", "fathom")
    dealer = Dealer(DECK, Random(0))
    units = dealer.category(lambda each: each.name == "units of measurement")
    assert {"inch", "fathom"} & {*dealer.group(units, 1000).words} == {"inch"}


def test_every_board_has_a_solution():
    for dealer in dealers():
        inverse, misfit = Inverse.deal(dealer, 3), Misfit.deal(dealer)
        assert sorted(word for each in inverse.solution for word in each.words) == sorted(
            {*inverse.board}
        )
        assert all(DECK.answer(each.category, w) for each in inverse.solution for w in each.words)
        fits = {word: DECK.answer(misfit.category, word) for word in misfit.board}
        assert (fits.pop(misfit.misfit), list(fits.values())) == (False, [True] * 4)
        assert DECK.categories_of(misfit.misfit)
        chain = Threaded.deal(dealer, 3, 3)
        assert threaded_link({"chain": [{"word": chain.first}], "belt": chain.belt(0)})


def test_pile_always_holds_a_group_whatever_is_taken_from_it():
    for dealer in dealers():
        pile = Pile.deal(dealer)
        for _ in range(20):
            pile = pile.refilled(dealer.random.sample(pile.board, dealer.random.randint(3, 5)))
            assert len(set(pile.board)) == 16
            assert next(groups_in(pile.board, 3), None)


@pytest.mark.parametrize("environment", ["sqlite"], indirect=True)
async def test_daily_games_do_not_repeat_within_ninety_days(world, clock):
    seen = {"bench": [], "coalition": [], "daily_pile": []}
    for _ in range(200):
        for game, boards in seen.items():
            board = await world.runtime.categories.board(game, clock().date())
            dealt = {board.category} if game == "bench" else set(board.board)
            assert all(len(dealt & earlier) <= len(dealt) // 2 for earlier in boards[-90:])
            boards.append(dealt)
        clock.advance(days=1)


@pytest.mark.parametrize(
    "category",
    [
        "Things", "stuff", "any words", "english nouns", "things that exist", "words on the board",
        "words with a vowel", "five-letter words", "4 letters", "words that start with b",
        "contain the letter e", "short words", "two syllables", "words ending in ing",
        "cats or cars", "cats/cars", "cats, cars", "fruits and birds", "pets & toys & tools",
        "apples", "apple things", "nouns 5", "fruits cars birds", "fruits plus cars",
        "cats 0r cars", "fruits - birds", "tasty fruits and big birds",
        "starts with st", "b___", "___ing", "physical objects", "concrete nouns",
        "man-made things", "stuff that people can buy", "not a planet", "big or small things",
        "trick or treat or tools", "big animals, small tools", "words made of letters",
        "things you can hold", "stuff people could lift",
    ],
)  # fmt: skip
def test_an_unfair_category_is_known_by_its_wording(category):
    assert flaw_in(category.lower(), ["apple"], DECK)


@pytest.mark.parametrize(
    "category",
    [
        "things you can crack", "greek letters", "fruits and vegetables", "black and white things",
        "words for sharp pain", "organs", "long things", "nursery rhymes", "disney characters",
        "magic spells", "words that follow green", "pineapple dishes", "foods rich in vitamin c",
        "herbs and spices", "sports cars", "things in the letter box",
        "things on a belt", "birds that eat fruits", "___ ball", "st. louis sights", "cafés",
        "trick or treat candy", "left or right turns", "animals in or near water",
        "names of greek letters", "big, scary animals", "red, white, and blue flags", "ac/dc songs",
        "man-made lakes", "things that are not real", "apple pie toppings",
    ],
)  # fmt: skip
def test_a_fair_category_is_let_through(category):
    assert flaw_in(category, ["apple"], DECK) is None


@pytest.mark.parametrize(
    ("category", "word", "answer"),
    [
        ("types of fruit", "cherries", True),
        ("Flowers", "roses", True),
        ("flowers", "rise", None),
        ("mammals", "bearing", None),
        ("rodents", "mice", True),
        ("red fruits", "banana", None),
        ("not fruits", "banana", None),
        ("dog names", "beagle", None),
    ],
)
def test_the_decks_know_their_own_names_and_words_in_other_forms(category, word, answer):
    assert DECK.answer(category, word) is answer


@pytest.mark.parametrize(
    ("category", "word", "refusal"),
    [
        ("things with wheels", "wheelchair", None),
        ("things that are black", "blackboard", None),
        ("things you can crack", "candy", None),
        ("things that give off light", "lighthouse", None),
        ("dog breeds", "St. Bernard", None),
        ("things with wheels", "wheeled", Code.CATEGORY_WORD),
        ("spices", "spicy", Code.CATEGORY_WORD),
        ("nuts", "nutty", Code.CATEGORY_WORD),
        ("birds", "birdhouse", Code.CATEGORY_WORD),
        ("fruits", "banana-s", Code.UNKNOWN_WORD),
        ("fruits", "so fa", Code.UNKNOWN_WORD),
        ("buns and breads", "breadstick", None),
        ("plants", "plantain", None),
        ("tools", "sledge hammer", None),
        ("things that are green", "plant", None),
        ("evergreens", "plant", Code.CATEGORY_WORD),
        ("alpine flowers", "blossoms", Code.CATEGORY_WORD),
    ],
)
def test_a_players_own_word_may_hold_the_categorys_but_not_just_repeat_it(category, word, refusal):
    try:
        check_own_word(read_word(word), category, DECK, DICTIONARY)
    except Refusal as error:
        assert error.code is refusal  # noqa: PT017
    else:
        assert refusal is None


def test_a_tin_is_not_named_by_what_one_can_do():
    assert flaw_in("things you can open", ["can"]) is None
    assert flaw_in("cans and tins", ["can"])


def test_a_word_is_the_same_with_and_without_its_categorys_name():
    assert forms("miso soup", "soups and stews") & forms("miso", "soups and stews")
    assert not forms("miso soup", "soups and stews") & forms("pea soup", "soups and stews")
    assert not forms("miso soup", "japanese food") & forms("miso", "japanese food")
