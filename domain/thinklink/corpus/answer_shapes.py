"""What a stored answer may look like, and how such answers widen what a guess may.

A board widens the shape for every guess, right or wrong. If only its own texts were let through,
a player could try each letter of the alphabet at no risk.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from domain.thinklink.rules import Rules
from domain.words.phrases import Phrase, Shape, read_phrase, straighten, stray_characters, tidy
from domain.words.symbols import has_other_script

_USUAL = Rules().shape
_MOST_WORDS = 20
_SPARE_WORDS = 2  # for a player who words a long answer a little differently


@dataclass(frozen=True)
class Oddities:
    """What some answers have that an ordinary guess may not."""

    most_words: int  # 0 unless they are more than usual
    has_short_word: bool  # a lone letter, or a lone article
    has_other_script: bool
    signs: frozenset[str]

    @classmethod
    def of(cls, texts: Iterable[str]) -> Self:
        # Nearly every text is plain, and a board may have a thousand.
        odd = [tidy(text) for text in texts if not _is_plain(text)]
        most_words = max((phrase.word_count for phrase in odd), default=0)
        is_long = most_words > _USUAL.max_words
        return cls(
            most_words=min(most_words + _SPARE_WORDS, _MOST_WORDS) if is_long else 0,
            has_short_word=any(
                phrase.is_incomplete or (len(phrase.spelling) == 1 and not phrase.numbers)
                for phrase in odd
            ),
            has_other_script=any(has_other_script(phrase.text) for phrase in odd),
            signs=frozenset("".join(stray_characters(phrase.text) for phrase in odd)),
        )

    def widen(self, shape: Shape) -> Shape:
        if self == _NONE or not shape.tidy_punctuation:
            return shape
        return replace(
            shape,
            max_words=max(shape.max_words, self.most_words),
            min_length=1 if self.has_short_word else shape.min_length,
            any_script=self.has_other_script,
            signs=self.signs,
        )


_NONE = Oddities.of(())


def read_stored_text(text: str) -> Phrase:
    """Any script and any printable sign, whichever rules are in force."""
    signs = frozenset(filter(str.isprintable, stray_characters(straighten(text)[:1000])))
    shape = replace(_USUAL, max_words=_MOST_WORDS, min_length=1, any_script=True, signs=signs)
    return read_phrase(text, shape)


def _is_plain(text: str) -> bool:
    is_letters = text.isascii() and text.replace(" ", "").isalpha()
    return is_letters and len(text) > len("their") and text.count(" ") < _USUAL.max_words
