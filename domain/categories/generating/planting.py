"""Sound boards from the decks, and copies with one known fault, to test a critic on."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from domain.categories.decks.dealer import Dealer, Group
from domain.categories.decks.deck import Category, Deck
from domain.categories.games.sorting import SIDE
from domain.categories.generating.faults import Fault, Flaw, fault
from domain.categories.judging.triviality import flaw_in


@dataclass(frozen=True)
class Specimen:
    groups: tuple[Group, ...]
    planted: Fault | None = None


def specimens(deck: Deck, random: Random) -> list[Specimen]:
    """One board three times: sound, with a near miss, and with a category under two names."""
    while True:
        dealer = Dealer(deck, random)
        groups = dealer.groups(SIDE, SIDE)
        if (category := deck.named(groups[0].category)) is None:
            continue
        misfit = next(_with_misfit(groups, category, dealer), None)
        twins = next(_with_twin(groups, category, dealer), None)
        if misfit and twins:
            return [
                Specimen(tuple(random.sample(each.groups, SIDE)), each.planted)
                for each in (Specimen(groups), misfit, twins)
            ]


def _with_misfit(
    groups: tuple[Group, ...], category: Category, dealer: Dealer
) -> Iterator[Specimen]:
    first, *others = groups
    for word in dealer.group(category.but(words=category.near_misses), SIDE).words:
        if not flaw_in(category.name, [word]):
            spoiled = first.but(words=(*first.words[1:], word))
            yield Specimen((spoiled, *others), fault(Flaw.MISFIT, "It was planted.", word))


def _with_twin(groups: tuple[Group, ...], category: Category, dealer: Dealer) -> Iterator[Specimen]:
    twin = dealer.group(category, SIDE)
    for alias in category.aliases:
        if len(twin.words) == SIDE and not flaw_in(alias, twin.words, dealer.deck):
            planted = fault(Flaw.SHARED_THEME, "It was planted.", category.name, alias)
            yield Specimen((*groups[:-1], twin.but(category=alias)), planted)
