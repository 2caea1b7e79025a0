"""Compounds that are written apart, such as "polar bear", and idioms, which dictionaries lack."""

from functools import cache
from importlib.resources import files

from domain.categories.wording import nouns, phrase_key, spoken


def is_compound(text: str) -> bool:
    """Written apart or run together."""
    return not _listed("compounds.txt")[0].isdisjoint(nouns(text))


def is_spaced_compound(text: str) -> bool:
    """Only with its spaces in the right places."""
    return phrase_key(text) in _listed("compounds.txt")[1]


def is_idiom(text: str) -> bool:
    return phrase_key(text) in _listed("idioms.txt")[1]


@cache
def _listed(name: str) -> tuple[frozenset[str], frozenset[str]]:
    lines = (files("seeds") / name).read_text(encoding="utf-8").splitlines()
    return frozenset(map(spoken, lines)), frozenset(map(phrase_key, lines))
