"""Boards that take thought, made from words that the deck lists under several categories.

A deck whose categories share few words or none still gets a board, only a plainer one.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice

from domain.categories.decks.dealer import Dealer, Group
from domain.categories.decks.deck import Category
from domain.categories.decks.rings import RingSearch

SIDE = 4  # groups, and words in each

_HALF = SIDE // 2
_NEIGHBORS = 25  # tried for each category, so that a huge deck is dealt as fast as a small one
_EXCHANGES_TRIED = 400
_SMALL_RINGS = 0.2  # the share of boards that are made of two
_HERRINGS_TRIED = 30
_ENOUGH_OVERLAP = 3  # words that fit two of a board's groups
_TWINS = 0.4  # the share of its words above which one category is nearly the other

Sort = tuple[Group, ...]
Finder = Callable[[Dealer], Iterator[tuple[Sort, Sort]]]


def two_sorts(dealer: Dealer) -> tuple[Sort, Sort]:
    """Two ways to sort one board. The second is empty if the deck allows none."""
    first: Sort = ()
    second: Sort = ()
    # Small rings make four sorts between them, but are too few to be dealt every day.
    sizes = [SIDE] * (dealer.random.random() > _SMALL_RINGS) + [_HALF, _HALF]
    finders: list[Finder] = [partial(_ring, groups=size) for size in sizes]
    for find in *finders, _exchange, _exchange:
        if len(first) < SIDE and (found := next(find(dealer), None)):
            first, second = first + found[0], second + found[1]
            dealer.take(*found[0])
            dealer.withhold(*found[1])
    rest = dealer.groups(SIDE - len(first), SIDE)
    return first + rest, second and second + rest


def misleading_sort(dealer: Dealer) -> Sort:
    """Each group has a word of a fifth category, and some words fit two of the groups."""
    best: Sort = ()
    most = -1
    for herring in islice(dealer.categories(), _HERRINGS_TRIED):
        if (
            len(sort := _around(dealer, herring)) == SIDE
            and (shared := _shared(dealer, sort)) > most
        ):
            best, most = sort, shared
        if most >= _ENOUGH_OVERLAP:
            break
    dealer.take(*best)
    return best or two_sorts(dealer)[0]


def near_miss(dealer: Dealer, members: int) -> tuple[Group, str]:
    """Members of a category, and a word that is none, though all are of one related kind."""

    def misses(category: Category) -> dict[tuple[str, Category], int]:
        """Each with another home that it has, and how close that is, up to `members` + 1."""
        overlaps = dealer.deck.overlaps(category)
        return {
            (word, home): min(len(overlaps.get(home, ())), members) + (home.theme == category.theme)
            for word in category.near_misses
            for home in dealer.deck.categories_of(word)
        }

    wanted = 0
    for each in dealer.categories():
        if (wanted := max([wanted, *misses(each).values()])) > members:
            break
    category = dealer.category(lambda each: wanted in misses(each).values())
    close = [miss for miss, closeness in misses(category).items() if closeness == wanted]
    odd, home = dealer.random.choice(close)
    alike = category.but(words=tuple(dealer.deck.overlaps(category).get(home, ())))
    words = dealer.group(alike, members).words
    words += dealer.group(category, members - len(words)).words
    return Group(category=category.name, words=words), odd


def _ring(dealer: Dealer, groups: int) -> Iterator[tuple[Sort, Sort]]:
    if ring := RingSearch(dealer).find(2 * groups):
        around = [
            Group(category=name, words=(*ring[at - 1][1], *words))
            for at, (name, words) in enumerate(ring)
        ]
        yield tuple(around[::2]), tuple(around[1::2])


def _exchange(dealer: Dealer) -> Iterator[tuple[Sort, Sort]]:
    """Two groups, each with a word that fits the other."""
    for one in islice(dealer.categories(), _EXCHANGES_TRIED):
        for other in _neighbors(dealer, one, 2):
            pair = one, other
            both = _within(dealer, pair, pair)[:2]
            a, b = (_within(dealer, [each], pair)[: SIDE - 1] for each in pair)
            if dealer.count_distinct(a + b + both) == 2 * SIDE:
                x, y = both
                yield _sort(pair, [*a, x], [*b, y]), _sort(pair, [*a, y], [*b, x])


def _around(dealer: Dealer, herring: Category) -> Sort:
    """It may come up short."""
    chosen: list[Category] = []
    left = [each for each in _neighbors(dealer, herring, 1) if not _twins(dealer, herring, each)]
    while left and len(chosen) < SIDE:
        new = max(left, key=lambda each: any(one in dealer.deck.overlaps(each) for one in chosen))
        chosen.append(new)
        left = [each for each in left if each is not new and not _twins(dealer, each, new)]
        if new.theme and sum(each.theme == new.theme for each in chosen) == _HALF:
            left = [each for each in left if each.theme != new.theme]
    sort, used = [], list[str]()
    for category in chosen:
        pairs = [(category, other) for other in chosen if other is not category]
        shared = [word for pair in pairs for word in _within(dealer, pair, [herring])]
        words: list[str] = []
        for size, candidates in (
            (1, _within(dealer, (category, herring), ())),
            (2, shared),
            (SIDE, _within(dealer, [category], [herring, *chosen])),
        ):
            for word in candidates:
                if len(words) < size and dealer.count_distinct([*used, word]) > len(used):
                    words.append(word)
                    used.append(word)
        if len(words) == SIDE and words[0] in herring.words:
            sort.append(Group(category=category.name, words=tuple(words)))
    return tuple(sort)


def _shared(dealer: Dealer, sort: Sort) -> int:
    words = [word for group in sort for word in group.words]
    return sum(sum(bool(dealer.deck.answer(g.category, word)) for g in sort) > 1 for word in words)


def _neighbors(dealer: Dealer, category: Category, sharing: int) -> list[Category]:
    found = [
        other
        for other, words in dealer.deck.overlaps(category).items()
        if len(words) >= sharing and dealer.may_deal(other)
    ]
    return dealer.random.sample(found, min(len(found), _NEIGHBORS))


def _twins(dealer: Dealer, one: Category, other: Category) -> bool:
    shared = dealer.deck.overlaps(one).get(other, ())
    return len(shared) > _TWINS * min(len(one.words), len(other.words))


def _within(dealer: Dealer, inside: Sequence[Category], among: Sequence[Category]) -> list[str]:
    """Fresh words, shuffled, that are in the one or two categories and in no other of `among`."""
    first, *second = inside
    overlaps = dealer.deck.overlaps(first)
    words = overlaps.get(second[0], []) if second else first.words
    outside = {*among} - {*inside}
    barred = {word for each in outside for word in overlaps.get(each, ())}
    free = [word for word in words if word not in barred and dealer.is_fresh(word)]
    return dealer.random.sample(free, len(free))


def _sort(categories: Sequence[Category], *words: list[str]) -> Sort:
    return tuple(
        Group(category=category.name, words=tuple(each))
        for category, each in zip(categories, words, strict=True)
    )
