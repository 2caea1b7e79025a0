"""From what a player typed to words that can be compared."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from itertools import chain

import regex
import simplemma
from breame.spelling import get_american_spelling

from domain.common.refusals import Code, Refusal
from domain.words.quantities import numbers_in
from domain.words.speech import say, shortened
from domain.words.tokens import standardize, words_of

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
# A sign is at home only where it means something. Elsewhere it is a disguise, as in "a$$".
_PUNCTUATED = re.compile(
    r"""(?: (?<=\d) (?: ,(?=\d{3}(?!\d)) | :(?=\d) | [ ]?[%°$€£] )
          | [$€£\#] [ ]? (?=\d)
          | (?<=\b[a-g]) \# (?![a-z\#])
          | \+ (?![a-z])
          | [a-z0-9 './&-] )*""",
    re.VERBOSE,
)
_OF_OTHER_SCRIPTS = regex.compile(r"[^\p{ASCII}\p{S}\p{C}]|[\u200c\u200d]")
# These letters have no accent to take off.
_ON_ANY_KEYBOARD = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "\u0131": "i", "æ": "ae", "þ": "th"}
)
# Signs that would be lost with the punctuation, though they tell "B-" from "B" and "<5" from ">5".
_SPELLED_OUT = (
    (re.compile(r"(?<![\w-])([a-fo]|ab)[-\u2212]$"), r"\1 minus"),
    (re.compile(r"<(?= ?[$€£]?\d)"), " under "),
    (re.compile(r">(?= ?[$€£]?\d)"), " over "),
)

_refusal = partial(Refusal, field="text")


@dataclass(frozen=True)
class Shape:
    min_words: int
    max_words: int
    min_length: int
    max_length: int
    tidy_punctuation: bool
    any_script: bool = False
    signs: frozenset[str] = frozenset()  # allowed anywhere, beside the usual ones


@dataclass(frozen=True)
class Phrase:
    text: str  # as typed, but for spacing and curly punctuation
    words: tuple[str, ...]  # lower case; with their digits, signs and inner apostrophes

    @cached_property
    def spelling(self) -> str:
        """Two texts are the same text when these are equal."""
        return " ".join(self.words).replace("'", "")

    @cached_property
    def key(self) -> str:
        """What is matched and embedded: as said in America, with no articles or possessives."""
        *leading, last = " ".join(self.words).replace("&", " & ").split()
        # A last word stays, for the sake of "vitamin A".
        kept = [word for word in leading if word.replace("'", "") not in _DETERMINERS]
        # The model knows "mp3", and not "mp three".
        parts = re.split(r"\b([a-z]+\d\w*)", " ".join([*kept, last]))
        said = ([part] if index % 2 else say(part, "en") for index, part in enumerate(parts))
        return " ".join(chain.from_iterable(said))

    @property
    def word_count(self) -> int:
        return len(re.split(r" |(?<=\w\w)[&+](?=\w)", self.spelling))  # "keys&phone" is two

    @property
    def is_incomplete(self) -> bool:
        return _DETERMINERS.issuperset(self.words)

    @cached_property
    def numbers(self) -> frozenset[float]:
        """The values that it states, in digits or in words."""
        return numbers_in(say(" ".join(self.words), "en"))

    @cached_property
    def significant(self) -> dict[str, str]:
        """The words that carry meaning, each under its lemma."""
        return {
            lemma(said): word
            for word in self.words
            for said in ([word] if word.replace("'", "").isalpha() else say(word, "en"))
            if said not in _MINOR_WORDS
        }


def compact(key: str) -> str:
    """The same for the keys of "tooth brush" and "toothbrush", or "100" and "a hundred"."""
    said = " ".join(say(key, "en")) if re.search(r"\d", key) else key
    return shortened(said, "en").replace(" ", "")


@lru_cache(maxsize=50_000)
def lemma(word: str) -> str:
    bare = get_american_spelling(word.removesuffix("'s").replace("'", ""))
    return simplemma.lemmatize(bare, lang="en").lower()


