"""The category games, put together."""

from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import Any
from uuid import UUID

from adapters.chat import Chat
from adapters.redis_client import SharedRedis
from adapters.settings import Environment, from_environment
from domain.categories.catalog import catalog
from domain.categories.daily.boards import board_of, counted_by, find_board
from domain.categories.daily.entries import Entry, Place, final_entries, find_entries, settle_entry
from domain.categories.daily.group_names import WITHHELD, approved_names, name_from_decks
from domain.categories.daily.settings import DailySettings
from domain.categories.decks.dealer import Dealer
from domain.categories.decks.store import DeckStore
from domain.categories.judge.chat_model import ChatModel
from domain.categories.judge.in_workers import ModelInWorkers
from domain.categories.judge.judge import Judge
from domain.categories.judge.local.model import LocalModel
from domain.categories.judge.second_opinion import MARGIN, SecondOpinion
from domain.categories.judge.stored_verdicts import StoredVerdicts
from domain.categories.runner.doubts import DoubtSettings
from domain.categories.runner.runner import Runner
from domain.categories.runner.services import CategoryServices
from domain.services import Services


@dataclass(frozen=True)
class CategoryGames:
    shared: CategoryServices
    runners: dict[str, Runner]  # by the game's name

    async def board(self, name: str, day: date) -> Any:
        """A daily game's first state. None for a day to come, or one that nobody played."""
        db, game = self.shared.services.db, self.runners[name].game
        today = db.clock().date()
        found = await db.read(find_board, game, day) if day <= today else None
        if found or day != today:
            return found
        dealer = Dealer(await self.shared.decks.deck(), self.shared.services.random)
        return await db.write(board_of, game, day, dealer)

    async def entry(self, player_id: UUID, day: date) -> Entry | None:
        """Reading a Coalition entry that is overdue settles it."""
        db = self.shared.services.db
        entry = (await db.read(find_entries, [(player_id, day)])).get((player_id, day))
        if entry and entry.sharers is None and self.is_counted(day):
            return await db.write(settle_entry, entry.room_id)
        return entry

    async def public_entries(
        self, viewer_id: UUID, day: date, after: Place | None, limit: int
    ) -> list[Entry]:
        """Another player's name for a group is withheld until an operator has approved it."""
        db = self.shared.services.db
        entries = await db.read(final_entries, day, after, limit)
        if not self.shared.daily.review_player_text:
            return entries
        names = {group.category for entry in entries for group in entry.groups}
        deck, approved = await self.shared.decks.deck(), await db.read(approved_names, names)
        shown = {name: name_from_decks(name, deck) or WITHHELD for name in names - approved}
        return [each if each.player_id == viewer_id else each.renamed(shown) for each in entries]

    def is_counted(self, day: date) -> bool:
        return self.shared.services.db.clock() >= counted_by(day, self.shared.daily)


@asynccontextmanager
async def open_category_games(
    services: Services, environment: Environment, chat: Chat | None, workers: SharedRedis | None
) -> AsyncIterator[CategoryGames]:
    """With `workers`, the local judge is theirs to load."""
    settings = services.settings
    local_model = partial(ModelInWorkers, workers) if workers else LocalModel
    defaults = {
        "daily_counting_seconds": max(60, round(settings.judge_seconds) + 10),
        "review_player_text": settings.rules != "spec",
    }
    if settings.rules == "spec":
        defaults |= {"free_doubts": 0, "stretch_rejections": 1}
    games = catalog(environment, **defaults)
    daily = from_environment(DailySettings, environment, **defaults)
    free_doubts = from_environment(DoubtSettings, environment, **defaults).free_doubts
    is_local = settings.judge == "local"
    second, stored_second = None, None
    if chat and is_local:
        asked = ChatModel(chat, services, MARGIN)
        second = SecondOpinion(asked, asked.assess, settings.judge_seconds)
        stored_second = StoredVerdicts(services, asked)
    async with aclosing(
        ChatModel(chat, services) if chat and not is_local else local_model()
    ) as model:
        judge = Judge(services, model, model.assess, second_opinion=second)
        stored = StoredVerdicts(services, model)
        shared = CategoryServices(
            services, daily, DeckStore(services.db), judge, stored, free_doubts, stored_second
        )
        yield CategoryGames(shared, {game.name: Runner(shared, game) for game in games})
