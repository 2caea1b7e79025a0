"""Whether an English word can be an adjective or a verb, going by the forms that it has."""

import re
from functools import lru_cache

import simplemma
import wordfreq

from domain.words.tokens import word_set
from domain.words.word_forms import lemmas_of

_ADJECTIVE_ENDING = re.compile(r"\w{3,}(ous|ful|less|ive|[^t]able|ible|[^f]ish|nese|ian|like)")
# What their forms do not show: colors, materials and origins.
_OTHER_ADJECTIVES = word_set(
    "gray orange purple violet pink gold golden silver beige wooden woolen plastic metallic "
    "french greek dutch swiss thai american african mexican german indoor outdoor giant miniature "
    "electric tropical domestic aquatic marine nocturnal fun little alcoholic modern savory"
)


@lru_cache(maxsize=20_000)
def is_adjective(word: str) -> bool:
    """Participles count, as in "frozen foods"."""
    if word in _OTHER_ADJECTIVES or _ADJECTIVE_ENDING.fullmatch(word):
        return True
    if word.endswith(("ed", "en")) and lemmas_of(word, "en") - {word}:
        return True
    stem = re.sub(r"(?<=[^aeiou])y$", "i", word)
    return (
        (len(word) > 4 and word.endswith("y") and _is_made_from_noun(word))
        or any(map(_is_used, _with_ending(word, "est")))
        or _is_used(f"{stem}ness")
        or (
            len(word) > 5
            and word.endswith(("al", "ic", "ant", "ent", "ing", "ar"))
            and _has_adverb(word)
        )
    )


def is_verb(word: str) -> bool:
    return any(map(_is_used, _with_ending(word, "ing")))


def _is_made_from_noun(word: str) -> bool:
    """As leafy, spiky and gooey are. Grocery and honey have plurals, and so are nouns."""
    stem = word[:-1]
    if any(word in lemmas_of(each, "en") for each in (f"{stem}ies", f"{word}s") if _is_used(each)):
        return False
    return any(map(_is_used, (stem, f"{stem}e", stem.removesuffix("e"))))


def _has_adverb(word: str) -> bool:
    return _is_used(f"{word}ly") or _is_used(f"{word}ally")


def _with_ending(word: str, ending: str) -> list[str]:
    stems = {word, word + word[-1:], word.removesuffix("e"), re.sub("y$", "i", word)}
    return [stem + ending for stem in stems if word in lemmas_of(stem + ending, "en")]


def _is_used(word: str) -> bool:
    return simplemma.is_known(word, lang="en") and wordfreq.word_frequency(word, "en") > 0
