"""Rings of categories in which each shares two words with the next.

The smallest is like fruits, red things, birds and yellow things. Its words can be sorted into
the first and third of those, or into the second and fourth.
"""

from collections.abc import Iterator
from itertools import chain, islice

from domain.categories.decks.dealer import Dealer

SHARED = 2

# So that a huge deck is dealt as fast as a small one.
_STARTS = 400
_STEPS_A_START = 40

Ring = list[tuple[str, list[str]]]  # each category, with the words that it shares with the next


class RingSearch:
    def __init__(self, dealer: Dealer) -> None:
        self._dealer = dealer
        self._categories = {each.name: each for each in dealer.categories()}
        self._links: dict[str, dict[str, frozenset[str]]] = {}
        self._steps_left = 0

    def find(self, size: int) -> Ring | None:
        for start in islice(self._categories, _STARTS):
            self._steps_left = _STEPS_A_START
            for names in self._closed([start], size):
                free = [self._free(*(names * 3)[size + at - 1 :][:4]) for at in range(size)]
                if min(map(len, free)) >= SHARED:
                    words = [self._dealer.random.sample(sorted(each), SHARED) for each in free]
                    if self._dealer.count_distinct(chain(*words)) == size * SHARED:
                        return list(zip(names, words, strict=True))
        return None

    def _closed(self, path: list[str], size: int) -> Iterator[list[str]]:
        self._steps_left -= 1
        following = [name for name in self._linked(path[-1]) if name not in path]
        if len(path) == size - 1:
            following = [name for name in following if name in self._linked(path[0])]
        self._dealer.random.shuffle(following)
        for name in following:
            longer = [*path, name]
            if len(longer) >= 4 and len(self._free(*longer[-4:])) < SHARED:
                continue
            if len(longer) == size:
                yield longer
            elif self._steps_left > 0:
                yield from self._closed(longer, size)

    def _free(self, before: str, one: str, other: str, after: str) -> frozenset[str]:
        """A word that the neighbors have too would make the two sorts nearly the same."""
        shared = self._linked(one)[other]
        return shared.difference(self._categories[before].words, self._categories[after].words)

    def _linked(self, name: str) -> dict[str, frozenset[str]]:
        if name not in self._links:
            self._links[name] = {
                other.name: fresh
                for other, words in self._dealer.deck.overlaps(self._categories[name]).items()
                if len(words) >= SHARED
                and other.name in self._categories
                and len(fresh := frozenset(filter(self._dealer.is_fresh, words))) >= SHARED
            }
        return self._links[name]
