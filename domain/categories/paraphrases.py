"""What a category's name says once its empty words are gone, and when two names say the same."""

import re
from functools import lru_cache

from domain.categories.wording import name_key
from domain.words.phrases import lemma
from domain.words.thesaurus import are_alike
from domain.words.tokens import word_set

# These narrow nothing, wherever they stand.
_EMPTY = word_set(
    "about actual again all also another any anything around as assorted at basic be both by can "
    "certain colored common could do entity even every everyday everything example familiar "
    "famous find for form from general generic get good great have here i in interesting it just "
    "kind kingdom know lot lovely make many may me means member might miscellaneous mode more "
    "most much my nice normal of often on once one ordinary other our people person plain popular "
    "quite random real really regular related several simple so some someone sometimes sort still "
    "such there these they thing this those to too two type typical use useful usual usually "
    "various very we well whatever with would yet you your article piece"
)
# Near enough for a name, though a thesaurus keeps them apart. The first stands for the rest.
_SAME = (
    "animal creature beast critter fauna",
    "plant vegetation flora greenery",
    "food eat edible eatable foodstuff",
    "drink beverage",
    "clothing clothe clothes garment apparel attire wear",
    "vehicle transport transportation",
    "live life alive organism",
    "house home household domestic",
    "sea ocean marine",
    "job occupation profession career",
    "round circular spherical",
    "place location",
    "outdoor outdoors outside",
    "indoor indoors inside",
)
_STANDS_FOR = {word: line.split()[0] for line in _SAME for word in line.split()}
_ENDING = re.compile(r"(?<=\w{3})(able|ing|ed|en|lic|ic|al|y|e)$")


@lru_cache(maxsize=20_000)
def telling_words(name: str) -> frozenset[str]:
    """For "things that you can find in a kitchen", only "kitchen"."""
    words = name_key(name).split()
    telling = (word for word in words if _EMPTY.isdisjoint({word, lemma(word)}))
    return frozenset(
        _STANDS_FOR.get(word) or _STANDS_FOR.get(lemma(word), word)
        for word in telling
        if not word.isdigit()
    ) or frozenset(words)


def say_the_same(name: str, other: str) -> bool:
    return all(
        mentions(one, word)
        for one, two in ((name, other), (other, name))
        for word in telling_words(two)
    )


def mentions(name: str, word: str) -> bool:
    return any(_stem(word) == _stem(own) or are_alike(word, own) for own in telling_words(name))


def _stem(word: str) -> str:
    bare = _ENDING.sub("", word)
    return _STANDS_FOR.get(bare, bare)
