"""From what a player typed to words that can be compared."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property, lru_cache

import simplemma
from breame.spelling import get_american_spelling

from domain.common.refusals import Code, Refusal

_DETERMINERS = frozenset({"a", "an", "the", "my", "your", "his", "her", "its", "our", "their"})
_MINOR_WORDS = _DETERMINERS | {
    *("and", "or", "of", "to", "in", "on", "at", "for", "with", "from", "by", "as"),
    *("up", "out", "off", "some", "too", "not", "no"),
    *("i", "you", "it", "they", "them", "is", "are", "be", "being"),
}
_STRAIGHT_PUNCTUATION = str.maketrans(
    dict.fromkeys("\u2018\u2019\u02bc\u00b4`", "'")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014", "-")
    | dict.fromkeys("\u00ad\u200b\ufeff", None)  # invisible, and picked up by copying and pasting
)
CLOSING_PUNCTUATION = ".!?,;:\u2026 "


@dataclass(frozen=True)
class Shape:
    min_words: int
    max_words: int
    min_length: int
    max_length: int
    tidy_punctuation: bool


@dataclass(frozen=True)
class Phrase:
    text: str  # as typed, but for spacing and curly punctuation
    words: tuple[str, ...]  # lower case; only letters and inner apostrophes

    @cached_property
    def spelling(self) -> str:
        """Two texts are the same text when these are equal."""
        return " ".join(self.words).replace("'", "")

    @cached_property
    def key(self) -> str:
        """What is matched and embedded: American spelling, with no articles or possessives."""
        *leading, last = self.spelling.split()
        # A last word stays, for the sake of "vitamin A".
        kept = [word for word in leading if word not in _DETERMINERS]
        return " ".join(map(get_american_spelling, [*kept, last]))

    @cached_property
    def significant(self) -> dict[str, str]:
        """The words that carry meaning, each under its lemma."""
        return {lemma(word): word for word in self.words if word not in _MINOR_WORDS}


@lru_cache(maxsize=50_000)
def lemma(word: str) -> str:
    bare = get_american_spelling(word.removesuffix("'s").replace("'", ""))
    return simplemma.lemmatize(bare, lang="en").lower()


def straighten(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).translate(_STRAIGHT_PUNCTUATION).split())


def read_phrase(text: str, shape: Shape) -> Phrase:
    """Refuses text of the wrong shape."""
    tidied = straighten(text)
    if len(tidied) > shape.max_length:
        raise _refusal(Code.LENGTH, f"Use at most {shape.max_length} characters.")
    phrase = tidy(tidied)
    letters = " ".join(phrase.words) if shape.tidy_punctuation else tidied
    if stray := re.search(r"[^a-z ']" if shape.tidy_punctuation else r"[^A-Za-z ]", letters):
        hint = " Write numbers as words." if stray[0].isdigit() else ""
        raise _refusal(
            Code.INVALID_CHARACTERS, f"Use letters and spaces only, not {stray[0]!r}.{hint}"
        )
    if len(phrase.spelling) < shape.min_length:
        raise _refusal(Code.LENGTH, f"Use at least {shape.min_length} characters.")
    if not shape.min_words <= len(phrase.words) <= shape.max_words:
        raise _refusal(Code.WORD_COUNT, f"Use {shape.min_words} to {shape.max_words} words.")
    if _DETERMINERS.issuperset(phrase.words):
        raise _refusal(Code.WORD_COUNT, f'Add a word to "{tidied}".')
    return phrase


@lru_cache(maxsize=20_000)
def tidy(text: str) -> Phrase:
    """Splits straightened text into words. On its own, it is for text that was checked before."""
    plain = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    parts = re.split(r"[ -]", plain.strip('"').rstrip(CLOSING_PUNCTUATION + '"'))
    return Phrase(text, tuple(word for part in parts if (word := part.strip("'"))))


def _refusal(code: Code, message: str) -> Refusal:
    return Refusal(code, message, field="text")
