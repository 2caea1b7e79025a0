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
from domain.categories.daily.entries import Entry, Place, final_entries, find_entries, settle_entry
from domain.categories.daily.group_names import WITHHELD, approved_names, name_from_decks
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

    async def public_entries(
        self, viewer_id: UUID, day: date, after: Place | None, limit: int
    ) -> list[Entry]:
        """Another player's name for a group is withheld until an operator has approved it."""
        db = self.court.services.db
        entries = await db.read(final_entries, day, after, limit)
        if not self.court.rules.review_player_text:
            return entries
        names = {group.category for entry in entries for group in entry.groups}
        deck, approved = await self.court.library.deck(), await db.read(approved_names, names)
        shown = {name: name_from_decks(name, deck) or WITHHELD for name in names - approved}
        return [each if each.player_id == viewer_id else each.renamed(shown) for each in entries]

    def is_counted(self, day: date) -> bool:
        return self.court.services.db.clock() >= counting_of(day, self.court.rules)


@asynccontextmanager
async def open_parlor(
    services: Services, rules: CategoryRules, chat: Chat | None
) -> AsyncIterator[Parlor]:
    model = ChatModel(chat) if chat else OnboardModel()
    async with aclosing(model), aclosing(Precedents(services, model)) as precedents:
        court = Court(
            services, rules, Library(services.db), Judge(services, model, model.assess), precedents
        )
        async with aclosing(court.errands):
            yield Parlor(court, {game.name: Runner(court, game) for game in catalog(rules)})
