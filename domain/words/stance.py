"""Whether one phrase says the same as another, or the contrary. An embedding cannot tell."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from domain.words.phrases import Phrase, lemma, tidy
from domain.words.thesaurus import are_alike, are_opposite, is_positive, with_idioms

_DENIAL = (
    r"not|never|nor|neither|non|cannot|no longer|hardly|barely|nobody|no one|nothing|none"
    r"|avoid\w*|(?:stop|quit)\w*(?= \w+ing\b)|(?:refus|fail|unabl)\w+ to"
    r"|(?:do|does|did|is|are|was|were|ca|wo|ai|has|have|had|could|would|should|must)nt"
)
_ABSENCE = (
    r"no|zero|without|not enough|lack(?:s|ed|ing)?(?: of)?|(?:^|r[au]n\w* )out of|free (?:of|from)"
    r"|(?:short|low) (?:of|on)"
)
_NEGATION = re.compile(rf"\b(?:(?P<absence>(?!no longer|no one)(?:{_ABSENCE}))|{_DENIAL})\b")
_PARTICLES = frozenset({"on", "off", "in", "out", "up", "down", "over", "under"})
_FILLERS = frozenset({
    *("very", "really", "too", "so", "all", "any", "much", "enough", "at", "of", "for", "with"),
    *("to", "and", "or", "i", "im", "me", "you", "it", "they", "them", "some"),
    *("be", "being", "is", "are", "was", "were", "do", "does", "have", "has", "having"),
    *("get", "gets", "getting", "got"),
})  # fmt: skip


class Stance(Enum):
    SAME = auto()  # word for word, but for synonyms: "not expensive" and "cheap"
    INCLUDES = auto()  # it is a synonym of the other, and one word more
    OVERLAPS = auto()  # they share a word, and each has its own: "marco polo", "water polo"
    UNKNOWN = auto()  # the words do not say
    MAY_DENY = auto()  # it is negated, and the other may be or not: "no money", "broke", "cash"
    CONTRADICTS = auto()


@dataclass(frozen=True)
class _Claim:
    terms: tuple[str, ...]
    idioms: tuple[str, ...]  # the terms again, with "throw up" as one
    is_negated: bool
    is_absence: bool  # "no gas", which people also give as "gas"


def affirmed(phrase: Phrase) -> str | None:
    """Its key without the negation, if it has one."""
    rest, negations = _NEGATION.subn("", phrase.key)
    return " ".join(rest.split()) or None if negations % 2 else None


def stance(phrase: Phrase, towards: Phrase) -> Stance:
    if phrase.numbers and towards.numbers and phrase.numbers != towards.numbers:
        return Stance.CONTRADICTS
    mine, theirs = _claim(phrase.key), _claim(towards.key)
    only_mine, only_theirs = (
        _unshared(mine.terms, theirs.terms),
        _unshared(theirs.terms, mine.terms),
    )
    # "Eat out" is the contrary of "eat in", but not of "eat in a restaurant".
    is_one_word_apart = len(only_mine) == len(only_theirs) == 1
    flips = [
        (word, other)
        for word in only_mine
        for other in only_theirs
        if are_opposite(word, other) and (is_one_word_apart or word not in _PARTICLES)
    ]
    is_flipped = len({word for word, _ in flips}) == 1
    if is_flipped and mine.is_negated == theirs.is_negated:
        return Stance.CONTRADICTS
    if is_flipped:
        return Stance.SAME if is_one_word_apart else Stance.UNKNOWN
    only_mine = min(only_mine, _unshared(mine.idioms, theirs.idioms), key=len)
    only_theirs = min(only_theirs, _unshared(theirs.idioms, mine.idioms), key=len)
    if mine.is_negated and not theirs.is_negated:
        return Stance.MAY_DENY if set(only_theirs) - _PARTICLES else Stance.CONTRADICTS
    if theirs.is_negated and not mine.is_negated:
        is_its_subject = theirs.is_absence and not only_mine
        affirms = not only_mine or (not only_theirs and all(map(is_positive, only_mine)))
        return Stance.CONTRADICTS if affirms and not is_its_subject else Stance.UNKNOWN
    shared = set(map(lemma, mine.terms)) & set(map(lemma, theirs.terms))
    if only_mine and only_theirs and len(shared) == 1:
        return Stance.OVERLAPS
    if only_theirs or len(only_mine) > 1 or not theirs.terms:
        return Stance.UNKNOWN
    if not only_mine:
        return Stance.SAME
    has_synonym = not set(theirs.terms) <= set(mine.terms)
    return Stance.INCLUDES if has_synonym and phrase.numbers == towards.numbers else Stance.UNKNOWN


def is_absence(phrase: Phrase) -> bool:
    return _claim(phrase.key).is_absence


def are_contrary(phrase: Phrase, other: Phrase) -> bool:
    return Stance.CONTRADICTS in {stance(phrase, other), stance(other, phrase)}


def is_against(phrase: Phrase, texts: Iterable[str]) -> bool:
    """Whether it must stay out of the idea that has these wordings. Doubt keeps it out."""
    stances = {stance(phrase, tidy(text)) for text in texts}
    return Stance.SAME not in stances and bool(stances & {Stance.CONTRADICTS, Stance.MAY_DENY})


@lru_cache(maxsize=20_000)
def _claim(key: str) -> _Claim:
    negations = list(_NEGATION.finditer(key))
    words = _NEGATION.sub("", key).split()
    terms, idioms = (
        tuple(word for word in each if word not in _FILLERS) for each in (words, with_idioms(words))
    )
    is_negated = len(negations) % 2 == 1
    return _Claim(terms, idioms, is_negated, is_negated and bool(negations[0]["absence"]))


def _unshared(terms: tuple[str, ...], others: tuple[str, ...]) -> list[str]:
    return [term for term in terms if not any(are_alike(term, other) for other in others)]
