"""Moderation by word lists, and which of them hold for which kind of text."""

import re
from functools import cache, lru_cache
from pathlib import Path

from adapters.errors import OperatorError
from adapters.moderation import lists
from adapters.moderation.full_names import is_namesake
from adapters.moderation.matcher import Matcher
from adapters.moderation.patterns import Pattern
from adapters.moderation.readings import read, words_in
from adapters.moderation.segmenting import attested_words, familiar_words

# A kind of text is a language's code, or one of these.
ENGLISH = "en"
NAME = "name"
HINT = "hint"
_NAMESAKE = "namesake"

_MASKED_WORD = re.compile(r"\b[a-z]+(?:[*#]+[a-z]*)+")
_SYMBOLS = frozenset("卐卍࿕࿖ᛋϟ🖕")


class LocalModerator:
    def __init__(
        self,
        block_list: Path | None = None,
        allow_list: Path | None = None,
        *,
        preload: bool = True,
    ) -> None:
        self.blocked = lists.read_operator_list(block_list, "block_list")
        self.allowed = lists.read_operator_list(allow_list, "allow_list")
        if both := self.blocked.keys() & self.allowed.keys():
            raise OperatorError(
                f'"{" ".join(min(both))}" is in both THINKLINK_BLOCK_LIST and '
                "THINKLINK_ALLOW_LIST. Remove it from one."
            )
        self._operators = Matcher(self.blocked.values(), self.allowed.values())
        self._allowances = frozenset(self.allowed.values())
        if preload:  # so that the first guess does not wait for them
            _matcher(ENGLISH, self._allowances)
            attested_words()
            familiar_words()

    def is_abusive(self, text: str, kind: str = ENGLISH) -> bool:
        if self.is_allowed(text):
            return False
        if kind == NAME and is_namesake(text):
            kind = _NAMESAKE
        readings = read(text)
        return (
            not _SYMBOLS.isdisjoint(text)
            or _masks_a_word(text)
            or self._operators.finds(readings)
            or _matcher(kind, self._allowances).finds(readings)
        )

    def is_allowed(self, text: str) -> bool:
        """Whether the whole text is on the operator's allow list."""
        return bool(self.allowed) and words_in(text) in self.allowed

    def may_suggest(self, text: str) -> bool:
        return not self.is_abusive(text, HINT)


def is_false_friend(text: str, language: str) -> bool:
    """Whether it is an everyday word of the language that looks like English abuse."""
    return text.lower() in lists.entries("languages", f"{language}_harmless")


@lru_cache(maxsize=32)
def _matcher(kind: str, allowed: frozenset[Pattern]) -> Matcher:
    refused = [*lists.english_abuse(), *lists.refused("languages", "scripts_refused")]
    harmless = [*lists.harmless("english"), *allowed]
    is_english = kind in {ENGLISH, NAME, _NAMESAKE, HINT}
    if is_english:
        refused += lists.foreign_abuse()
    else:
        refused += lists.refused("languages", f"{kind}_refused")
        refused += lists.refused("languages", f"{kind}_only")
        harmless += lists.harmless("languages", f"{kind}_harmless")
    is_name = kind in {NAME, _NAMESAKE}
    if kind == _NAMESAKE:
        harmless.append(Pattern((lists.word_classes()["namesake"],)))
    if is_name:
        refused += lists.refused("names") + lists.refused("names", "reserved")
        harmless += lists.harmless("names")
    elif kind == HINT:
        refused += lists.refused("names") + lists.refused("hints")
    else:
        harmless += lists.harmless("english", "harmless_in_play")
    small_words = lists.word_classes()["small"]
    return Matcher(refused, harmless, small_words, is_english=is_english, joins_words=is_name)


def _masks_a_word(text: str) -> bool:
    """True for f**k and sh#tty."""
    return any(
        all(typed in {letter, "*", "#"} for typed, letter in zip(masked, word, strict=False))
        for masked in _MASKED_WORD.findall(text.lower())
        for word in _maskable_words().get(masked[0], ())
        if len(word) <= len(masked) and not masked[: len(word)].isalpha()
    )


@cache
def _maskable_words() -> dict[str, list[str]]:
    """By first letter."""
    words = lists.entries("english", "disguised")
    return {first[0]: [word for word in words if word[0] == first[0]] for first in words}
