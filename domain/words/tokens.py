"""Cutting text into its words, numbers and signs. Every game's reading begins here."""

import re
import unicodedata
from itertools import chain

from domain.words.languages import LANGUAGES

# Many scripts write their vowels as marks, which `re` does not count as letters.
_MARKS = "".join(
    mark
    for mark in map(chr, chain(range(0x0591, 0x1AB0), range(0x3099, 0x309B)))
    if unicodedata.category(mark) in {"Mn", "Mc"}
)
LETTER = rf"(?:[^\W\d_]|[{_MARKS}])"
NUMBER = r"(?:(?<!\S)-)?\d+(?:[.,:/]\d+)*"

_SIGN = "[&+%$€£°#♯]"
_WORD = re.compile(rf"(?:{NUMBER}|{LETTER}|{_SIGN}|')+")
_INITIALS = re.compile(rf"(?<!{LETTER})(?<!'){LETTER}(?:[./]{LETTER})+(?!{LETTER})")
_PRICE = re.compile(rf"([$€£]) ?({NUMBER}(?:k\b| (?:thousand|[mb]illion)\b)?)")


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def fold(text: str, language: str) -> str:
    """Lower case, with accents only where they tell words apart."""
    plain = unicodedata.normalize("NFKC", text).lower().replace("œ", "oe")
    return plain if LANGUAGES[language].has_telling_accents else unaccented(plain)


def unaccented(text: str) -> str:
    return re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))


def standardize(text: str, language: str) -> str:
    """Folded, and with one way to write "T.V.", "½" and ".5"."""
    plain = fold(re.sub(r"(?<=\d)(?=[¼½¾⅓⅔])", " ", text), language).replace("\u2044", "/")
    plain = unicodedata.normalize("NFC", plain)  # folding took Korean syllables apart
    plain = re.sub(r"(?<![\w.])\.(?=\d)", "0.", plain)
    plain = re.sub(r"(?<=\d)'(?=\d)", " ", plain)  # feet and inches
    return _INITIALS.sub(lambda initials: initials[0][::2], plain)


def words_of(text: str, language: str) -> list[str]:
    """The words as typed, each with its digits, signs and inner apostrophes: "m&m's", "$1.50"."""
    return [
        word for each in _WORD.findall(standardize(text, language)) if (word := each.strip("'"))
    ]


def tokens_of(text: str, language: str) -> list[str]:
    """Letters, numbers and signs apart, in the order in which they are said."""
    plain = _PRICE.sub(r" \2\1", standardize(text, language))
    # Elsewhere an apostrophe parts two words, as in "l'eau".
    plain = re.sub("'" if language == "en" else r"'(?=s\b)", "", plain)
    plain = re.sub(r"#(?! ?\d)", "", re.sub(rf"(?<={LETTER})#", "♯", plain))
    if LANGUAGES[language].decimal_mark == ",":
        plain = re.sub(r"(?<=\d) (?=\d{3}\b)", "", plain)  # 10 000
    marks = LANGUAGES[language].ordinal_mark + ("|(?<=0)s" if language == "en" else "")
    return re.findall(rf"{NUMBER}(?:(?:{marks})(?!{LETTER}))?|{LETTER}+|{_SIGN}", plain)


def without_article(text: str, language: str) -> str:
    """Standardized. The first letter of "A-list" or "A & E" is no article."""
    plain, articles = standardize(text, language), "|".join(LANGUAGES[language].articles.split())
    article = rf"^\W*(?:{articles})(?: (?![&+])|'(?!s\b))(?=.*\w)"
    return re.sub(article, "", plain) if articles else plain
