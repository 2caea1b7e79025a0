"""Builds everything that commands need from the environment, and takes it down again."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, aclosing, asynccontextmanager
from dataclasses import dataclass
from random import Random
from typing import Any

from threadpoolctl import threadpool_limits

from adapters.background import BackgroundTasks
from adapters.chat import open_chat
from adapters.clock import Clock, system_clock
from adapters.database import Database
from adapters.embeddings import open_embedder
from adapters.errors import OperatorError
from adapters.events import Events
from adapters.migrate import migrate
from adapters.moderation import open_moderator
from adapters.oidc.id_tokens import IdTokens
from adapters.rate_limits import Counters, RedisCounters
from adapters.redis_client import SharedRedis
from adapters.redis_events import RedisEvents
from adapters.retries import Retries
from adapters.settings import Environment, Settings, from_environment
from domain.categories.category_games import CategoryGames, open_category_games
from domain.categories.generator.generator import Generator, open_generator
from domain.categories.generator.schedule import is_scheduled
from domain.common.limits import Limiter
from domain.operating.operator import Author, Operator
from domain.players.bans import BanWatch
from domain.players.bots import create_bots
from domain.players.presence import Presence
from domain.players.tokens import TokenOwners
from domain.rooms.service import RoomService
from domain.services import Services
from domain.sync_think.commands import SyncThink
from domain.sync_think.judge import SynonymJudge
from domain.sync_think.rules import SyncRules
from domain.thinklink.corpus.prompts import stored_models
from domain.thinklink.corpus.snapshots import Snapshots
from domain.thinklink.operator_tools.curating import outdated_boards, republish
from domain.thinklink.party.feed import Feeds
from domain.thinklink.party.service import Parties
from domain.thinklink.rounds.rule_sets import RuleSets
from domain.thinklink.rules import choose_rules
from domain.thinklink.services import ThinkLink
from domain.words.dictionary import Dictionary
from domain.words.providers import Embeddings, Moderation
from workers.sharing_redis import open_redis


@dataclass(frozen=True)
class Runtime:
    services: Services
    thinklink: ThinkLink
    parties: Parties
    party_feeds: Feeds
    sync_think: SyncThink
    categories: CategoryGames
    token_owners: TokenOwners
    id_tokens: IdTokens
    presence: Presence
    bans: BanWatch
    retries: Retries  # of the jobs
    redis: SharedRedis | None
    generator: Generator | None  # of the daily job, if that is on

    @property
    def room_services(self) -> dict[str, RoomService[Any]]:
        """Every game that is played in rooms."""
        services: list[RoomService[Any]] = [self.parties, self.sync_think]
        return {**{each.store.game: each for each in services}, **self.categories.runners}

    def operator(self, key_name: str) -> Operator:
        rooms = self.room_services.values()
        return Operator(Author(key_name), self.thinklink, self.categories, rooms)


@asynccontextmanager
async def open_database(settings: Settings, clock: Clock = system_clock) -> AsyncIterator[Database]:
    db = Database(settings.database, clock, settings.database_connections, Events())
    try:
        await migrate(db)
        yield db
    finally:
        await asyncio.to_thread(db.close)


@asynccontextmanager
async def open_runtime(
    environment: Environment,
    clock: Clock = system_clock,
    *,
    any_model: bool = False,
    is_server: bool = False,
    preload: bool = True,
) -> AsyncIterator[Runtime]:
    """`any_model` is for commands that never compare this model's vectors with stored ones.

    Without `preload`, the embedding model and the word lists are loaded when first needed.
    """
    settings = from_environment(Settings, environment)
    threadpool_limits(1)  # threads make a product this small slower, and far slower under load
    async with AsyncExitStack() as stack:
        after_database = await stack.enter_async_context(AsyncExitStack())  # its last hints go out
        db = await stack.enter_async_context(open_database(settings, clock))
        await db.write(create_bots)
        redis, counters = None, Counters()
        if settings.redis_url:
            redis = await after_database.enter_async_context(open_redis(settings.redis_url, db))
            db.events = await after_database.enter_async_context(aclosing(RedisEvents(redis)))
            counters = RedisCounters(redis)
        embedder = open_embedder(settings, environment, preload=preload)
        stack.push_async_callback(embedder.aclose)
        moderator = open_moderator(settings, environment, preload=preload)
        stack.push_async_callback(moderator.aclose)
        services = Services(
            settings=settings,
            db=db,
            background=BackgroundTasks(),
            limiter=Limiter(counters, clock, settings.rate_limits),
            dictionary=Dictionary(settings.word_list, moderator.local, preload=preload),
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
        workers = redis if is_server and settings.judge_in_workers else None
        games = await stack.enter_async_context(
            open_category_games(services, environment, chat, workers)
        )
        generator = None
        if is_scheduled(settings):
            generator = await stack.enter_async_context(open_generator(games, environment))
        thinklink = await _open_thinklink(services, environment)
        parties = Parties(thinklink)
        stack.push_async_callback(services.background.aclose)  # before anything that they use
        yield Runtime(
            services,
            thinklink,
            parties,
            Feeds(parties),
            sync,
            games,
            TokenOwners(db),
            IdTokens(settings, clock),
            thinklink.presence,
            BanWatch(db),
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
    rule_sets = RuleSets(rules)
    await services.db.write(rule_sets.store_current)
    snapshots = Snapshots(settings.snapshot_cache_mb * 2**20)
    game = ThinkLink(
        **vars(services),
        rules=rules,
        rule_sets=rule_sets,
        snapshots=snapshots,
        presence=Presence(services.db),
    )
    for prompt_id in await services.db.read(outdated_boards, rules):
        await services.db.write(republish, game, prompt_id)
    return game
