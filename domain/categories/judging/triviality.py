"""Categories that could be told to win nothing from their wording alone."""

import re
from collections.abc import Iterable

from domain.categories.decks.deck import Deck
from domain.categories.wording import name_key, names
from domain.words.word_forms import split_words

TOO_BROAD = "It fits too many other words. Name something narrower."

_CATCH_ALL = re.compile(
    r"((some|any|every|random|common|english|real|ordinary|everyday|just) )*"
    r"(thing|anything|everything|word|noun|concept|entity|term|whatever)"
    r"( exist| in (english|dictionary)| on (this )?(board|screen|belt|list))?"
)
_LISTING = re.compile(r"[,;/|+\\]")
_NUMBER = r"(\d+|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)"
_ABOUT_SPELLING = re.compile(
    r"\b(vowels?|consonants?|syllables?|spel(t|led|ling)|alphabetical\w*|anagrams?|palindromes?"
    r"|(lower|upper) ?case|rhym(es?|ing) (with|words?)|(that|which) rhyme"
    rf"|({_NUMBER}|the|same|double|first|last|few|many|repeated|silent) ?letter(s|ed)?"
    rf"|{_NUMBER} char(acter)?s|letters long|(words?|names?) .*\b(letters?|length)"
    r"|(long|short)(er|est)? (words?|names?)|same length"
    r"|(with|without|has|have|having|contain\w*|in|no) (an? |the )?[a-z]( in (it|them))?$"
    r"|^[a-z] words?$|end\w* (in|with) (er|ing|ed|ly|le|tion)$)\b"
)


def is_catch_all(category: str) -> bool:
    return bool(_CATCH_ALL.fullmatch(name_key(category) or "thing"))


def flaw_in(category: str, words: Iterable[str] = (), deck: Deck | None = None) -> str | None:
    """Why the category is no fair one for these words, if its wording shows why."""
    plain = " ".join(split_words(category.replace("&", " and "), "en"))
    if re.search(r"\b(or|nor|either)\b", plain) or _LISTING.search(category):
        return 'It lists alternatives. Name one thing that they share, without "or" or commas.'
    if _joins_unrelated(plain.split(" and "), deck):
        return "It joins separate categories. Name one thing that the words share."
    if _ABOUT_SPELLING.search(plain):
        return "It is about letters or length. Name what the words mean."
    if named := next((word for word in words if names(category, word)), None):
        return f'It names "{named}" itself. Say what kind of thing that is.'
    return None


def _joins_unrelated(parts: list[str], deck: Deck | None) -> bool:
    """Lets "fruits and vegetables" pass, and stops "fruits and cars"."""
    themes = {found.theme for part in parts if deck and (found := deck.named(part))}
    return len(parts) > 2 or len(themes) > 1
