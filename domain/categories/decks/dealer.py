"""Draws boards from a deck. Each has a solution that the deck itself will accept."""

from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from random import Random

from domain.categories.decks.deck import FULL_CATEGORY, Category, Deck, Pair
from domain.categories.wording import name_key, nouns
from domain.common.values import Value

_JITTER_DAYS = 20  # so that categories which were dealt together do not come back together


class Group(Value):
    category: str
    words: tuple[str, ...]


class Dealer:
    def __init__(self, deck: Deck, random: Random, rested: Mapping[str, int] | None = None) -> None:
        """`rested` gives the days since each recent category was dealt, by its key."""
        self.deck = deck.dealt
        self.random = random
        self.dealt: list[str] = []  # the keys of the categories, in order
        self._rested = rested or {}
        self._taken: set[str] = set()

    def category(self, suits: Callable[[Category], object] = bool) -> Category:
        chosen = next(filter(suits, self._categories()))
        self.dealt.append(name_key(chosen.name))
        return chosen

    def group(self, category: Category, size: int) -> Group:
        """No word is dealt twice by one dealer, so it may come up short."""
        words = tuple(islice(self._fresh_words(category), size))
        return Group(category=category.name, words=words)

    def groups(self, count: int, size: int) -> tuple[Group, ...]:
        dealt: list[Group] = []
        themes: list[str] = []
        for category in self._categories():
            if len(dealt) == count:
                break
            if category.theme and category.theme in themes[-3:]:
                continue
            if len((group := self.group(category, size)).words) == size:
                dealt.append(group)
                themes.append(category.theme)
                self.dealt.append(name_key(category.name))
        return tuple(dealt)

    def pairs(self, count: int) -> tuple[Pair, ...]:
        return tuple(self.random.sample(self.deck.pairs, min(count, len(self.deck.pairs))))

    def walk(self, length: int) -> list[str]:
        """Words of which each shares a category with the next, changing it wherever it can."""
        category, run = self.category(), 0
        words: list[str] = []
        while len(words) < length:
            left = [word for word in category.words if self._is_fresh(word)]
            if not left:
                category = self.category(lambda each: any(map(self._is_fresh, each.words)))
                continue
            self.random.shuffle(left)
            turning = ((word, turns) for word in left if (turns := self._turns(word, category)))
            if run and (found := next(turning, None)):
                word, category, run = found[0], self.random.choice(found[1]), 0
            else:
                word, run = left[0], run + 1
            self._taken |= nouns(word)
            words.append(word)
        return words

    def shuffled(self, *groups: Group) -> tuple[str, ...]:
        words = [word for group in groups for word in group.words]
        return tuple(self.random.sample(words, len(words)))

    def _categories(self) -> list[Category]:
        """In the order of dealing: those not seen lately, then the longest rested."""

        def staleness(category: Category) -> float:
            days = self._rested.get(name_key(category.name))
            return self.random.random() if days is None else 1000 - days + self._jitter()

        full = (each for each in self.deck.categories if len(each.words) >= FULL_CATEGORY)
        return sorted(full, key=staleness)

    def _jitter(self) -> float:
        return self.random.uniform(0, _JITTER_DAYS)

    def _fresh_words(self, category: Category) -> Iterator[str]:
        for word in self.random.sample(category.words, len(category.words)):
            if self._is_fresh(word):
                self._taken |= nouns(word)
                yield word

    def _is_fresh(self, word: str) -> bool:
        return self._taken.isdisjoint(nouns(word))

    def _turns(self, word: str, current: Category) -> list[Category]:
        return [
            each
            for each in self.deck.categories_of(word)
            if each is not current and sum(map(self._is_fresh, each.words)) > FULL_CATEGORY // 2
        ]
