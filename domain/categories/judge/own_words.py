"""A word that a player thought of. A model would rate "sofa fruit" as highly as "apple"."""

import re
from collections.abc import Sequence

from domain.categories.compounds import is_compound, is_spaced_compound
from domain.categories.decks.deck import Deck
from domain.categories.kinds import names_the_kind
from domain.categories.wording import name_key, nouns, spelling
from domain.common.refusals import Code, Refusal
from domain.words.dictionary import Dictionary
from domain.words.phrases import tidy
from domain.words.tokens import word_set
from domain.words.word_classes import is_adjective

_SUFFIXES = "(y|ie|ier|iest|ish|ed|ing|iness|ful|less|like|ness|ly|al|ic|ery|ry|ist|er|icide)s?"
_LONG_STEM = 4  # a shorter one begins too many unrelated words: car, carriage
# With one of these, a category is no plain kind, and a wheelchair is a fair "thing with wheels".
_JOINTS = frozenset({"thing", "you", "can", "of", "with", "in", "on", "at", "for", "to", "and"})
_PART = 3  # letters, at the least, in each word of a compound
# A compound that ends in one of these is a form of its first word: a meatball is meat.
_PIECES = word_set(
    "ball bar cane chip chunk crumb cube curd drop fillet finger flake floss loaf nugget pop roll "
    "slice stick strip way wedge"
)
_DETERMINERS = word_set(
    "the any some another other more one two three first second next this that your very"
)


def check_own_word(
    word: str, category: str, deck: Deck, dictionary: Dictionary, *, is_term: bool = False
) -> None:
    """`is_term` says that the judge knows it as a compound."""
    if not is_term:
        _check_spelling(word, deck, dictionary)
    if deck.answer(category, word):
        return
    known = deck.named(category)
    if (
        _comes_from(word, category, deck, dictionary)
        or names_the_kind(word, category, deck)
        or (known and known is deck.named(word))
    ):
        raise Refusal(
            Code.CATEGORY_WORD,
            '"{word}" only repeats the category. Name something that belongs in it.',
            field="word",
            word=word,
        )


def unlisted_compound(word: str, deck: Deck, dictionary: Dictionary) -> str | None:
    """With its spaces, if it could be a compound that no list has. "Red apple" is only an apple."""
    try:
        _check_spelling(word, deck, dictionary)
    except Refusal:
        ways = [re.split("[ -]", word)]
        if word.isalpha():
            ways = [[word[:at], word[at:]] for at in range(1, len(word))]
        for parts in ways:
            if _are_words(parts, dictionary) and not _only_describes(parts[0]):
                return " ".join(parts)
    return None


def _are_words(parts: Sequence[str], dictionary: Dictionary) -> bool:
    return len(parts) > 1 and all(len(each) >= _PART and dictionary.knows(each) for each in parts)


def _only_describes(word: str) -> bool:
    return word in _DETERMINERS or is_adjective(word)


def _check_spelling(word: str, deck: Deck, dictionary: Dictionary) -> None:
    """A compound may be run together or written apart, but no other word may be split."""
    phrase = tidy(word)
    # A sign joins as a space does, or "apple+" would be a new fruit.
    if len(phrase.words) == 1 and not re.search(r"[a-z]{3}[&+#]|[&+][a-z]{3}", word):
        if not (deck.knows(word) or is_compound(word)):
            dictionary.check(phrase, field="word")
    elif not (is_spaced_compound(word) or deck.knows_phrase(word) or dictionary.knows(word)):
        whole = "".join(phrase.words)
        if dictionary.knows(whole) and _are_words(phrase.words, dictionary):
            return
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


def _comes_from(word: str, category: str, deck: Deck, dictionary: Dictionary) -> bool:
    """True for "fruity" and "fruitcake" as fruits, and not for "grapefruit" or "breadstick"."""
    parts, joined = name_key(category).split(), spelling(word)
    stems = [part for part in parts if part not in _JOINTS]
    if stems and stems == parts and len(stems[-1]) >= _LONG_STEM and joined.startswith(stems[-1]):
        # A compound is a kind of its last word, but a model sees only that it holds the first.
        head = joined.removeprefix(stems[-1])
        is_word = deck.knows(head) or (len(head) > _PART and dictionary.knows(head))  # not -ain
        if is_word and _PIECES.isdisjoint(nouns(head)) and not deck.answer(category, head):
            return True
    return any(
        stem in nouns(word) or _is_derived(joined, stem) or _is_half(word, stem, dictionary)
        for stem in stems
    )


def _is_half(word: str, stem: str, dictionary: Dictionary) -> bool:
    """As green is of evergreen, and sea of seafood."""
    return any(
        _are_words([form, stem.removeprefix(form).removesuffix(form)], dictionary)
        for form in nouns(word)
        if form != stem and (stem.startswith(form) or stem.endswith(form))
    )


def _is_derived(word: str, stem: str) -> bool:
    """As fruity is from fruit, nutty from nut, and spicy from spice."""
    bases = "|".join(map(re.escape, (stem, stem + stem[-1], stem.removesuffix("e"))))
    return bool(re.fullmatch(f"({bases}){_SUFFIXES}", word))