@lru_cache(maxsize=20_000)
def base_form(text: str) -> str:
    """The same for "the Fire-fighters" and "firefighter". It is quick, and reads no numbers."""
    *leading, last = re.findall(r"[\w'+#]+", text.casefold()) or [text]
    return "".join(map(lemma, [*(word for word in leading if word not in _DETERMINERS), last]))


def straighten(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).translate(_STRAIGHT_PUNCTUATION).split())


@lru_cache(maxsize=1000)  # a guess is read before its transaction, and again inside it
def read_phrase(text: str, shape: Shape) -> Phrase:
    """Refuses text of the wrong shape."""
    tidied = straighten(text)
    if len(tidied) > shape.max_length:
        raise _refusal(
            Code.LENGTH, "Use at most {most} characters.", reason="TOO_LONG", most=shape.max_length
        )
    _check_characters(tidied, shape)
    phrase = tidy(tidied)
    has_digit = re.search(r"\d", phrase.spelling)
    takes_any_word = shape.min_length == 1  # such as the grade "A", or the sign "&"
    written = phrase.spelling if takes_any_word else re.sub(r"^[&+ ]+$", "", phrase.spelling)
    if takes_any_word and not (written and phrase.key):
        raise _refusal(Code.LENGTH, "Give a word or a number.", reason="NO_WORD")
    if not has_digit and (len(written) < shape.min_length or not phrase.key):
        raise _refusal(
            Code.LENGTH,
            "Use at least {least} characters.",
            reason="TOO_SHORT",
            least=shape.min_length,
        )
    if not shape.min_words <= phrase.word_count <= shape.max_words:
        raise _refusal(
            Code.WORD_COUNT,
            "Use {least} to {most} words.",
            least=shape.min_words,
            most=shape.max_words,
        )
    if phrase.is_incomplete and not takes_any_word:
        raise _refusal(Code.WORD_COUNT, 'Add a word to "{text}".', reason="INCOMPLETE", text=tidied)
    return phrase


@lru_cache(maxsize=20_000)
def tidy(text: str) -> Phrase:
    """Splits straightened text into words. On its own, it is for text that was checked before."""
    return Phrase(text, tuple(words_of(_respelled(text), "en")))


def stray_characters(text: str) -> str:
    """Those that an ordinary guess may not have where they stand."""
    plain = standardize(_respelled(text), "en").strip('"').rstrip(CLOSING_PUNCTUATION + '"')
    return _PUNCTUATED.sub("", plain)


def _respelled(text: str) -> str:
    plain = text.casefold().translate(_ON_ANY_KEYBOARD)
    for sign, word in _SPELLED_OUT:
        plain = sign.sub(word, plain)
    return plain


def _check_characters(text: str, shape: Shape) -> None:
    if not shape.tidy_punctuation:
        if found := re.search(r"[^A-Za-z ]", text):
            if found[0].isdigit():
                raise _refusal(
                    Code.INVALID_CHARACTERS,
                    "Use letters and spaces only, not {character!r}. Write numbers as words.",
                    reason="DIGIT",
                    character=found[0],
                )
            raise _refusal(
                Code.INVALID_CHARACTERS,
                "Use letters and spaces only, not {character!r}.",
                reason="NOT_A_LETTER",
                character=found[0],
            )
        return
    strays = stray_characters(text)
    strays = _OF_OTHER_SCRIPTS.sub("", strays) if shape.any_script else strays
    if stray := next((each for each in strays if each not in shape.signs), None):
        if stray == ",":
            raise _refusal(
                Code.INVALID_CHARACTERS,
                "Give one answer at a time, without {character!r}.",
                reason="LIST",
                character=stray,
            )
        raise _refusal(
            Code.INVALID_CHARACTERS,
            "Use words and numbers, without {character!r}.",
            character=stray,
        )
