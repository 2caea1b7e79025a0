"""What a word that was typed without its accents may have been."""

from collections.abc import Iterable
from functools import cache

import wordfreq

from domain.words.tokens import unaccented

# In centibels, so about three times. Anything closer is two words that are both in use.
_MUCH_COMMONER = 50
_UNLISTED = 1_000
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


def bare_spellings(word: str, language: str) -> set[str]:
    """As a keyboard without accents would have it."""
    spellings = {word, word.translate(_UMLAUTS)} if language == "de" else {word}
    return {unaccented(each).replace("ł", "l") for each in spellings}


def restored(word: str, language: str, lemma: str | None) -> list[str]:
    """The accented words that it stands for. `lemma` is the dictionary's, if it has the word."""
    accented, rarity = _index(language)
    bare = bare_spellings(word, language)
    is_bare = word in bare
    # "Ano" is a word of its own, and "pêche" has the accent that its typist wanted.
    if lemma and (lemma.lower() == word or not is_bare):
        return []
    candidates = sorted({each for spelling in bare for each in accented.get(spelling, ())})
    if is_bare and not lemma:
        return candidates
    least = rarity.get(word, _UNLISTED) - (_MUCH_COMMONER if lemma else 0)
    return [each for each in candidates if rarity[each] < least]


def unlisted(spellings: Iterable[str], language: str) -> set[str]:
    """Those bare spellings that `restored` can do nothing with."""
    return {each for each in spellings if each not in _index(language)[0]}


@cache
def _index(language: str) -> tuple[dict[str, tuple[str, ...]], dict[str, int]]:
    """Accented words by their bare spellings, and how rare both kinds are."""
    # Read directly, since wordfreq would keep the whole list for good.
    bands = wordfreq.read_cBpack(wordfreq.available_languages("small")[language])
    rarity = {word: band for band, words in enumerate(bands) for word in words}
    accented: dict[str, tuple[str, ...]] = {}
    for word in rarity:
        for bare in () if word.isascii() else bare_spellings(word, language):
            accented[bare] = (*accented.get(bare, ()), word)
    kept = {word: band for word, band in rarity.items() if word in accented or not word.isascii()}
    return accented, kept
