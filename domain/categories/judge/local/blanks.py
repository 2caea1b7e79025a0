"""Categories such as "___ ball" and "words that follow fire", which a word list answers best."""

import re
from dataclasses import dataclass

import simplemma
import wordfreq

from domain.categories.compounds import is_compound
from domain.categories.wording import spelling

_BLANK = r"(?:_+|\.{2,}|\?+|\bblank\b)"
# Without such a lead, "follow closely" and "after school" mean what they say.
_LEAD = r"(?:words? (?:that |which )?(?:can |are )?|(?:they |things that )?can |(?=comes? |goes ))"
_COME = r"(?:(?:comes?|go|goes|you can put) )?"
_ANCHOR = r"([a-z]{2,})"
_WORD_FIRST = re.compile(
    rf"{_BLANK}[ -]?{_ANCHOR}"
    rf"|{_LEAD}(?:{_COME}(?:before|in front of)|preced(?:es?|ing)|(?:be )?followed by) {_ANCHOR}"
)
_WORD_LAST = re.compile(
    rf"{_ANCHOR}[ -]?{_BLANK}"
    rf"|{_LEAD}(?:{_COME}after|follow(?:s|ing)?|(?:be )?preceded by) {_ANCHOR}"
)
_LEAST_ZIPF = 2.0  # below it, two words run together are mostly typing slips


@dataclass(frozen=True)
class Blank:
    before: str
    after: str

    def filled(self, word: str) -> str:
        return f"{self.before} {word} {self.after}".strip()

    def is_compound(self, word: str) -> bool:
        joined = spelling(self.filled(word))
        return (
            is_compound(self.filled(word))
            or simplemma.is_known(joined, lang="en")
            or wordfreq.zipf_frequency(joined, "en") >= _LEAST_ZIPF
        )


def blank_in(category: str) -> Blank | None:
    unquoted = re.sub(r"[\"']|the word ", "", category)
    if match := _WORD_FIRST.fullmatch(unquoted):
        return Blank("", match[1] or match[2])
    if match := _WORD_LAST.fullmatch(unquoted):
        return Blank(match[1] or match[2], "")
    return None
