"""How a token is said, so that "2" is "two", "&" is "and" and "colour" is "color"."""

import re
from functools import cache, lru_cache

from breame.spelling import get_american_spelling
from unicode_rbnf import FormatPurpose, RbnfEngine

from domain.words.languages import LANGUAGES
from domain.words.tokens import NUMBER, fold, tokens_of

_MOST_DIGITS = 12  # nobody says a longer number, and spelling one is slow
_YEARS = range(1100, 2100)
_ENGLISH_IDIOMS = {
    "1/2": "half",
    "1/3": "one third",
    "2/3": "two thirds",
    "1/4": "one quarter",
    "3/4": "three quarters",
    "911": "nine one one",
}
_UNITS = frozenset("$€£°")
# Before any other word, an English unit is singular: "a twenty dollar bill".
_AFTER_A_PLURAL = frozenset(
    {"", "a", "an", "per", "each", "or", "and", "in", "for", "off", "c", "f"}
)
_ROMAN_ONES = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN = {"x" * (number // 10) + _ROMAN_ONES[number % 10]: number for number in range(1, 40)}


def say(text: str, language: str) -> list[str]:
    """The words in which the text is usually said."""
    tokens, said = tokens_of(text, language), []
    for before, token, after in zip(["", *tokens], tokens, [*tokens[1:], ""], strict=False):
        saying = sayings(token, language)[0]
        if language == "en" and token in _UNITS and before != "1" and after in _AFTER_A_PLURAL:
            saying += "s"
        elif saying == "half" and token != saying and before.isdigit():
            saying = "and half"
        said += saying.split()
    return said


@lru_cache(maxsize=20_000)
def sayings(token: str, language: str) -> tuple[str, ...]:
    """Every way to say it, with the usual one first."""
    if number := re.fullmatch(f"({NUMBER})(.*)", token):
        ways = _number(number[1], number[2], language)
    elif token.isalpha():
        ways = [get_american_spelling(token) if language == "en" else token]
    else:
        ways = [LANGUAGES[language].signs.get(token, token)]
    return tuple(dict.fromkeys(fold(way, language) for way in ways))


def roman_sayings(token: str, language: str) -> list[str]:
    """Up to XXXIX, since L, C, D and M are more often letters: "vitamin C"."""
    if token not in _ROMAN:
        return []
    ranks = _spell(_ROMAN[token], language, FormatPurpose.ORDINAL)
    titles = [f"{LANGUAGES[language].before_rank} {rank}" for rank in ranks]
    return [fold(way, language) for way in (*_spell(_ROMAN[token], language), *ranks, *titles)]


def shortened(said: str, language: str) -> str:
    """The same for "one hundred and one" and "hundred one"."""
    return re.sub(LANGUAGES[language].unsaid, "", said)


def _number(digits: str, mark: str, language: str) -> list[str]:
    if language == "en" and digits in _ENGLISH_IDIOMS and not mark:
        return [_ENGLISH_IDIOMS[digits], *_amount(digits, language)]
    if mark == "s":  # the 80s
        return [re.sub("y$", "ie", way) + "s" for way in _amount(digits, language)]
    if mark and (rank := _ungrouped(digits, language)).isdecimal() and len(rank) <= _MOST_DIGITS:
        return _spell(int(rank), language, FormatPurpose.ORDINAL) or [digits + mark]
    if clock := re.fullmatch(r"(\d\d?):(\d\d)", digits):
        hour, minutes = (_spell(int(part), language)[0] for part in clock.groups())
        oh = "oh " if language == "en" and clock[2] < "10" else ""
        return [hour if clock[2] == "00" else f"{hour} {oh}{minutes}"]
    return _amount(digits, language)


def _amount(digits: str, language: str) -> list[str]:
    if digits.startswith("-"):
        minus = _spell(-1, language)[0].split()[0]
        return [f"{minus} {way}" for way in _amount(digits[1:], language)]
    if digits.isdecimal():
        return _whole(digits, language)
    parts = re.split(r"(\D)", _ungrouped(digits, language))
    match parts:
        case [whole] if len(whole) <= _MOST_DIGITS:
            return _spell(int(whole), language)
        case [whole, "." | ",", fraction]:
            return _decimal(_whole(whole, language)[0], fraction.rstrip("0"), language)
    return [" ".join(_whole(part, language)[0] for part in parts[::2])]  # 24/7


def _ungrouped(digits: str, language: str) -> str:
    grouping = "," if LANGUAGES[language].decimal_mark == "." else r"\."
    return re.sub(rf"{grouping}(?=\d{{3}}(?!\d))", "", digits)


def _whole(digits: str, language: str) -> list[str]:
    if len(digits) > _MOST_DIGITS:
        return [digits]
    if digits.startswith("0"):
        return [_one_by_one(digits, language)]
    number = int(digits)
    counts = _spell(number, language)
    years = _spell(number, language, FormatPurpose.YEAR) if number in _YEARS else []
    return years + counts if number % 100 else counts + years


def _decimal(whole: str, fraction: str, language: str) -> list[str]:
    """By parts, since the library's Polish decimals are wrong."""
    if not fraction:
        return [whole]
    ways = _one_by_one(fraction, language), _whole(fraction, language)[0]
    return [f"{whole} {LANGUAGES[language].signs['.']} {way}" for way in ways]


def _one_by_one(digits: str, language: str) -> str:
    if len(digits) > _MOST_DIGITS:
        return digits
    return " ".join(_spell(int(digit), language)[0] for digit in digits)


def _spell(number: int, language: str, purpose: FormatPurpose | None = None) -> list[str]:
    """In each gender and case. It is a cardinal, unless the purpose says otherwise."""
    try:
        result = _engine(language).format_number(number, purpose)
    except ValueError:  # the library has no Polish or Slovak ordinals
        return []
    ways = result.text, *result.text_by_ruleset.values()
    return [" ".join(re.findall(r"\w+", way)) for way in dict.fromkeys(ways)]


@cache
def _engine(language: str) -> RbnfEngine:
    return RbnfEngine.for_language(language)
