"""Categories with their members, and pairs of categories that share one."""

from collections.abc import Iterable, Mapping

from domain.categories.wording import name_key, nouns, phrase_key, spoken
from domain.common.values import Value

FULL_CATEGORY = 12  # members that it takes to be dealt


class Category(Value):
    name: str
    theme: str = ""
    aliases: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    near_misses: tuple[str, ...] = ()  # known not to fit

    def __hash__(self) -> int:
        return hash(self.name)  # hashing every word would slow the dealer

    def joined_with(self, later: "Category") -> "Category":
        """Where the two disagree about a word, the later one is right."""
        return self.but(
            theme=self.theme or later.theme,
            aliases=tuple(dict.fromkeys(self.aliases + later.aliases)),
            words=_distinct(self.words + later.words, but=later.near_misses),
            near_misses=_distinct(self.near_misses + later.near_misses, but=later.words),
        )


class Pair(Value):
    first: str
    second: str
    answers: tuple[str, ...]

    @property
    def key(self) -> str:
        return " + ".join(sorted([name_key(self.first), name_key(self.second)]))


class Deck:
    def __init__(
        self,
        categories: Iterable[Category],
        pairs: Iterable[Pair] = (),
        dealt: "Deck | None" = None,
    ) -> None:
        """`dealt` is the part that boards come from, if not the whole. All of it judges."""
        self._dealt = dealt
        merged = by_name(categories)
        self.categories = tuple(merged.values())
        self.pairs = tuple({pair.key: pair for pair in pairs}.values())
        self.words = _distinct(word for each in self.categories for word in each.words)
        aliased = {name_key(alias): each for each in self.categories for alias in each.aliases}
        self._named = aliased | merged
        self._memberships: dict[str, tuple[Category, ...]] = {}
        for each in self.categories:
            for word in map(spoken, each.words):
                self._memberships[word] = (*self._memberships.get(word, ()), each)
        self._overlaps: dict[Category, dict[Category, list[str]]] = {}
        self._bridged = {
            (name_key(side), spoken(answer))
            for pair in self.pairs
            for side in (pair.first, pair.second)
            for answer in pair.answers
        }
        self._spellings = self._memberships.keys() | {answer for _, answer in self._bridged}
        answers = (answer for pair in self.pairs for answer in pair.answers)
        self._phrases = {phrase_key(word) for word in (*self.words, *answers) if not word.isalpha()}

    @property
    def dealt(self) -> "Deck":
        return self._dealt or self

    def named(self, text: str) -> Category | None:
        return self._named.get(name_key(text))

    def knows(self, word: str) -> bool:
        return not self._spellings.isdisjoint(nouns(word))

    def knows_phrase(self, words: str) -> bool:
        """Only with its spaces in the same places."""
        return phrase_key(words) in self._phrases

    def categories_of(self, word: str) -> tuple[Category, ...]:
        return tuple(
            each for form in sorted(nouns(word)) for each in self._memberships.get(form, ())
        )

    def overlaps(self, category: Category) -> Mapping[Category, list[str]]:
        """The words that it shares with each other category, letter for letter."""
        if category not in self._overlaps:
            shared: dict[Category, list[str]] = {}
            for word in category.words:
                for other in self._memberships.get(spoken(word), ()):
                    if other is not category and word in other.words:
                        shared.setdefault(other, []).append(word)
            self._overlaps[category] = shared
        return self._overlaps[category]

    def answer(self, category: str, word: str) -> bool | None:
        """Whether the word fits, or None where the deck does not say."""
        key, found, spellings = name_key(category), self.named(category), nouns(word)
        if found and any(each is found for each in self.categories_of(word)):
            return True
        if any((key, form) in self._bridged for form in spellings):
            return True
        # An alias may be wider than its category, so only the name itself rules a word out.
        if found and name_key(found.name) == key and spellings & {*map(spoken, found.near_misses)}:
            return False
        return None


def by_name(categories: Iterable[Category]) -> dict[str, Category]:
    """Those of one name are joined, in order."""
    merged: dict[str, Category] = {}
    for each in categories:
        key = name_key(each.name)
        merged[key] = merged[key].joined_with(each) if key in merged else each
    return merged


def _distinct(words: Iterable[str], but: Iterable[str] = ()) -> tuple[str, ...]:
    left_out, first = set(map(spoken, but)), dict[str, str]()
    for word in words:
        first.setdefault(spoken(word), word)
    return tuple(word for key, word in first.items() if key not in left_out)
