"""What a game asks the judge, and what it is told."""

from dataclasses import dataclass
from typing import Literal

from domain.common.values import Value

DECK = "deck"  # in place of a model's name
LOOSEST, TIGHTEST = 1, 5


@dataclass(frozen=True)
class Question:
    category: str
    words: tuple[str, ...]
    # Which half a player wrote, and so must be checked. The other half was dealt.
    typed: Literal["category", "word", None]
    rated: bool = False  # whether tightness is wanted
    may_be_broad: bool = False


class Finding(Value):
    word: str
    fits: bool
    reason: str = ""  # never empty when it does not fit
    judge: str


class Verdict(Value):
    category: str
    key: str  # the same for every name that the decks know the category by
    findings: tuple[Finding, ...]
    tightness: int | None = None

    @property
    def accepted(self) -> bool:
        return all(finding.fits for finding in self.findings)

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(finding.word for finding in self.findings)

    @property
    def reason(self) -> str | None:
        return (
            " ".join(dict.fromkeys(each.reason for each in self.findings if not each.fits)) or None
        )

    @property
    def judge(self) -> str:
        return next((each.judge for each in self.findings if each.judge != DECK), DECK)


def finding(category: str, word: str, judge: str, *, fits: bool, reason: str = "") -> Finding:
    reason = "" if fits else reason or f'"{word}" does not fit "{category}".'
    return Finding(word=word, fits=fits, reason=reason, judge=judge)
