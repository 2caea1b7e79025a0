"""Words that an English model cannot read: those of other scripts, and lone letters."""

from functools import lru_cache

import regex

from domain.words.phrases import Phrase

_OTHER_SCRIPT = regex.compile(r"[^\P{L}\p{Latin}]")
_GRADES = {
    "plus": "plus",
    "positive": "plus",
    "minus": "minus",
    "negative": "minus",
    "sharp": "sharp",
    "flat": "flat",
}


def has_other_script(text: str) -> bool:
    return not text.isascii() and _OTHER_SCRIPT.search(text) is not None


def has_topic(phrase: Phrase, prompt: str) -> bool:
    """Whether the model can say how near it is to the prompt."""
    is_prompt_readable = 2 * len(_OTHER_SCRIPT.findall(prompt)) < sum(map(str.isalpha, prompt))
    return is_prompt_readable and len(phrase.key) > 1 and not has_other_script(phrase.text)


def differ_in_script(key: str, other: str) -> bool:
    """Words of another script are the same only if they are spelled the same."""
    if key.isascii() and other.isascii():
        return False
    (mine, has_more), (theirs, other_has_more) = _by_script(key), _by_script(other)
    if mine and theirs:
        return not (mine <= theirs or theirs <= mine)
    return not (has_more and other_has_more)


def differ_in_letters(phrase: Phrase, other: Phrase) -> bool:
    """True for "vitamin C" and "vitamin D", "C++" and "C#", or "B" and "plan D"."""
    (mine, rest), (theirs, other_rest) = _letters(phrase.key), _letters(other.key)
    if 1 in {len(phrase.key), len(other.key)}:  # a letter alone is like no word
        return mine != theirs
    is_comparable = rest == other_rest or not rest or not other_rest
    return bool(mine and theirs) and mine != theirs and is_comparable


@lru_cache(maxsize=20_000)
def _by_script(key: str) -> tuple[frozenset[str], bool]:
    """Its words in other scripts, and whether it has any more."""
    words = set(key.split())
    others = frozenset(filter(has_other_script, words))
    return others, others != words


@lru_cache(maxsize=20_000)
def _letters(key: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Its lone letters, each with any grade that follows it, and its other words."""
    letters: list[str] = []
    rest = []
    for word in key.split():
        if len(word) == 1 or word == "ab":  # the blood group
            letters.append(word)
        elif letters and word in _GRADES:
            letters.append(_GRADES[word])
        else:
            rest.append(word)
    return tuple(letters), tuple(rest)
