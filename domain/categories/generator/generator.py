"""Writes, screens and criticises boards until one is sound."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from dataclasses import dataclass

from adapters.errors import ProviderError
from adapters.settings import Environment, from_environment
from domain.categories.category_games import CategoryGames
from domain.categories.decks.dealer import Group
from domain.categories.decks.deck import Deck
from domain.categories.games import coalition
from domain.categories.generator.critique import criticise
from domain.categories.generator.faults import Fault
from domain.categories.generator.screening import screen
from domain.categories.generator.writer_and_critic import WriterAndCritic, open_writer_and_critic
from domain.categories.generator.writing import write_board
from domain.categories.wording import name_key
from domain.common.values import Value
from domain.services import Services

THEME_REST_DAYS = 30


class Draft(Value):
    groups: tuple[Group, ...] = ()  # none where the reply could not be read
    faults: tuple[Fault, ...] = ()


class DayResult(Value):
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
    games: CategoryGames
    models: WriterAndCritic
    attempts: int  # that a player gets at a board

    @property
    def services(self) -> Services:
        return self.games.shared.services

    async def generate(self, recent: Collection[str]) -> DayResult:
        """Stores nothing. `recent` holds the keys of the categories to keep clear of."""
        deck = await self.games.shared.decks.deck()
        drafts: list[Draft] = []
        for _ in range(self.services.settings.generator_tries):
            try:
                drafts.append(await self._draft(recent, deck))
            except ProviderError as error:  # asking again at once would seldom help
                return DayResult(drafts=tuple(drafts), error=str(error))
            if not drafts[-1].faults:
                break
        return DayResult(drafts=tuple(drafts))

    async def _draft(self, recent: Collection[str], deck: Deck) -> Draft:
        services = self.services
        groups = await write_board(self.models.writer, deck, services.random, recent)
        if isinstance(groups, Fault):
            return Draft(faults=(groups,))
        faults = await screen(groups, recent, deck, services)
        faults = faults or await criticise(self.models.critic, groups, deck, services)
        return Draft(groups=groups, faults=tuple(faults))


@asynccontextmanager
async def open_generator(
    games: CategoryGames, environment: Environment
) -> AsyncIterator[Generator]:
    attempts = from_environment(coalition.Settings, environment).coalition_attempts
    async with open_writer_and_critic(games.shared.services.settings, environment) as models:
        yield Generator(games, models, attempts)
