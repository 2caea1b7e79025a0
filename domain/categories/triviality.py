"""Categories that could be told to win nothing from their wording alone."""

import re
from collections.abc import Iterable
from functools import partial

from domain.categories.decks.deck import Deck
from domain.categories.wording import name_key, spells_out
from domain.common.refusals import Code, Refusal
from domain.words.word_forms import split_words

_refusal = partial(Refusal, field="category")

_CATCH_ALL = re.compile(
    r"((some|any|every|random|common|english|real|ordinary|everyday|just) )*"
    r"(thing|anything|everything|word|noun|concept|entity|term|whatever)"
    r"( exist| in (english|dictionary)| on board| on this \w+)?"
)
_LISTING = re.compile(r"[,;/|+\\]")
_NUMBER = r"(\d+|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)"
_ABOUT_SPELLING = re.compile(
    r"\b(vowels?|consonants?|syllables?|spel(t|led)|alphabetical\w*|anagrams?|palindromes?"
    r"|(lower|upper) ?case|rhym(es?|ing) (with|words?)|(that|which) rhyme"
    rf"|({_NUMBER}|same|double|first|last|few|many|repeated|silent) ?letter(s|ed)?"
    rf"|{_NUMBER} char(acter)?s|letters long|(words?|names?) .*\b(letters?|length)"
    r"|(long|short)(er|est)? (words?|names?)|same length"
    r"|(with|without|has|have|having|contain\w*|in|no) (an? |the )?[a-z]( in (it|them))?$"
    r"|((start|begin|end)\w* (in|with)|contain\w*) ([a-z]{1,2}|ing|tion)$"
    r"|the letters? [a-z]{1,2}|^[a-z] words?$)\b"
)
_LETTERS_AND_BLANK = re.compile(r"(^| )[a-z]{1,2}_|_([a-z]{1,2}|ing)$")
_JOINER = re.compile(r" (?:and|plus|also|-+) |\. | ?& ?")


def is_catch_all(category: str) -> bool:
    return bool(_CATCH_ALL.fullmatch(name_key(category) or "thing"))


def too_broad(category: str) -> Refusal:
    return _refusal(
        Code.TRIVIAL_CATEGORY,
        '"{category}" will not do. It fits too many other words. Name something narrower.',
        reason="TOO_BROAD",
        category=category,
    )


def flaw_in(
    category: str,
    words: Iterable[str] = (),
    deck: Deck | None = None,
    *,
    may_be_broad: bool = False,
) -> Refusal | None:
    """Why the category is no fair one for these words, if its wording shows why."""
    if is_catch_all(category) and not may_be_broad:
        return too_broad(category)
    plain = " ".join(split_words(category, "en"))
    if re.search(r"\b([o0]r|nor|either)\b", plain) or _LISTING.search(category):
        return _refusal(
            Code.TRIVIAL_CATEGORY,
            '"{category}" will not do. It lists alternatives. '
            'Name one thing that they share, without "or" or commas.',
            reason="ALTERNATIVES",
            category=category,
        )
    if _joins_unrelated(category, deck):
        return _refusal(
            Code.TRIVIAL_CATEGORY,
            '"{category}" will not do. It joins separate categories. '
            "Name one thing that the words share.",
            reason="JOINED",
            category=category,
        )
    if _ABOUT_SPELLING.search(plain) or _LETTERS_AND_BLANK.search(category):
        return _refusal(
            Code.TRIVIAL_CATEGORY,
            '"{category}" will not do. It is about letters or length. Name what the words mean.',
            reason="ABOUT_SPELLING",
            category=category,
        )
    if named := next((word for word in words if spells_out(category, word)), None):
        return _refusal(
            Code.TRIVIAL_CATEGORY,
            '"{category}" will not do. It names "{word}" itself. Say what kind of thing that is.',
            reason="NAMES_WORD",
            category=category,
            word=named,
        )
    return None


def _joins_unrelated(category: str, deck: Deck | None) -> bool:
    """Lets "herbs and spices" pass, and stops "fruits and fast cars" or "fruits cars birds"."""
    parts = [part.split() for part in _JOINER.split(category) if part.strip()]
    if len(parts) > 2 or deck is None or deck.named(category):
        return len(parts) > 2
    if len(parts) == 2:
        kinds = [deck.named(" ".join(words)) or deck.named(words[-1]) for words in parts]
    else:
        kinds = [deck.named(word) for word in category.split() if category.count(" ") > 1]
    known = [kind for kind in kinds if kind]
    return len(known) == len(kinds) and len({kind.theme for kind in known}) > 1
