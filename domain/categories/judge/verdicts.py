"""What a game asks the judge, and what it is told."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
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
    sought: str | None = None  # the category that the player is trying to name


class Fit(StrEnum):
    """The judge's three answers."""

    YES = "yes"
    UNSURE = "unsure"
    NO = "no"

    @classmethod
    def of(cls, fits: bool) -> "Fit":
        return cls.YES if fits else cls.NO


class Finding(Value):
    word: str
    fits: bool
    unsure: bool = False  # then `fits` is false
    reason: str = ""  # empty only when it fits
    judge: str

    @property
    def fit(self) -> Fit:
        return Fit.UNSURE if self.unsure else Fit.of(self.fits)


def fit_of_all(parts: Iterable["Finding | Verdict"]) -> Fit:
    """One plain no settles it, whatever else is in doubt."""
    fits = {part.fit for part in parts}
    return next((fit for fit in (Fit.NO, Fit.UNSURE) if fit in fits), Fit.YES)


class Verdict(Value):
    category: str
    key: str  # the same for every name that the decks know the category by
    findings: tuple[Finding, ...]
    tightness: int | None = None
    excused: bool = False  # the judge was unsure, and the move cost nothing
    is_sought: bool = False  # it is the question's `sought`, in those words or others

    @property
    def fit(self) -> Fit:
        return fit_of_all(self.findings)

    @property
    def accepted(self) -> bool:
        return self.fit is Fit.YES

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
        deciding = [each for each in self.findings if each.fit is self.fit]
        return next((each.judge for each in deciding if each.judge != DECK), DECK)


def finding(category: str, word: str, judge: str, fit: Fit, reason: str = "") -> Finding:
    """`reason` is the judge's own for a no."""
    reason = {
        Fit.YES: "",
        Fit.UNSURE: f'The judge is not sure that "{word}" fits "{category}".',
        Fit.NO: reason or f'"{word}" does not fit "{category}".',
    }[fit]
    return Finding(
        word=word, fits=fit is Fit.YES, unsure=fit is Fit.UNSURE, reason=reason, judge=judge
    )
