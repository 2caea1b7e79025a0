"""Writes, screens and criticises boards until one is sound."""

from collections.abc import Collection
from dataclasses import dataclass

from adapters.errors import ProviderError
from domain.categories.decks.dealer import Group
from domain.categories.decks.deck import Deck
from domain.categories.generating.cast import Cast
from domain.categories.generating.critique import criticise
from domain.categories.generating.faults import Fault
from domain.categories.generating.screening import screen
from domain.categories.generating.writing import write_board
from domain.categories.parlor import Parlor
from domain.categories.wording import name_key
from domain.services import Services
from domain.values import Value

THEME_REST_DAYS = 30


class Draft(Value):
    groups: tuple[Group, ...] = ()  # none where the reply could not be read
    faults: tuple[Fault, ...] = ()


class Outcome(Value):
    """Of the tries for one day."""

    drafts: tuple[Draft, ...]
    error: str | None = None  # of a provider, which cut the tries short

    @property
    def board(self) -> tuple[Group, ...]:
        """Empty if no draft was sound."""
        return next((draft.groups for draft in self.drafts if not draft.faults), ())

    @property
    def themes(self) -> list[str]:
        return [name_key(group.category) for group in self.board]


@dataclass(frozen=True)
class Generator:
    parlor: Parlor
    cast: Cast

    @property
    def services(self) -> Services:
        return self.parlor.court.services

    async def generate(self, recent: Collection[str]) -> Outcome:
        """Stores nothing. `recent` holds the keys of the categories to keep clear of."""
        deck = await self.parlor.court.library.deck()
        drafts: list[Draft] = []
        for _ in range(self.services.settings.generator_tries):
            try:
                drafts.append(await self._draft(recent, deck))
            except ProviderError as error:  # asking again at once would seldom help
                return Outcome(drafts=tuple(drafts), error=str(error))
            if not drafts[-1].faults:
                break
        return Outcome(drafts=tuple(drafts))

    async def _draft(self, recent: Collection[str], deck: Deck) -> Draft:
        services = self.services
        groups = await write_board(self.cast.writer, deck, services.random, recent)
        if isinstance(groups, Fault):
            return Draft(faults=(groups,))
        faults = await screen(groups, recent, deck, services)
        faults = faults or await criticise(self.cast.critic, groups, deck, services)
        return Draft(groups=groups, faults=tuple(faults))
