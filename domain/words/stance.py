"""Whether one phrase says the same as another, or the contrary. An embedding cannot tell."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from domain.words.phrases import Phrase, lemma, tidy
from domain.words.quantities import differ_in_units
from domain.words.symbols import differ_in_letters, differ_in_script
from domain.words.thesaurus import (
    Mark,
    are_alike,
    are_opposite,
    is_negative,
    is_positive,
    marks,
    opposite_marks,
    with_idioms,
)

_DENIAL = (
    r"not|never|nor|neither|no longer|hardly|barely|nobody|no one|nothing|none"
    r"|avoid\w*|(?:stop|quit)\w*(?= \w+ing\b)|(?:refus|fail)\w+ to"
    r"|(?:do|does|did|is|are|was|were|wo|ai|has|have|had|would|should|must)nt"
)
_WANT = r"not enough|lack(?:s|ed|ing)?(?: of)?|(?:^|r[au]n\w* )out of|(?:short|low) (?:of|on)"
_INABILITY = r"cant|cannot|couldnt|unable to"
_ABSENCE = r"no(?! longer| one)|zero|without|free (?:of|from)"
# Something must follow, or "Coke Zero" would deny Coke.
_NEGATION = re.compile(
    rf"\b(?:(?P<want>{_WANT})|(?P<inability>{_INABILITY})|(?P<absence>{_ABSENCE})|{_DENIAL}) "
)
_PROBLEM = re.compile(
    r"\b(?:reason|excuse|why|problem|wrong|bad|difficult|hard|hate|argu|fight|complain|annoy|ruin"
    r"|worr|stress|forg[eo]t|los[et]|fear|afraid|cause|angry|nerves|\w+n't|cannot)",
    re.IGNORECASE,
)
_NEEDS = (
    *("money", "time", "sleep", "food", "water", "gas", "power", "signal", "space", "job"),
    *("friend", "trust", "respect", "love", "help", "support", "privacy", "communication"),
)
_PARTICLES = frozenset({"on", "off", "in", "out", "up", "down", "over", "under"})
_FILLERS = frozenset({
    *("very", "really", "too", "so", "super", "always"),
    *( "all", "any", "much", "enough", "at", "of", "for", "with"),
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
    negation: re.Match[str] | None
    marks: frozenset[Mark]  # of its terms and idioms
    opposite_marks: frozenset[Mark]

    def is_unrelated_to(self, other: "_Claim") -> bool:
        """Whether neither is negated, and no two of their words are alike or opposite."""
        return (
            not (self.negation or other.negation)
            and self.marks.isdisjoint(other.marks)
            and self.marks.isdisjoint(other.opposite_marks)
            and self.opposite_marks.isdisjoint(other.marks)
        )

    @property
    def is_absence(self) -> bool:
        """As "no gas" is, which people also give as "gas"."""
        return bool(self.negation and (self.negation["absence"] or self.negation["want"]))


def asks_for_a_problem(prompt: str) -> bool:
    return _PROBLEM.search(prompt) is not None


def affirmed(phrase: Phrase) -> str | None:
    """Its key without the negation, if it has one."""
    rest, negations = _NEGATION.subn("", phrase.key)
    return " ".join(rest.split()) or None if negations % 2 else None


@lru_cache(maxsize=20_000)  # a popular guess meets the same answers again and again
def stance(phrase: Phrase, towards: Phrase) -> Stance:
    if (phrase.numbers and towards.numbers) and (
        phrase.numbers != towards.numbers or differ_in_units(phrase.key, towards.key)
    ):
        return Stance.CONTRADICTS
    if differ_in_script(phrase.key, towards.key) or differ_in_letters(phrase, towards):
        return Stance.CONTRADICTS
    mine, theirs = _claim(phrase.key), _claim(towards.key)
    if mine.is_unrelated_to(theirs):  # as most are, of the answers that a guess is compared with
        return Stance.UNKNOWN
    if by_opposites := _by_opposites(mine, theirs):
        return by_opposites
    only_mine, only_theirs = _only_in(mine, theirs), _only_in(theirs, mine)
    if mine.negation and not theirs.negation:
        says_more = any(not (word in _PARTICLES or is_positive(word)) for word in only_theirs)
        return Stance.MAY_DENY if says_more or (only_mine and only_theirs) else Stance.CONTRADICTS
    if theirs.negation and not mine.negation:
        is_its_subject = (
            theirs.is_absence and not only_mine and len(phrase.key.split()) == len(mine.terms)
        )
        affirms = not only_mine or (not only_theirs and all(map(is_positive, only_mine)))
        return Stance.CONTRADICTS if affirms and not is_its_subject else Stance.UNKNOWN
    if only_theirs:
        shared = set(map(lemma, mine.terms)) & set(map(lemma, theirs.terms))
        return Stance.OVERLAPS if only_mine and len(shared) == 1 else Stance.UNKNOWN
    if theirs.terms and not only_mine:
        return Stance.SAME
    has_synonym = not set(theirs.terms) <= set(mine.terms)
    includes = has_synonym and len(only_mine) == 1 and phrase.numbers == towards.numbers
    return Stance.INCLUDES if includes else Stance.UNKNOWN


def complains_of(phrase: Phrase, subject: Phrase) -> bool:
    """Whether its negation says what is wrong with the subject, and does not deny it.

    "No money" complains of money, and "printer didn't work" of the printer. "No traffic" denies.
    """
    mine, theirs = _claim(phrase.key), _claim(subject.key)
    negation = mine.negation
    if negation is None or theirs.negation or len(_only_in(mine, theirs)) >= len(mine.idioms):
        return False
    following = negation.string[negation.end() :].split()
    denied = next((word for word in following if word not in _FILLERS), "")
    if not any(are_alike(denied, term) for term in theirs.terms):
        return True
    if negation["want"] or negation["inability"]:
        return not is_negative(denied)
    return bool(negation["absence"]) and any(are_alike(denied, need) for need in _NEEDS)


def is_negated(phrase: Phrase) -> bool:
    return _claim(phrase.key).negation is not None


def is_absence_of(phrase: Phrase, other: Phrase) -> bool:
    """Whether it says that something is missing, and the other speaks of that thing too."""
    mine = _claim(phrase.key)
    return mine.is_absence and not _only_in(mine, _claim(other.key))


def are_contrary(phrase: Phrase, other: Phrase) -> bool:
    return Stance.CONTRADICTS in {stance(phrase, other), stance(other, phrase)}


def is_against(phrase: Phrase, texts: Iterable[str]) -> bool:
    """Whether it must stay out of the idea that has these wordings. Doubt keeps it out."""
    stances = {stance(phrase, tidy(text)) for text in texts}
    return Stance.SAME not in stances and bool(stances & {Stance.CONTRADICTS, Stance.MAY_DENY})


def _by_opposites(mine: _Claim, theirs: _Claim) -> Stance | None:
    """None unless just one word is turned round."""
    words, others = _unshared(mine.terms, theirs.terms), _unshared(theirs.terms, mine.terms)
    is_one_word_apart = len(words) == len(others) == 1
    turned = [
        word
        for word in words
        if any(are_opposite(word, other) for other in others)
        # "Eat out" is the contrary of "eat in", but not of "eat in a restaurant".
        and (is_one_word_apart or word not in {"in", "out", "up", "down"})
    ]
    if len(turned) != 1:
        return None
    if bool(mine.negation) == bool(theirs.negation):
        return Stance.CONTRADICTS
    return Stance.SAME if is_one_word_apart else Stance.UNKNOWN


@lru_cache(maxsize=20_000)
def _claim(key: str) -> _Claim:
    text = re.sub(r"\bnon ", "non", key)  # it turns one word round, not the phrase
    negations, words = list(_NEGATION.finditer(text)), _NEGATION.sub("", text).split()
    terms, idioms = (
        tuple(word for word in each if word not in _FILLERS) for each in (words, with_idioms(words))
    )
    return _Claim(
        terms,
        idioms,
        negations[0] if len(negations) % 2 else None,
        frozenset().union(*map(marks, terms + idioms)),
        frozenset().union(*map(opposite_marks, terms)),
    )


def _only_in(claim: _Claim, other: _Claim) -> list[str]:
    return min(_unshared(claim.terms, other.terms), _unshared(claim.idioms, other.idioms), key=len)


def _unshared(terms: tuple[str, ...], others: tuple[str, ...]) -> list[str]:
    theirs = frozenset[Mark]().union(*map(marks, others))
    return [term for term in terms if theirs.isdisjoint(marks(term))]
