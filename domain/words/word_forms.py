"""When two texts are forms of one word. Spelling that is merely close never counts."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import TypeVar

import wordfreq
from simplemma.strategies import DictionaryLookupStrategy, StreamDictionaryFactory

from domain.words.accents import bare_spellings, restored, unlisted
from domain.words.languages import LANGUAGES
from domain.words.phrases import straighten
from domain.words.speech import roman_sayings, say, sayings, shortened
from domain.words.tokens import fold, tokens_of, unaccented, without_article

Owner = TypeVar("Owner")

# All nine languages take 100 MB in this form, and 1 GB in the default one.
_DICTIONARY = DictionaryLookupStrategy(StreamDictionaryFactory(cache_max_size=len(LANGUAGES)))

_MOST_FORMS = 100  # combinations multiply, so in a long phrase only the last few words vary

# Where simplemma gives one lemma of two, or none.
_ENGLISH_PLURALS = {
    **{f"{stem}ves": f"{stem}f" for stem in ("lea", "shel", "hal", "cal", "loa", "thie", "wol")},
    "lives": "life",
    "people": "person",
}
_NOT_SHARP_S = {"masse", "massen", "busse", "bussen", "floss", "flosse", "schoss", "russe"}
_NOT_GERUNDS = {"evening", "morning", "herring", "earring", "stocking", "sterling", "inning"}


def split_words(text: str, language: str) -> list[str]:
    """Runs of letters and digits, with no reading of either. Stored keys depend on this."""
    return re.findall(r"[^\W_]+", re.sub(r"'s\b", "s", fold(straighten(text), language)))


def spelling_of(text: str, language: str) -> str:
    return "".join(say(without_article(straighten(text), language), language))


@lru_cache(maxsize=20_000)
def forms_of(text: str, language: str) -> frozenset[str]:
    """Two texts match when these overlap. The first use of a language loads its lemmas."""
    typed = straighten(text)
    tokens, forms = tokens_of(without_article(typed, language), language), [""]
    for place, token in reversed(list(enumerate(tokens))):
        choices = _readings(token, language, may_be_rank=place > 0)
        varied = choices if len(choices) * len(forms) <= _MOST_FORMS else choices[:1]
        forms = [f"{choice} {rest}" for choice in varied for rest in forms]
    forms.append(" ".join(say(typed, language)))
    return frozenset(
        each.replace(" ", "") for form in forms for each in (form, shortened(form, language))
    )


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
        elif _is_verb_before_noun(word):
            spellings.remove(noun)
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


def _readings(token: str, language: str, *, may_be_rank: bool) -> list[str]:
    """With the plainest first."""
    said = sayings(token, language)
    found = set(said)
    if token.isalpha():  # or the Italian 6 would be "sei", and so a form of "essere"
        words = {*said, token, *_accented(token, language)}
        found |= {
            sayings(each, language)[0] for word in words for each in lemmas_of(word, language)
        }
    if LANGUAGES[language].has_telling_accents:
        # A word too rare to be restored meets its bare spelling halfway.
        spellings = {bare for each in found for bare in bare_spellings(each, language)} - found
        found |= {each for each in unlisted(spellings, language) if not _is_known(each, language)}
    ranks = roman_sayings(token, language) if may_be_rank else []
    return list(dict.fromkeys([said[0], *sorted(found), *ranks]))


def _accented(word: str, language: str) -> list[str]:
    if not LANGUAGES[language].has_telling_accents:
        return []
    return restored(word, language, _DICTIONARY.get_lemma(word, language))


def _is_verb_before_noun(word: str) -> bool:
    """True for "weinen", which is a form of "Wein" only in the dative, after the plural "Weine"."""
    noun, plural = (_DICTIONARY.exact_lemma(each.capitalize(), "de") for each in (word, word[:-1]))
    if noun != plural or noun in {None, word[:-1].capitalize()} or not word.endswith("n"):
        return False
    # The dictionary also has the old "dem Bette", though the plural in use is "Betten".
    short, long = (wordfreq.word_frequency(each, "de", "small") for each in (word[:-1], word))
    return 4 * short > long and _DICTIONARY.exact_lemma(word, "de") == word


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
    return word if language == "pt" and unaccented(lemma) == unaccented(word) else lemma


def _is_known(word: str, language: str) -> bool:
    return _DICTIONARY.get_lemma(word, language) is not None
