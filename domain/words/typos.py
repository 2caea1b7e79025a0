"""Reading a misspelled guess as it was meant.

A stored answer may decide which word a typo is, but never whether the guess is played. Otherwise a
player could misspell on purpose, to hit when right and be refused at no cost when wrong.
"""

import re
from collections.abc import Collection, Iterator
from string import ascii_lowercase

import wordfreq
from rapidfuzz.distance import OSA

from domain.words.dictionary import Dictionary, slips_for_a_hint
from domain.words.phrases import Phrase, tidy
from domain.words.symbols import has_other_script
from domain.words.thesaurus import negated_word

_CORRECTED = re.compile("[a-z]{4,20}")  # a shorter typo is one slip from too many words
_TWO_SLIPS_FROM = 8  # letters
_TWO_SLIPS_TO_ANSWERS_FROM = 7
_SHORTEST_PART = 3
_OTHER_SCRIPTS_FROM = 6  # no dictionary says that a word is a typo, and short ones have neighbours


def correct_typos(
    phrase: Phrase, dictionary: Dictionary, stored: Collection[str], pack: Collection[str] = ()
) -> Phrase:
    """Refuses a word that is near none.

    `stored` are the words of a prompt's answers, and `pack` the unusual ones of other prompts'.
    """
    unknown = dictionary.unknown_words(phrase, stored)
    readings = {word: _reading(word, dictionary, stored, pack) for word in unknown}
    for word in filter(has_other_script, phrase.words):
        if len(word) >= _OTHER_SCRIPTS_FROM and word not in stored:
            near = _within(1, word, stored)
            readings[word] = near[0] if len(near) == 1 else word
    if all(word == reading for word, reading in readings.items()):
        return phrase
    text = " ".join(phrase.words)
    return tidy(re.sub(r"[^ &+#]+", lambda word: readings.get(word[0], word[0]), text))


def _reading(
    word: str, dictionary: Dictionary, stored: Collection[str], pack: Collection[str]
) -> str:
    if (
        (root := negated_word(word))
        and not any(map(dictionary.knows, _slips(word)))
        and dictionary.knows(root)
    ):
        return word  # two slips would make "supportive" of "unsupportive"
    near = _near(word, dictionary, stored, pack) if _CORRECTED.fullmatch(word) else []
    # Typists seldom miss the first letter, and this keeps one typo from trying many words.
    in_answers = [
        each for each in near if each[0] == word[0] and all(part in stored for part in each.split())
    ]
    in_answers = [each for each in in_answers if " " not in each] or in_answers
    # A survey's "umbrela" is a typo here too, but its "Mario" is not this board's "Maria".
    if word in pack and not any(map(dictionary.knows, in_answers)):
        return word
    if len(in_answers) == 1:
        return in_answers[0]
    if dictionary.is_in_use(word):  # "stepdad" is no typo, though dictionaries lack it
        return word
    if not near:
        return _own_word(word, dictionary, stored, pack)
    if len(word) >= _TWO_SLIPS_TO_ANSWERS_FROM:  # "elefant" is nearer to "elegant"
        further = _within(2, word, stored)
        if len(further) == 1 and not in_answers:
            return further[0]
    # Letters swapped or doubled are the likeliest slip. Then the commoner word wins.
    return min(
        filter(dictionary.may_suggest, near),
        default=word,
        key=lambda each: (
            not wordfreq.word_frequency(each, "en", "small"),
            " " in each,
            set(each) != set(word),
            each[0] != word[0],
            -wordfreq.word_frequency(each, "en", "small"),
        ),
    )


def _own_word(
    word: str, dictionary: Dictionary, stored: Collection[str], pack: Collection[str]
) -> str:
    """In place of a hint, which would be free. A word that only this board has is played."""
    near = _within(slips_for_a_hint(word), word, stored) if _CORRECTED.fullmatch(word) else []
    own = [each for each in near if each not in pack and not dictionary.knows(each)]
    if len(own) != 1:
        raise dictionary.refusal(word, pack=pack)
    return own[0]


def _within(slips: int, word: str, words: Collection[str]) -> list[str]:
    return [each for each in words if each[0] == word[0] and OSA.distance(word, each) <= slips]


def _near(
    word: str, dictionary: Dictionary, stored: Collection[str], pack: Collection[str]
) -> list[str]:
    def is_known(each: str) -> bool:
        return each in stored or each in pack or dictionary.knows(each)

    one_slip = sorted(set(filter(is_known, _slips(word))))
    parts = ((word[:at], word[at:]) for at in range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1))
    parted = [" ".join(pair) for pair in parts if all(map(is_known, pair))]
    looks_further = len(word) >= _TWO_SLIPS_FROM and not one_slip
    two_slips = dictionary.near(word, 2, pack) if looks_further else []
    return [*one_slip, *two_slips, *parted]


def _slips(word: str) -> Iterator[str]:
    for at in range(len(word) + 1):
        before, after = word[:at], word[at:]
        yield before + after[1:]
        yield before + after[1:2] + after[:1] + after[2:]
        for letter in ascii_lowercase:
            yield before + letter + after
            yield before + letter + after[1:]
