"""When two texts are forms of one word. Spelling that is merely close never counts."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import product
from typing import TypeVar

from simplemma.strategies import DictionaryLookupStrategy, StreamDictionaryFactory

from domain.words.languages import LANGUAGES
from domain.words.phrases import straighten

Owner = TypeVar("Owner")

# All nine languages take 100 MB in this form, and 1 GB in the default one.
_DICTIONARY = DictionaryLookupStrategy(StreamDictionaryFactory(cache_max_size=len(LANGUAGES)))

_WORDS_INFLECTED = 4  # combinations multiply, so in a longer phrase only the last few vary

# Where simplemma gives one lemma of two, or none.
_ENGLISH_PLURALS = {
    **{f"{stem}ves": f"{stem}f" for stem in ("lea", "shel", "hal", "cal", "loa", "thie", "wol")},
    "lives": "life",
    "people": "person",
}
_NOT_SHARP_S = {"masse", "massen", "busse", "bussen", "floss", "flosse", "schoss", "russe"}
_NOT_GERUNDS = {"evening", "morning", "herring", "earring", "stocking", "sterling", "inning"}


def split_words(text: str, language: str) -> list[str]:
    """Lower case, with no punctuation, and with accents only where they tell words apart."""
    plain = unicodedata.normalize("NFKC", straighten(text)).lower().replace("œ", "oe")
    if not LANGUAGES[language].has_telling_accents:
        plain = _unaccented(plain)
    return re.findall(r"[^\W_]+", re.sub(r"'s\b", "s", plain))


def spelling_of(text: str, language: str) -> str:
    return "".join(_without_article(split_words(text, language), language))


@lru_cache(maxsize=20_000)
def forms_of(text: str, language: str) -> frozenset[str]:
    """Two texts match when these overlap. The first use of a language loads its lemmas."""
    typed = split_words(text, language)
    words = _without_article(typed, language)
    fixed, inflected = "".join(words[:-_WORDS_INFLECTED]), words[-_WORDS_INFLECTED:]
    choices = (lemmas_of(word, language) for word in inflected)
    return frozenset({"".join(typed), *(fixed + "".join(choice) for choice in product(*choices))})


def lemmas_of(word: str, language: str) -> set[str]:
    """With the word itself."""
    spellings = {word}
    if language == "de":
        if word not in _NOT_SHARP_S:  # capitals have no ß
            spellings.add(word.replace("ss", "ß"))
        spellings |= {each.capitalize() for each in spellings}  # as nouns are written
        # Reis and Reise are both commands of reisen, but a player means the noun.
        noun = word.capitalize()
        if _DICTIONARY.exact_lemma(noun, language) == noun and _lemma(word, language).endswith("n"):
            spellings.remove(word)
    found = {_lemma(each, language) for each in spellings} | spellings
    for ending, replacement in LANGUAGES[language].endings:
        base = re.sub(f"{ending}$", replacement, word)
        if len(base) > 2 and _is_known(base, language):
            found.add(base)
    if language == "en":
        found |= _english_extras(word)
    return {each.lower() for each in found}


def match_forms(forms: Mapping[Owner, frozenset[str]]) -> list[list[Owner]]:
    """Groups that share one form, largest first. "Leaves" does not chain "leaf" to "leave"."""
    left, groups = dict(forms), []
    while counts := Counter(form for each in left.values() for form in sorted(each)):
        [(form, owners)] = counts.most_common(1)
        if owners < 2:
            break
        groups.append([owner for owner, each in left.items() if form in each])
        left = {owner: each for owner, each in left.items() if form not in each}
    return groups


def _without_article(words: list[str], language: str) -> list[str]:
    has_article = len(words) > 1 and words[0] in LANGUAGES[language].articles.split()
    return words[1:] if has_article else words


def _english_extras(word: str) -> set[str]:
    if word in _ENGLISH_PLURALS:
        return {_ENGLISH_PLURALS[word]}
    stem = word.removesuffix("ing")
    if stem == word or len(stem) < 3 or word in _NOT_GERUNDS or _lemma(word, "en") != word:
        return set()
    # A gerund that is also a noun, such as "fishing". Its other forms say what the verb is.
    verbs = (
        _lemma(stem + ending, "en") for ending in ("ed", "s") if _is_known(stem + ending, "en")
    )
    return {verb for verb in verbs if verb in {stem, stem + "e", stem[:-1]}}


def _lemma(word: str, language: str) -> str:
    """Only what the dictionary holds: simplemma's rules for other words guess, and merge some."""
    lemma = _DICTIONARY.get_lemma(word, language) or word
    # Portuguese files avó under avô. Elsewhere an accent alone can be an inflection: Mütter.
    return word if language == "pt" and _unaccented(lemma) == _unaccented(word) else lemma


def _is_known(word: str, language: str) -> bool:
    return _DICTIONARY.get_lemma(word, language) is not None


def _unaccented(text: str) -> str:
    return re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
