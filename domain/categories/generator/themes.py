"""When two categories are on one theme, as far as their names show."""

from domain.categories.wording import name_key

_UNTELLING = frozenset(
    name_key(
        "thing word way you your can be might find found has have come with of for to in on at and"
    ).split()
)


def share_theme(first: str, second: str) -> bool:
    """True for "birds" and "birds of prey", and not for "water birds" and "water sports"."""
    ours, theirs = _telling_words(first), _telling_words(second)
    return ours <= theirs or theirs <= ours


def _telling_words(category: str) -> frozenset[str]:
    words = frozenset(name_key(category).split())
    return words - _UNTELLING or words or frozenset({category})
