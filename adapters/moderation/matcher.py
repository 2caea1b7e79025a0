"""Finds a list's patterns in a text, unless the same letters are better read as honest words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from math import inf
from typing import NamedTuple

from adapters.moderation.patterns import Pattern
from adapters.moderation.readings import Reading
from adapters.moderation.segmenting import (
    attested_words,
    familiar_words,
    ordinary_words,
    words_after,
    words_before,
)

_WIDEST_GAP = 3
_SHORTEST_DOUBLED = 4  # in a shorter word, a doubled letter makes a name: Fagg, Assa
_SHORTEST_RARE = 6  # rare words that are shorter are mostly parts of names
_LONG_WORD = 7  # too long to be spelled by chance across two honest words


class Found(NamedTuple):
    word: str
    start: int
    end: int


class Matcher:
    def __init__(
        self,
        refused: Iterable[Pattern],
        harmless: Iterable[Pattern],
        small_words: frozenset[str] = frozenset(),
        *,
        is_english: bool = True,
        joins_words: bool = False,
    ) -> None:
        self.refused, self.harmless = _by_first_word(refused), _by_first_word(harmless)
        self.small_words = small_words
        self.is_english = is_english
        self.joins_words = joins_words  # "cream pie" is a dessert, but CreamPie is no good name
        patterns = {each for group in self.refused.values() for each in group}
        single = [each for each in patterns if len(each.slots) == 1]
        self.rude_words = frozenset().union(
            *(each.slots[0] for each in single if not (each.is_first or each.is_last))
        )
        self.listed = small_words.union(*{slot for each in patterns for slot in each.slots})
        self.words = self.listed.union(
            *{slot for group in self.harmless.values() for each in group for slot in each.slots}
        )
        self.prefixes = {word[:end] for word in self.words for end in range(1, len(word) + 1)}

    def finds(self, readings: Iterable[Reading]) -> bool:
        return bool(self.refused) and any(_Search(self, each).finds() for each in readings)


def _by_first_word(patterns: Iterable[Pattern]) -> dict[str, list[Pattern]]:
    index = defaultdict(list)
    for pattern in patterns:
        for word in pattern.slots[0]:
            index[word].append(pattern)
    return dict(index)


class _Search:
    """One matcher on one reading."""

    def __init__(self, matcher: Matcher, reading: Reading) -> None:
        self._matcher = matcher
        self._reading = reading
        self._edges = frozenset(reading.edges)
        self._splits: dict[str, tuple[list[float], list[float]]] = {}
        self._honest: dict[tuple[str, str | None, bool], float] = {}
        self._found = {
            start: found
            for start in range(len(reading.letters))
            if (found := self._words_at(start))
        }

    def finds(self) -> bool:
        return any(
            not self._is_excused(chain) and self._is_meant(pattern, chain)
            for pattern, chain in self._matches(self._matcher.refused)
        )

    def _words_at(self, start: int) -> list[Found]:
        """The listed words that begin here, however their letters are stretched."""
        letters, prefixes, words = (
            self._reading.letters,
            self._matcher.prefixes,
            self._matcher.words,
        )
        if start not in self._edges and letters[start] == letters[start - 1] == letters[start - 2]:
            return []
        found, begun, last = [], [""], ""
        for at in range(start, len(letters)):
            letter = letters[at]
            longer = [each + letter for each in begun if each + letter in prefixes]
            is_repeat = letter == last and at not in self._edges and not letter.isdigit()
            begun, last = [*{*begun, *longer}] if is_repeat else longer, letter
            if not begun:
                break
            for each in begun:
                if each in words and self._is_whole(match := Found(each, start, at + 1)):
                    found.append(match)
        return found

    def _is_whole(self, found: Found) -> bool:
        """Whether the word survives being split or stretched as it is here."""
        word, start, end = found
        if end - start > len(word) and not self._is_stretched(found):
            return False
        if word.isdigit():
            return start in self._edges and end in self._edges
        if self._edges.isdisjoint(range(start + 1, end)):
            return True
        pieces = [self._reading.pieces[at] for at in self._reading.around(start, end)]
        if start not in self._edges or end not in self._edges:
            is_chance = any(len(piece) > 2 and piece in ordinary_words() for piece in pieces)
            return not (is_chance or all(piece in attested_words() for piece in pieces))
        if self._matcher.joins_words and len(word) >= _LONG_WORD:
            return True
        words = pieces[1:] if pieces[0] == "a" and len(pieces[1]) > 2 else pieces
        return not all(len(each) > 1 and each in ordinary_words() for each in words)

    def _is_stretched(self, found: Found) -> bool:
        typed = self._reading.letters[found.start : found.end]
        may_be_doubled = self._matcher.is_english and len(found.word) >= _SHORTEST_DOUBLED
        return _has_triple(typed) or (may_be_doubled and found.word in attested_words())

    def _matches(self, index: dict[str, list[Pattern]]) -> Iterator[tuple[Pattern, list[Found]]]:
        for words in self._found.values():
            for first in words:
                for pattern in index.get(first.word, ()):
                    if len(pattern.slots) == 1 or first.end in self._found:
                        for chain in self._chains(pattern, [first], 1, 0):
                            if self._is_placed(pattern, chain):
                                yield pattern, chain

    def _chains(
        self, pattern: Pattern, chain: list[Found], slot: int, skipped: int
    ) -> Iterator[list[Found]]:
        if slot == len(pattern.slots):
            yield chain
            return
        may_skip = slot in pattern.gaps and skipped < _WIDEST_GAP
        for found in self._found.get(chain[-1].end, ()):
            if found.word in pattern.slots[slot]:
                yield from self._chains(pattern, [*chain, found], slot + 1, 0)
            elif may_skip and found.word in self._matcher.small_words:
                yield from self._chains(pattern, [*chain, found], slot, skipped + 1)

    def _is_placed(self, pattern: Pattern, chain: list[Found]) -> bool:
        letters, padding = self._reading.letters, "0123456789x"
        return not (pattern.is_first and letters[: chain[0].start].strip(padding)) and not (
            pattern.is_last and letters[chain[-1].end :].strip(padding)
        )

    @cached_property
    def _harmless_spans(self) -> set[tuple[int, int, bool]]:
        """Each with whether it is written plainly: not in leet, and not run together."""
        return {
            (
                chain[0].start,
                chain[-1].end,
                not self._reading.is_leet and all(each.start in self._edges for each in chain[1:]),
            )
            for _, chain in self._matches(self._matcher.harmless)
            if all(each.end - each.start == len(each.word) for each in chain)
            if all(len(self._reading.around(each.start, each.end)) == 1 for each in chain)
        }

    def _is_excused(self, chain: list[Found]) -> bool:
        """Unless it is written plainly, a harmless entry excuses only what is shorter."""
        span = chain[0].start, chain[-1].end
        return any(
            start <= span[0] and span[1] <= end
            for start, end, is_plain in self._harmless_spans
            if is_plain or (start, end) != span
        )

    def _is_meant(self, pattern: Pattern, chain: list[Found]) -> bool:
        """The reading with fewer words wins: "shit lord", but "cocktail" and "rabbit chaser"."""
        reading, start, end = self._reading, chain[0].start, chain[-1].end
        is_as_listed = all(each.end - each.start == len(each.word) for each in chain)
        if is_as_listed and end in self._edges and all(f.start in self._edges for f in chain):
            return True
        touched = reading.around(start, end)
        first, last = touched[0], touched[-1]
        before = self._split(reading.pieces[first])[0][start - reading.edges[first]]
        after = self._split(reading.pieces[last])[1][end - reading.edges[last]]
        # A stem with one star is sure only at a word's other end: not in Middlesex or Takeshita.
        is_open = len(touched) == 1 and (
            (pattern.is_open_before or pattern.is_open_after)
            and (pattern.is_open_before or before == 0)
            and (pattern.is_open_after or after == 0)
        )
        if is_open:
            before, after = min(before, 1), min(after, 1)
        if (rude := before + len(chain) + after) == inf:
            return False
        stem = chain[0].word if is_open and len(chain) == 1 else None
        is_plain = len(chain) == 1 and not is_open
        # A tie clears only a plain word: a phrase's own words spell it too, and a stem is sure.
        most = rude if is_plain else rude - 1
        honest = (
            self._honest_words(reading.pieces[at], stem, trust_rare=is_plain) for at in touched
        )
        return sum(honest) > most

    def _split(self, piece: str) -> tuple[list[float], list[float]]:
        if piece not in self._splits:
            listed, familiar, attested = self._matcher.listed, familiar_words(), attested_words()

            def is_word(word: str) -> bool:
                if not self._matcher.is_english:
                    return word in self._matcher.rude_words
                return (
                    word in familiar
                    or (len(word) > 2 and word in listed)
                    or (len(word) >= _SHORTEST_RARE and word in attested)
                )

            self._splits[piece] = words_before(piece, is_word), words_after(piece, is_word)
        return self._splits[piece]

    def _honest_words(self, piece: str, stem: str | None, *, trust_rare: bool) -> float:
        """The fewest clean words that spell the piece, or infinity."""
        rude, ordinary = self._matcher.rude_words, ordinary_words()
        rare = attested_words() if trust_rare else frozenset()
        if piece in rare and piece not in rude:
            return inf if _has_triple(piece) else 1

        def is_clean(word: str) -> bool:
            is_known = word in ordinary or (len(word) >= _SHORTEST_RARE and word in rare)
            return is_known and word not in rude and not (stem and stem in word)

        if (key := (piece, stem, trust_rare)) not in self._honest:
            self._honest[key] = words_before(piece, is_clean)[-1]
        return self._honest[key]


def _has_triple(text: str) -> bool:
    return any(letter * 3 in text for letter in text)
