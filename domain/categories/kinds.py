"""Words that say only what kind of thing a category holds, as "tree" does of evergreens."""

import re
from functools import cache, lru_cache
from importlib.resources import files

from domain.categories.decks.deck import Deck
from domain.categories.decks.files import bundled_deck
from domain.categories.wording import forms, name_key

_ANY_KIND = frozenset({"thing", "kind", "type", "sort", "variety", "example", "category"})
_QUALIFIER = re.compile(r" (of|with|without|in|on|at|for|to|that|which|you|who|made|worn) .*")
_INCLUDES = 0.4  # the share of a category's words from which another is a wider kind


def names_the_kind(word: str, category: str, deck: Deck) -> bool:
    """Never for a blank, since "blood ___" is fairly filled by "type" or "group" too."""
    return "_" not in category and name_key(word) in _ANY_KIND | _kinds(category, deck)


def answer_forms(word: str, category: str) -> frozenset[str]:
    """Two answers are one when these overlap. "Pine tree" is a form of "pine"."""
    return forms(word, category).union(*(forms(each, category) for each in _bare(word, category)))


def _bare(word: str, category: str) -> list[str]:
    """Without a first or last word that names the kind."""
    deck, parts = bundled_deck(), re.split("[ -]", word)
    kinds = _kinds(category, deck)
    if parts[1:]:
        front, back = " ".join(parts[:-1]), " ".join(parts[1:])
        homes = {head for home in deck.categories_of(front) for head in _heads(home.name)}
        return [front] * (name_key(parts[-1]) in kinds | homes) + [back] * (parts[0] in kinds)
    if deck.knows(word):  # a grapefruit is no grape
        return []
    return [
        word[:at]
        for at in range(3, len(word) - 2)
        if deck.answer(category, word[:at])
        and name_key(word[at:])
        in kinds.union(*(_heads(home.name) for home in deck.categories_of(word[:at])))
    ]


def _kinds(category: str, deck: Deck) -> frozenset[str]:
    """None for "things that are green", among which a tree is a fair answer."""
    heads = _heads(category)
    if heads and (known := deck.named(category)):
        overlaps = deck.overlaps(known)
        wider = [each for each in overlaps if len(overlaps[each]) >= _INCLUDES * len(known.words)]
        names = [each.name for each in wider if len(each.words) > len(known.words)]
        # An alias such as "puddings and sweets" lists members.
        names += [alias for alias in known.aliases if " and " not in alias]
        heads = heads.union(*map(_heads, [known.name, *names]))
    return frozenset(kind for head in heads for kind in _and_wider(head))


@lru_cache(maxsize=20_000)
def _heads(name: str) -> frozenset[str]:
    """The noun "bird" for "birds of prey", and both for "soups and stews"."""
    parts = (name_key(part).split() for part in _QUALIFIER.sub("", name).split(" and "))
    return frozenset(part[-1] for part in parts if part) - _ANY_KIND


def _and_wider(kind: str) -> set[str]:
    same, wider = _listed().get(kind, ([], []))
    return {kind, *same}.union(*map(_and_wider, wider))


@cache
def _listed() -> dict[str, tuple[list[str], list[str]]]:
    def keys(words: str) -> list[str]:
        return [name_key(word) for word in words.split(",") if word.strip()]

    listed = {}
    for line in (files("seeds") / "kinds.txt").read_text(encoding="utf-8").splitlines()[1:]:
        kind, _, rest = line.partition(":")
        same, _, wider = rest.partition(">")
        listed[name_key(kind)] = keys(same), keys(wider)
    return listed
