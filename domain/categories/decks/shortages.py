"""Whether a deck is enough for a game, found by dealing from it."""

from collections.abc import Callable
from random import Random

from domain.categories.decks.dealer import Dealer, Group
from domain.categories.decks.deck import FULL_CATEGORY, Category, Deck, Pair

_TRIALS = 5
_SPARE_GROUPS = 2  # since a later deal may be less lucky than the trials


def shortage(deck: Deck, deal: Callable[[Dealer], object]) -> str | None:
    """What the game needs and the deck lacks."""
    try:
        for seed in range(_TRIALS):
            deal(_StrictDealer(deck, Random(seed)))  # noqa: S311 (no secret)
    except _ShortError as error:
        return str(error)
    return None


class _ShortError(Exception):
    pass


class _StrictDealer(Dealer):
    def category(self, suits: Callable[[Category], object] = bool) -> Category:
        try:
            return super().category(suits)
        except StopIteration:
            kind = "" if suits is bool else ", with a near miss that is in another category"
            raise _ShortError(f"a category of {FULL_CATEGORY} words{kind}") from None

    def groups(self, count: int, size: int) -> tuple[Group, ...]:
        wanted = count + _SPARE_GROUPS
        if len(groups := super().groups(wanted, size)) < wanted:
            raise _ShortError(f"{wanted} categories of {FULL_CATEGORY} words, in varied themes")
        return groups[:count]

    def pairs(self, count: int) -> tuple[Pair, ...]:
        if len(self.deck.pairs) < count:
            raise _ShortError(f"{count} pairs")
        return super().pairs(count)

    def walk(self, length: int) -> list[tuple[str, str]]:
        wanted = length + FULL_CATEGORY
        try:
            return super().walk(wanted)[:length]
        except _ShortError:
            raise _ShortError(f"{wanted} different words") from None
