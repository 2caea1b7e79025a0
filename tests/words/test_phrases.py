import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.common.refusals import Code, Refusal
from domain.words.dictionary import Dictionary
from domain.words.phrases import Shape, compact, read_phrase, tidy

SHAPE = Shape(1, 5, 2, 60, tidy_punctuation=True)
KEYS = {
    "Connect 4": "connect four",
    "MP3 player": "mp3 player",
    "T.V.": "tv",
    "A/C": "ac",
    "Mt. Rushmore": "mt rushmore",
    "salt/pepper": "salt pepper",
    "mac & cheese": "mac and cheese",
    "M&M's": "m and ms",
    "C++": "c plus plus",
    "C#": "c sharp",
    "$20": "twenty dollars",
    "a $20 bill": "twenty dollar bill",
    "50%": "fifty percent",
    "7": "seven",
    "7-Eleven": "seven eleven",
    "21st": "twenty first",
    "1,000": "one thousand",
    "1984": "nineteen eighty four",
    "the 80s": "eighties",
    "7:30": "seven thirty",
    "7 a.m.": "seven am",
    "7am": "seven am",
    "1.5": "one point five",
    "1½": "one and half",
    "PS5": "ps5",
    "R2D2": "r2d2",
    "777,777 keys": "seven hundred seventy seven thousand seven hundred seventy seven keys",
}
NUMBERS = {
    "twenty one; 21st; twenty-first": {21},
    "a dozen; twelve; noon; midnight; 12:00": {12},
    "half a dozen; 6pm": {6},
    "twice a day; a couple; a pair of socks; second place": {2},
    "100; a hundred; one hundred": {100},
    "7:30; seven thirty; half past seven": {730},
    "1.5; one and a half; 1 1/2": {1.5},
    "half an hour; 1/2; .5": {0.5},
    "911; nine one one": {911},
    "24/7": {24, 7},
    "one second": {1},
    "no one; a loved one; second hand; first aid; keys": set(),
}


@pytest.mark.parametrize(("text", "key"), KEYS.items())
def test_digits_and_signs_are_accepted_and_read_as_they_are_said(text, key):
    phrase = read_phrase(text, SHAPE)
    Dictionary(None).check(phrase)
    assert phrase.key == tidy(key).key == key
    assert tidy(" ".join(phrase.words)).words == phrase.words  # as learning rebuilds it


def test_stored_spellings_and_keys_of_plain_words_stay_as_they_are():
    phrase = read_phrase("My dad's favourite T-shirt!", SHAPE)
    assert (phrase.spelling, phrase.key) == ("my dads favourite t shirt", "dads favorite t shirt")
    assert [tidy(text).key for text in ("a hundred", "one hundred")] == ["hundred", "one hundred"]


def test_the_ways_to_say_a_hundred_have_one_compact_key():
    texts = "101", "a hundred and one", "one hundred one"
    assert len({compact(tidy(text).key) for text in texts}) == 1
    assert compact(tidy("MP3 player").key) == compact(tidy("MP three player").key)


@pytest.mark.parametrize(("texts", "numbers"), NUMBERS.items())
def test_a_phrase_knows_the_numbers_that_it_states(texts, numbers):
    assert [text for text in texts.split("; ") if tidy(text).numbers != numbers] == []


@given(st.integers(0, 10**12 - 1))
def test_a_number_survives_being_said(number):
    assert tidy(tidy(str(number)).key).numbers == {number}


@pytest.mark.parametrize(
    ("text", "stray"),
    [
        ("keys, wallet", ","),
        ("1,2", ","),
        ("a$$", "$"),
        ("c+nt", "+"),
        ("f#ck", "#"),
        ("7🔑", "🔑"),
    ],
)
def test_a_stray_character_is_named(text, stray):
    with pytest.raises(Refusal) as refused:
        read_phrase(text, SHAPE)
    assert refused.value.code is Code.INVALID_CHARACTERS
    assert repr(stray) in refused.value.message


@pytest.mark.parametrize("junk", ["asdf1", "keys1", "k3ys", "a1b2c3", "7qqzzx", "m&qqzzx"])
def test_a_digit_or_a_sign_does_not_make_junk_a_word(junk):
    with pytest.raises(Refusal):
        Dictionary(None).check(read_phrase(junk, SHAPE))
