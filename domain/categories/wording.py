"""How categories and words are written, and when two of them are the same."""

import re
import unicodedata
from functools import lru_cache

from breame.spelling import get_american_spelling

from domain.common.refusals import Code, Refusal
from domain.words.phrases import CLOSING_PUNCTUATION, Shape, read_phrase, straighten
from domain.words.speech import say
from domain.words.tokens import without_article, words_of
from domain.words.word_forms import forms_of, lemmas_of, split_words

LONGEST_CATEGORY = 60
LONGEST_WORD = 30

_WORD_SHAPE = Shape(1, 3, 2, LONGEST_WORD, tidy_punctuation=True)
_IRREGULAR_PLURALS = {
    "children": "child",
    "feet": "foot",
    "geese": "goose",
    "lice": "louse",
    "mice": "mouse",
    "oxen": "ox",
    "teeth": "tooth",
}
_PREAMBLE = re.compile(
    r"^((they|these) are |theyre |all |both |different |various )*"
    r"((types?|kinds?|sorts?|names?|examples?|species|varieties) of )?"
    r"|(?<=\w) (types|kinds|species|varieties)$|(?<=\w)( \d{1,3})+$"
)
_CAN = re.compile(r"\b(you|we|i|that|which|people) can\b")  # no tin is named
_FILLERS = frozenset({"a", "an", "the", "that", "which", "are", "is"})
_THINGS = frozenset({"stuff", "item", "object", "something"})


def read_category(typed: str) -> str:
    text = straighten(typed).lower().strip('"').rstrip(CLOSING_PUNCTUATION + '"')
    if len(text) > LONGEST_CATEGORY or not re.search(r"[^\W_]", text):
        raise Refusal(
            Code.LENGTH,
            "Give a category of 1 to {most} characters.",
            reason="CATEGORY",
            field="category",
            most=LONGEST_CATEGORY,
        )
    # Look-alike letters from other alphabets would slip past the checks on a category's wording.
    if stray := re.search(r"[^ -~\u0300-\u036f]", unicodedata.normalize("NFD", text)):
        raise Refusal(
            Code.INVALID_CHARACTERS,
            "Leave out {character!r}.",
            reason="CATEGORY",
            field="category",
            character=stray[0],
        )
    return text


def read_word(typed: str) -> str:
    try:
        phrase = read_phrase(typed, _WORD_SHAPE)
    except Refusal as refusal:
        refusal.field = "word"
        raise
    words = words_of(without_article(phrase.text.casefold(), "en"), "en")
    return (" " if " " in phrase.text else "-").join(words)


@lru_cache(maxsize=50_000)
def spelling(word: str) -> str:
    """The same for "Ice-cream" and "ice cream", or "grey" and "gray"."""
    return "".join(_american(word))


@lru_cache(maxsize=50_000)
def spoken(word: str) -> str:
    """Its spelling as it is said, which is the same for "Connect 4" and "connect four"."""
    return "".join(_said(word))


def phrase_key(words: str) -> str:
    """The same for the singular and the plural, but only with the spaces in the same places."""
    return name_key(" ".join(_said(words)))


@lru_cache(maxsize=50_000)
def nouns(word: str) -> frozenset[str]:
    """As it is said, and its singular. "Roses" is a rose, but a rose is no form of "rise"."""
    *leading, last = _said(word) or [""]
    return frozenset("".join([*leading, form]) for form in (last, *_singulars(last)))


def forms(word: str, category: str = "") -> frozenset[str]:
    """Two words are one when these overlap. Among soups, "miso soup" is a form of "miso"."""
    parts, implied = _said(word), name_key(category).split()
    telling = [part for part in parts if nouns(part).isdisjoint(implied)] or parts
    texts = {word, "".join(parts), "-".join(telling)}
    return frozenset(form for text in texts for form in forms_of(text, "en") | nouns(text))


@lru_cache(maxsize=20_000)
def name_key(category: str) -> str:
    """The same for "Birds", "types of bird" and "bird species"."""
    words = _PREAMBLE.sub("", " ".join(_american(category.replace("&", " and ")))).split()
    singular = (min(_singulars(word), default=word) for word in words if word not in _FILLERS)
    return " ".join("thing" if word in _THINGS else word for word in singular)


def spells_out(category: str, word: str) -> bool:
    """Whether the category spells the word out, in the singular or the plural."""
    parts, wanted = _said(_CAN.sub("", category)), nouns(word)
    runs = (parts[start : start + size] for size in (1, 2, 3) for start in range(len(parts)))
    return any(wanted & nouns(" ".join(run)) for run in runs)


@lru_cache(maxsize=50_000)
def _singulars(word: str) -> frozenset[str]:
    if word in _IRREGULAR_PLURALS:
        return frozenset({_IRREGULAR_PLURALS[word]})
    return frozenset(lemmas_of(word, "en") - {word}) if word.endswith("s") else frozenset()


def _said(text: str) -> list[str]:
    return say(straighten(text), "en")


def _american(text: str) -> list[str]:
    """For the keys that databases store, in which digits stay digits."""
    return [get_american_spelling(word) for word in split_words(text.replace("'", ""), "en")]
