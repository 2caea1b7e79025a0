"""Sound boards from the decks, and copies with one known fault, to test a critic on."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from domain.categories.decks.dealer import Dealer, Group
from domain.categories.decks.deck import Category, Deck
from domain.categories.decks.overlaps import SIDE
from domain.categories.generator.faults import Fault, Flaw, fault
from domain.categories.triviality import flaw_in


@dataclass(frozen=True)
class CriticCase:
    groups: tuple[Group, ...]
    planted: Fault | None = None


def critic_cases(deck: Deck, random: Random) -> list[CriticCase]:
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
                CriticCase(tuple(random.sample(each.groups, SIDE)), each.planted)
                for each in (CriticCase(groups), misfit, twins)
            ]


def _with_misfit(
    groups: tuple[Group, ...], category: Category, dealer: Dealer
) -> Iterator[CriticCase]:
    first, *others = groups
    for word in dealer.group(category.but(words=category.near_misses), SIDE).words:
        if not flaw_in(category.name, [word]):
            spoiled = first.but(words=(*first.words[1:], word))
            yield CriticCase((spoiled, *others), fault(Flaw.MISFIT, "It was planted.", word))


def _with_twin(
    groups: tuple[Group, ...], category: Category, dealer: Dealer
) -> Iterator[CriticCase]:
    twin = dealer.group(category, SIDE)
    for alias in category.aliases:
        if len(twin.words) == SIDE and not flaw_in(alias, twin.words, dealer.deck):
            planted = fault(Flaw.SHARED_THEME, "It was planted.", category.name, alias)
            yield CriticCase((*groups[:-1], twin.but(category=alias)), planted)
