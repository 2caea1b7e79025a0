"""A word that a player thought of. A model would rate "sofa fruit" as highly as "apple"."""

import re
from functools import cache
from importlib.resources import files

from domain.categories.decks.deck import Deck
from domain.categories.wording import forms, name_key, nouns, spelling
from domain.refusals import Code, Refusal
from domain.words.dictionary import Dictionary
from domain.words.phrases import tidy

_SUFFIX = re.compile(r"(\w?(y|ie|ier|iest|ish|ed|ing|iness)|ful|less|like|ness|ly)s?")
_LONG_STEM = 4  # a shorter one begins too many unrelated words: car, carriage


def check_own_word(word: str, category: str, deck: Deck, dictionary: Dictionary) -> None:
    if deck.answer(category, word):
        return
    if not (deck.knows(word) or nouns(word) & _compounds()):
        _check_spelling(word, dictionary)
    known = deck.named(category)
    if _comes_from(word, category) or (known and known is deck.named(word)):
        message = f'"{word}" only repeats the category. Name something that belongs in it.'
        raise Refusal(Code.CATEGORY_WORD, message, field="word")


def _check_spelling(word: str, dictionary: Dictionary) -> None:
    phrase = tidy(word)
    if dictionary.knows("".join(phrase.words)):
        return
    if len(phrase.words) > 1:
        message = f'"{word}" is not a compound that the dictionary knows. Try a single word.'
        raise Refusal(Code.UNKNOWN_WORD, message, field="word")
    dictionary.check(phrase, field="word")


def _comes_from(word: str, category: str) -> bool:
    """True for "fruity" and "fruitcake" as fruits, and not for "grapefruit"."""
    stems, joined = name_key(category).split(), spelling(word)
    if any(forms(word) & forms(stem) for stem in stems):
        return True
    rests = {stem: joined.removeprefix(stem) for stem in stems if joined.startswith(stem)}
    rests |= {stem: joined[len(stem) - 1 :] for stem in stems if _drops_its_e(joined, stem)}
    return any(
        _SUFFIX.fullmatch(rest) or (stem == stems[-1] and len(stem) >= _LONG_STEM)
        for stem, rest in rests.items()
    )


def _drops_its_e(word: str, stem: str) -> bool:
    """As spice does in spicy."""
    return stem.endswith("e") and word.startswith((stem[:-1] + "y", stem[:-1] + "i"))


@cache
def _compounds() -> frozenset[str]:
    lines = (files("seeds") / "compounds.txt").read_text(encoding="utf-8").splitlines()
    return frozenset(map(spelling, lines))
