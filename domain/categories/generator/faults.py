"""What can be wrong with a board."""

from enum import StrEnum

from domain.common.values import Value


class Flaw(StrEnum):
    # Found by rule.
    SHAPE = "shape"
    DUPLICATE_WORDS = "duplicate_words"
    REPEATED_THEME = "repeated_theme"
    RECENT_THEME = "recent_theme"
    WORDPLAY = "wordplay"
    UNPLAYABLE_CATEGORY = "unplayable_category"
    UNPLAYABLE_WORD = "unplayable_word"
    NEAR_MISS = "near_miss"
    # Found by the critic.
    MISFIT = "misfit"
    TOO_BROAD = "too_broad"
    SHARED_THEME = "shared_theme"


CRITICS_FLAWS = (Flaw.MISFIT, Flaw.TOO_BROAD, Flaw.SHARED_THEME)


class Fault(Value):
    kind: Flaw
    about: tuple[str, ...]  # the words or categories at fault, sorted
    reason: str


def fault(kind: Flaw, reason: str, *about: str) -> Fault:
    return Fault(kind=kind, about=tuple(sorted(about)), reason=reason)
