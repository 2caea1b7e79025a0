"""The ways in which a text can be read, once its disguises are taken off."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import accumulate

import regex

from adapters.look_alikes import as_it_looks, visible

# A piece ends at a space, at punctuation, at a digit and where a capital begins a new word.
_PIECE = regex.compile(
    r"\p{N}+|\p{Lu}{2,}s(?!\p{Ll})|\p{Lu}+(?![\p{Ll}\p{M}])|\p{Lu}?[\p{Ll}\p{M}]+"
    r"|[\p{Lo}\p{Lm}\p{Lt}\p{M}]+"
)
_WORD = regex.compile(r"[\p{L}\p{M}\p{So}]+")
_APOSTROPHE = regex.compile(r"(?<=\p{L})['\u2019\u02bc](?=(?:s|t|re|m)\b)")
_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05c7\u0640\u064b-\u065f]")
_LIGATURES = re.compile("[\u3300-\u33ff\ufdf0-\ufdfb]")  # each would unfold into many letters
_LONG_RUN = re.compile(r"(\D)\1{3,}")

_LEET = str.maketrans("013456789@$!|+", "oieasgtbgasiit")
_LEET_RUN = re.compile(r"[013-9@$!|+]+")
_LONE_VOWEL = re.compile(r"(?<=[^\W\d][ .-])[0134](?=[ .-][^\W\d])")  # sh 1 t
_LONGEST_LEET = 4
_LONGEST_LEET_ENDING = 2  # more digits than this are a number: Jess455


@dataclass(frozen=True)
class Reading:
    pieces: tuple[str, ...]  # in lower case
    letters: str  # the pieces, joined
    edges: tuple[int, ...]  # where in the letters each piece begins, and where the last ends
    is_leet: bool

    def around(self, start: int, end: int) -> range:
        """The pieces that these letters touch."""
        return range(bisect_right(self.edges, start) - 1, bisect_left(self.edges, end))


def read(text: str) -> list[Reading]:
    typed = _tidy(text)
    plain = typed if typed.isascii() else _WORD.sub(_in_latin, typed)
    leet = dict.fromkeys(_without_leet(plain), True)
    spellings = leet | dict.fromkeys((typed, _unaccented(typed), plain), False)
    splits = {_split(spelling): is_leet for spelling, is_leet in spellings.items()}
    return [
        Reading(pieces, "".join(pieces), (0, *accumulate(map(len, pieces))), is_leet)
        for pieces, is_leet in splits.items()
    ]


def words_in(entry: str) -> tuple[str, ...]:
    """A list's entry, in the form in which readings hold it."""
    return _split(_tidy(entry.lower()))


def spaced(name: str) -> str:
    """The words of a name, with spaces between."""
    return " ".join(_PIECE.findall(name))


def _tidy(text: str) -> str:
    return _LONG_RUN.sub(r"\1\1\1", _APOSTROPHE.sub("", visible(_LIGATURES.sub(" ", text))))


def _split(text: str) -> tuple[str, ...]:
    return tuple(piece.casefold() for piece in _PIECE.findall(text))


def _unaccented(text: str) -> str:
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", text)))


def _in_latin(word: regex.Match[str]) -> str:
    """A word that only partly looks Latin is a real word of its own script."""
    latin = _unaccented(as_it_looks(word[0]))
    return latin if latin.isascii() and latin.isalpha() else word[0]


def _without_leet(text: str) -> list[str]:
    """Digits after a word may be only a number, and a 1 may be an i or an l."""
    if not _LEET_RUN.search(text):
        return []
    return [
        _spell_out(text, "i", before=False, after=False),
        _spell_out(text, "i", before=True, after=False),
        _spell_out(text, "i", before=True, after=True),
        _spell_out(text, "l", before=True, after=False),
        _LONE_VOWEL.sub(lambda digit: digit[0].translate(_LEET), text),
    ]


def _spell_out(text: str, one: str, *, before: bool, after: bool) -> str:
    def spell(run: re.Match[str]) -> str:
        last, following = text[run.start() - 1 : run.start()], text[run.end() : run.end() + 1]
        wanted = {(True, True): True, (False, True): before, (True, False): after}
        longest = _LONGEST_LEET if following.isalpha() else _LONGEST_LEET_ENDING
        if len(run[0]) > longest or not wanted.get((last.isalpha(), following.isalpha())):
            return run[0]
        letters = run[0].replace("11", "ll").replace("1", one).translate(_LEET)
        # In the case that keeps it in one piece with its neighbours.
        is_in_capitals = following.isupper() and not last.islower()
        return letters.upper() if is_in_capitals else letters

    return _LEET_RUN.sub(spell, text)
