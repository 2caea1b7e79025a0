"""Splitting letters that were run together into English words, by wordfreq's frequencies."""

from collections.abc import Callable
from functools import cache
from itertools import chain
from math import inf

import wordfreq

# By a word's length. Rare short words would spell anything, such as "Yamashita".
_FAMILIAR_ZIPF = {3: 4.2, 4: 3.6}
_FAMILIAR_LONG_ZIPF = 3.0
_SHORT_WORDS = ("a", "i", "u", "x", "my", "me", "ur", "mr", "dr", "up", "is", "im", "of", "go")
_ORDINARY_ZIPF = 3.0
_LONGEST_WORD = 14


@cache
def attested_words() -> frozenset[str]:
    """All that wordfreq has seen, with rare names and rare abuse among them."""
    return frozenset(chain.from_iterable(wordfreq.get_frequency_list("en")))


@cache
def ordinary_words() -> frozenset[str]:
    return frozenset(word for word, zipf in _zipfs() if len(word) > 2 or zipf >= 4.6)


@cache
def familiar_words() -> frozenset[str]:
    """Those that may be trusted as the neighbours of a rude word inside a longer one."""
    return frozenset(
        word
        for word, zipf in _zipfs()
        if len(word) > 2 and zipf >= _FAMILIAR_ZIPF.get(len(word), _FAMILIAR_LONG_ZIPF)
    ).union(_SHORT_WORDS)


def words_before(piece: str, is_word: Callable[[str], bool]) -> list[float]:
    """For each position, the fewest words that spell all before it, or infinity."""
    fewest = [0.0] + [inf] * len(piece)
    for start in range(len(piece)):
        if fewest[start] < inf:
            for end in range(start + 1, min(start + _LONGEST_WORD, len(piece)) + 1):
                if is_word(piece[start:end]) and _may_stand(piece, start, end):
                    fewest[end] = min(fewest[end], fewest[start] + 1)
    return fewest


def words_after(piece: str, is_word: Callable[[str], bool]) -> list[float]:
    """For each position, the fewest words that spell all from there on, or infinity."""
    fewest = [inf] * len(piece) + [0.0]
    for end in range(len(piece), 0, -1):
        if fewest[end] < inf:
            for start in range(max(end - _LONGEST_WORD, 0), end):
                if is_word(piece[start:end]) and _may_stand(piece, start, end):
                    fewest[start] = min(fewest[start], fewest[end] + 1)
    return fewest


def _may_stand(piece: str, start: int, end: int) -> bool:
    """Many names begin or end with a lone vowel: Ashit, Ishita."""
    if end - start > 1 or piece[start] == "x":
        return True
    if piece[start] == "i":
        return start == 0
    return end < len(piece) and (start > 0 or piece[start] == "u")


@cache
def _zipfs() -> list[tuple[str, float]]:
    # wordfreq keeps a list of words for each hundredth of a step down from Zipf 9.
    bands = wordfreq.get_frequency_list("en")[: round((9 - _ORDINARY_ZIPF) * 100) + 1]
    return [(word, 9 - index / 100) for index, band in enumerate(bands) for word in band]
