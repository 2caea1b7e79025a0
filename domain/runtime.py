"""Builds everything that commands need from the environment, and takes it down again."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, aclosing, asynccontextmanager
from dataclasses import dataclass
from random import Random
from typing import Any

from arq import ArqRedis
from threadpoolctl import threadpool_limits

from adapters import redis_client
from adapters.chat import open_chat
from adapters.clock import Clock, system_clock
from adapters.database import Database
from adapters.embeddings import open_embedder
from adapters.errors import OperatorError
from adapters.events import Events, RedisEvents
from adapters.migrate import migrate
from adapters.moderation import open_moderator
from adapters.rate_limits import Counters, RedisCounters
from adapters.retries import Retries
from adapters.settings import Environment, Settings, from_environment
from domain.categories.generating.cast import open_cast
from domain.categories.generating.generator import Generator
from domain.categories.generating.schedule import is_scheduled
from domain.categories.parlor import Parlor, open_parlor
from domain.categories.rules import CategoryRules
from domain.limits import Limiter
from domain.players.bots import enrol_bots
from domain.players.presence import Presence
from domain.players.tokens import Bearers
from domain.rooms.keeper import Keeper
from domain.services import Services
from domain.sync_think.commands import SyncThink
from domain.sync_think.judge import SynonymJudge
from domain.sync_think.rules import SyncRules
from domain.thinklink.corpus.catalog import stored_models
from domain.thinklink.corpus.snapshots import Snapshots
from domain.thinklink.game import ThinkLink
from domain.thinklink.operating.reviewing import republish, unreviewed_boards
from domain.thinklink.rounds.rulebook import Rulebook
from domain.thinklink.rules import choose_rules
from domain.words.dictionary import Dictionary
from domain.words.models import Embeddings, Moderation


@dataclass(frozen=True)
class Runtime:
    services: Services
    thinklink: ThinkLink
    sync_think: SyncThink
    categories: Parlor
    bearers: Bearers
    presence: Presence
    retries: Retries  # of the jobs
    redis: ArqRedis | None
    generator: Generator | None  # of the daily job, if that is on

    @property
    def keepers(self) -> dict[str, Keeper[Any]]:
        """Every game that is played in rooms."""
        return {self.sync_think.store.game: self.sync_think, **self.categories.runners}


@asynccontextmanager
async def open_database(
    settings: Settings, clock: Clock = system_clock, events: Events | None = None
) -> AsyncIterator[Database]:
    db = Database(settings.database, clock, settings.database_connections, events or Events())
    try:
        await migrate(db)
        yield db
    finally:
        await asyncio.to_thread(db.close)


@asynccontextmanager
async def open_runtime(
    environment: Environment, clock: Clock = system_clock, *, any_model: bool = False
) -> AsyncIterator[Runtime]:
    """`any_model` is for commands that never compare this model's vectors with stored ones."""
    settings = from_environment(Settings, environment)
    threadpool_limits(1)  # threads make a product this small slower, and far slower under load
    async with AsyncExitStack() as stack:
        redis, events, counters = None, Events(), Counters()
        if settings.redis_url:
            redis = redis_client.connect(settings.redis_url.get_secret_value())
            stack.push_async_callback(redis.aclose)
            events = RedisEvents(redis)
            counters = await stack.enter_async_context(aclosing(RedisCounters(redis)))
        stack.push_async_callback(events.aclose)
        db = await stack.enter_async_context(open_database(settings, clock, events))
        await db.write(enrol_bots)
        embedder = open_embedder(settings, environment)
        stack.push_async_callback(embedder.aclose)
        moderator = open_moderator(settings, environment)
        stack.push_async_callback(moderator.aclose)
        services = Services(
            settings=settings,
            db=db,
            limiter=Limiter(counters, clock, settings.rate_limits),
            dictionary=Dictionary(settings.word_list, moderator.local),
            embeddings=Embeddings(embedder),
            moderation=Moderation(moderator),
            random=Random(),  # noqa: S311 (it deals prompts; secrets use `secrets`)
        )
        if not any_model:
            await _check_model(db, embedder.model)
        if chat := open_chat(settings, environment):
            stack.push_async_callback(chat.aclose)
        synonyms = SynonymJudge(chat) if chat else None
        sync = SyncThink(services, from_environment(SyncRules, environment), synonyms)
        stack.push_async_callback(sync.errands.aclose)
        counting = max(60, round(settings.judge_seconds) + 10)
        rules = from_environment(
            CategoryRules,
            environment,
            daily_counting_seconds=counting,
            review_player_text=settings.rules != "spec",
        )
        parlor = await stack.enter_async_context(open_parlor(services, rules, chat))
        generator = None
        if is_scheduled(settings):
            cast = await stack.enter_async_context(open_cast(settings, environment))
            generator = Generator(parlor, cast)
        thinklink = await _open_thinklink(services, environment)
        yield Runtime(
            services,
            thinklink,
            sync,
            parlor,
            Bearers(db),
            Presence(db),
            Retries(clock),
            redis,
            generator,
        )


async def _check_model(db: Database, model: str) -> None:
    if others := await db.read(stored_models) - {model}:
        raise OperatorError(
            f"The database holds vectors from {', '.join(sorted(others))}, but the settings "
            f"choose {model}. Change THINKLINK_EMBEDDINGS back, or run `thinklink reembed`."
        )


async def _open_thinklink(services: Services, environment: Environment) -> ThinkLink:
    settings = services.settings
    rules = choose_rules(settings.rules, services.embeddings.model, environment)
    rulebook = Rulebook(rules)
    await services.db.write(rulebook.store_current)
    snapshots = Snapshots(settings.snapshot_cache_mb * 2**20)
    game = ThinkLink(**vars(services), rules=rules, rulebook=rulebook, snapshots=snapshots)
    if rules.review_player_text:
        for prompt_id in await services.db.read(unreviewed_boards):
            await services.db.write(republish, game, prompt_id)
    return game
