"""Tells "John Lee Hooker" from a name that only uses the same word."""

from simplemma.strategies import DictionaryLookupStrategy

from adapters.moderation import lists
from adapters.moderation.readings import spaced

_DICTIONARY = DictionaryLookupStrategy()
_PARTICLES = frozenset({"de", "van", "der", "del", "di", "le", "la", "mc", "jr", "sr", "mr", "dr"})
_SHORTEST_NAME = 3


def is_namesake(name: str) -> bool:
    """Whether it holds a rude word that people are called, and otherwise only personal names."""
    words = spaced(name).lower().split()
    namesakes = lists.word_classes()["namesake"]
    others = [word for word in words if word not in namesakes and len(word) > 1]
    return 0 < len(others) < len(words) and all(map(_is_personal, others))


def _is_personal(word: str) -> bool:
    if word in _PARTICLES or word in lists.word_classes()["surname"]:
        return True
    is_proper_noun = _DICTIONARY.exact_lemma(word.capitalize(), "en") is not None
    is_common_word = _DICTIONARY.exact_lemma(word, "en") is not None
    return word.isalpha() and len(word) >= _SHORTEST_NAME and (is_proper_noun or not is_common_word)
