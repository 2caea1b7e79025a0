"""Draws boards from a deck. Each has a solution that the deck itself will accept."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from random import Random

from domain.categories.decks.deck import FULL_CATEGORY, Category, Deck, Pair
from domain.categories.wording import name_key, nouns
from domain.common.values import Value

_JITTER_DAYS = 20  # so that categories which were dealt together do not come back together
_WALK_TRIES = 600
_SHORTEST_WALK = 12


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
        self._closed: set[str] = set()

    def category(self, suits: Callable[[Category], object] = bool) -> Category:
        chosen = next(filter(suits, self.categories()))
        self.dealt.append(name_key(chosen.name))
        return chosen

    def group(self, category: Category, size: int) -> Group:
        """No word is dealt twice by one dealer, so it may come up short."""
        words = tuple(islice(self._fresh_words(category), size))
        return Group(category=category.name, words=words)

    def groups(self, count: int, size: int) -> tuple[Group, ...]:
        dealt: list[Group] = []
        themes: list[str] = []
        for category in self.categories():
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

    def walk(self, length: int) -> list[tuple[str, str]]:
        """Words, each with a category that it shares with the next: a new one wherever it can."""
        steps = self._turning_walk(length)
        self._taken.update(*(nouns(word) for word, _ in steps))
        while len(steps) < length:  # the deck's categories share too few words
            category = self.category(lambda each: any(map(self.is_fresh, each.words)))
            steps += ((word, category) for word in self.group(category, length - len(steps)).words)
        return [(word, category.name) for word, category in steps]

    def shuffled(self, *groups: Group) -> tuple[str, ...]:
        words = [word for group in groups for word in group.words]
        return tuple(self.random.sample(words, len(words)))

    def categories(self) -> list[Category]:
        """In the order of dealing: those not seen lately, then the longest rested."""

        def staleness(category: Category) -> float:
            days = self._rested.get(name_key(category.name))
            return self.random.random() if days is None else 1000 - days + self._jitter()

        return sorted(filter(self.may_deal, self.deck.categories), key=staleness)

    def may_deal(self, category: Category) -> bool:
        return len(category.words) >= FULL_CATEGORY and category.name not in self._closed

    def take(self, *groups: Group) -> None:
        """Notes groups that were put together elsewhere."""
        self.dealt += (name_key(group.category) for group in groups)
        self.withhold(*groups)

    def withhold(self, *groups: Group) -> None:
        """Neither their categories nor their words will be dealt."""
        for group in groups:
            self._closed.add(group.category)
            self._taken.update(*map(nouns, group.words))

    def is_fresh(self, word: str) -> bool:
        return self._taken.isdisjoint(nouns(word))

    @staticmethod
    def count_distinct(words: Iterable[str]) -> int:
        """A word and its plural are one."""
        seen, count = set[str](), 0
        for forms in map(nouns, words):
            count += seen.isdisjoint(forms)
            seen |= forms
        return count

    def _jitter(self) -> float:
        return self.random.uniform(0, _JITTER_DAYS)

    def _fresh_words(self, category: Category) -> Iterator[str]:
        for word in self.random.sample(category.words, len(category.words)):
            if self.is_fresh(word):
                self._taken |= nouns(word)
                yield word

    def _turning_walk(self, length: int) -> list[tuple[str, Category]]:
        """The longest that a short search finds, backing out of dead ends."""

        def turns(category: Category) -> list[tuple[str, Category]]:
            used, said = {each for _, each in path}, {f for word, _ in path for f in nouns(word)}
            found = [
                (word, other)
                for other, words in self.deck.overlaps(category).items()
                if other not in used
                and self.is_fresh(word := self.random.choice(words))
                and said.isdisjoint(nouns(word))
            ]
            return self.random.sample(found, len(found))

        path: list[tuple[str, Category]] = []
        longest = path[:]
        untried = [
            [
                (word, each)
                for each in reversed(self.categories())
                if self.is_fresh(word := self.random.choice(each.words))
            ]
        ]
        for _ in range(_WALK_TRIES):
            if len(longest) == length or not (path or untried[-1]):
                break
            if untried[-1]:
                path.append(untried[-1].pop())
                untried.append(turns(path[-1][1]))
                longest = path[:] if len(path) > len(longest) else longest
            else:
                del path[-1], untried[-1]
        return longest if len(longest) >= _SHORTEST_WALK else []
