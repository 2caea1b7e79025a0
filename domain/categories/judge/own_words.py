"""A word that a player thought of. A model would rate "sofa fruit" as highly as "apple"."""

import re

from domain.categories.decks.deck import Deck
from domain.categories.compounds import is_compound, is_spaced_compound
from domain.categories.wording import name_key, nouns, spelling
from domain.common.refusals import Code, Refusal
from domain.words.dictionary import Dictionary
from domain.words.phrases import tidy

_SUFFIXES = "(y|ie|ier|iest|ish|ed|ing|iness|ful|less|like|ness|ly)s?"
_LONG_STEM = 4  # a shorter one begins too many unrelated words: car, carriage
# With one of these, a category is no plain kind, and a wheelchair is a fair "thing with wheels".
_JOINTS = frozenset({"thing", "you", "can", "of", "with", "in", "on", "at", "for", "to", "and"})


def check_own_word(word: str, category: str, deck: Deck, dictionary: Dictionary) -> None:
    _check_spelling(word, deck, dictionary)
    if deck.answer(category, word):
        return
    known = deck.named(category)
    if _comes_from(word, category) or (known and known is deck.named(word)):
        raise Refusal(
            Code.CATEGORY_WORD,
            '"{word}" only repeats the category. Name something that belongs in it.',
            field="word",
            word=word,
        )


def _check_spelling(word: str, deck: Deck, dictionary: Dictionary) -> None:
    """A compound may be run together, but a word may not be split to get it a second hearing."""
    phrase = tidy(word)
    # A sign joins as a space does, or "apple+" would be a new fruit.
    if len(phrase.words) == 1 and not re.search(r"[a-z]{3}[&+#]|[&+][a-z]{3}", word):
        if not (deck.knows(word) or is_compound(word)):
            dictionary.check(phrase, field="word")
    elif not (is_spaced_compound(word) or deck.knows_phrase(word) or dictionary.knows(word)):
        whole = "".join(phrase.words)
        if dictionary.knows(whole) and dictionary.may_suggest(whole):
            raise Refusal(
                Code.UNKNOWN_WORD,
                '"{word}" is not a compound that the dictionary knows. '
                'Did you mean "{suggestion}"?',
                reason="SPLIT_WORD",
                field="word",
                word=word,
                suggestion=whole,
            )
        raise Refusal(
            Code.UNKNOWN_WORD,
            '"{word}" is not a compound that the dictionary knows. That cost nothing.',
            reason="COMPOUND",
            field="word",
            word=word,
        )


def _comes_from(word: str, category: str) -> bool:
    """True for "fruity" and "fruitcake" as fruits, and not for "grapefruit"."""
    parts, joined = name_key(category).split(), spelling(word)
    stems = [part for part in parts if part not in _JOINTS]
    if stems and stems == parts and len(stems[-1]) >= _LONG_STEM and joined.startswith(stems[-1]):
        return True
    return any(stem in nouns(word) or _is_derived(joined, stem) for stem in stems)


def _is_derived(word: str, stem: str) -> bool:
    """As fruity is from fruit, nutty from nut, and spicy from spice."""
    bases = "|".join(map(re.escape, (stem, stem + stem[-1], stem.removesuffix("e"))))
    return bool(re.fullmatch(f"({bases}){_SUFFIXES}", word))
