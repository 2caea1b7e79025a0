"""The rows of one category or pair, merged, with the line that each text came from."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from domain.categories.decks.deck import Category, Pair
from domain.categories.decks.files import Cards
from domain.categories.wording import name_key, spoken
from domain.common.import_notes import ImportNotes, Place


class DistinctTexts:
    """Texts, each once however it is spelled."""

    def __init__(self, key: Callable[[str], str] = spoken) -> None:
        self._key = key
        self._entries: dict[str, tuple[Place, str]] = {}

    def __iter__(self) -> Iterator[str]:
        return (text for _, text in self._entries.values())

    def __len__(self) -> int:
        return len(self._entries)

    def add(self, place: Place, texts: Iterable[str]) -> None:
        for text in texts:
            self._entries.setdefault(self._key(text), (place, text))

    def placed(self) -> list[tuple[Place, str]]:
        return list(self._entries.values())

    def refuse(self, notes: ImportNotes, objection: Callable[[str], str | None]) -> None:
        """Takes out each text that there is an objection to."""
        for place, text in self.placed():
            if reason := objection(text):
                notes.refuse(place, text, reason)
                del self._entries[self._key(text)]


@dataclass
class CategoryDraft:
    place: Place  # of its first row
    name: str
    theme: str = ""
    aliases: DistinctTexts = field(default_factory=lambda: DistinctTexts(name_key))
    words: DistinctTexts = field(default_factory=DistinctTexts)
    near_misses: DistinctTexts = field(default_factory=DistinctTexts)

    @property
    def headings(self) -> tuple[str, ...]:
        return (self.name, self.theme) if self.theme else (self.name,)

    @property
    def listings(self) -> tuple[DistinctTexts, ...]:
        return self.aliases, self.words, self.near_misses

    def card(self) -> Category:
        return Category(
            name=self.name,
            theme=self.theme,
            aliases=tuple(self.aliases),
            words=tuple(self.words),
            near_misses=tuple(self.near_misses),
        )


@dataclass
class PairDraft:
    place: Place
    first: str
    second: str
    answers: DistinctTexts = field(default_factory=DistinctTexts)

    @property
    def name(self) -> str:
        return f"{self.first} + {self.second}"

    @property
    def headings(self) -> tuple[str, ...]:
        return self.first, self.second

    @property
    def listings(self) -> tuple[DistinctTexts, ...]:
        return (self.answers,)

    def card(self) -> Pair:
        return Pair(first=self.first, second=self.second, answers=tuple(self.answers))


Draft = CategoryDraft | PairDraft


@dataclass
class Drafts:
    """By the key that each will be stored under."""

    categories: dict[str, CategoryDraft] = field(default_factory=dict)
    pairs: dict[str, PairDraft] = field(default_factory=dict)

    def __iter__(self) -> Iterator[Draft]:
        yield from self.categories.values()
        yield from self.pairs.values()

    def refuse(self, notes: ImportNotes, objection: Callable[[Draft], str | None]) -> None:
        """Takes out each whole category or pair that there is an objection to."""
        for drafts in self.categories, self.pairs:
            for key in list(drafts):
                draft = drafts[key]
                if reason := objection(draft):
                    notes.refuse(draft.place, draft.name, reason)
                    del drafts[key]


def merge_rows(cards: Cards, notes: ImportNotes) -> Drafts:
    drafts = Drafts()
    for place, row in cards.categories:
        draft = drafts.categories.setdefault(name_key(row.name), CategoryDraft(place, row.name))
        draft.theme = draft.theme or row.theme
        if row.theme not in {"", draft.theme}:
            notes.warn(place, row.theme, f'"{draft.name}" keeps the theme "{draft.theme}".')
        draft.aliases.add(place, row.aliases)
        draft.words.add(place, row.words)
        draft.near_misses.add(place, row.near_misses)
    for place, pair in cards.pairs:
        merged = drafts.pairs.setdefault(pair.key, PairDraft(place, pair.first, pair.second))
        merged.answers.add(place, pair.answers)
    return drafts
