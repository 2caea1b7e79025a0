"""The category games, put together."""

from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass
from datetime import date
from typing import Any
from uuid import UUID

from adapters.chat import Chat
from domain.categories.catalog import catalog
from domain.categories.daily.boards import board_of, counting_of, find_board
from domain.categories.daily.entries import Entry, find_entries, settle_entry
from domain.categories.decks.dealer import Dealer
from domain.categories.decks.library import Library
from domain.categories.judging.chat_model import ChatModel
from domain.categories.judging.judge import Judge
from domain.categories.judging.onboard_model import OnboardModel
from domain.categories.judging.precedents import Precedents
from domain.categories.rules import CategoryRules
from domain.categories.running.court import Court
from domain.categories.running.runner import Runner
from domain.services import Services


@dataclass(frozen=True)
class Parlor:
    court: Court
    runners: dict[str, Runner]  # by the game's name

    async def board(self, name: str, day: date) -> Any:
        """A daily game's first state. None for a day to come, or one that nobody played."""
        db, game = self.court.services.db, self.runners[name].game
        today = db.clock().date()
        found = await db.read(find_board, game, day) if day <= today else None
        if found or day != today:
            return found
        dealer = Dealer(await self.court.library.deck(), self.court.services.random)
        return await db.write(board_of, game, day, dealer)

    async def entry(self, player_id: UUID, day: date) -> Entry | None:
        """Reading a Coalition entry that is overdue settles it."""
        db = self.court.services.db
        entry = (await db.read(find_entries, [(player_id, day)])).get((player_id, day))
        if entry and entry.sharers is None and self.is_counted(day):
            return await db.write(settle_entry, entry.room_id)
        return entry

    def is_counted(self, day: date) -> bool:
        return self.court.services.db.clock() >= counting_of(day, self.court.rules)


@asynccontextmanager
async def open_parlor(
    services: Services, rules: CategoryRules, chat: Chat | None
) -> AsyncIterator[Parlor]:
    model = ChatModel(chat) if chat else OnboardModel()
    async with aclosing(model), aclosing(Precedents(services, model)) as precedents:
        court = Court(services, rules, Library(services.db), Judge(services, model, precedents))
        async with aclosing(court.errands):
            yield Parlor(court, {game.name: Runner(court, game) for game in catalog(rules)})
