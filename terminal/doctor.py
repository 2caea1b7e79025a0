"""`doctor`: what is configured, what works, and how to mend the rest."""

import os
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import aclosing, asynccontextmanager
from dataclasses import asdict, dataclass
from difflib import get_close_matches
from typing import cast

from pydantic import BaseModel, SecretStr

from adapters import graphiql, redis_client
from adapters.chat import open_chat
from adapters.deadline import deadline
from adapters.embeddings import open_embedder
from adapters.errors import OperatorError, ProviderError
from adapters.local_judge.files import is_downloaded
from adapters.moderation import open_moderator
from adapters.oidc.issuers import read_issuers
from adapters.oidc.keys import fetch_keys
from adapters.settings import PREFIX, Settings, from_environment, variable_name
from api.server.addresses import trusted_networks
from api.server.origins import origin_pattern
from domain.categories import catalog
from domain.categories.judge.chat_model import try_out
from domain.categories.judge.in_workers import best_of, judge_calls, worker_statuses
from domain.categories.judge.local.classifier import Classifier
from domain.categories.judge.model import Readiness
from domain.categories.runner.doubts import DoubtSettings
from domain.sync_think.rules import SyncRules
from domain.thinklink.corpus.prompts import count_prompts
from domain.thinklink.rules import Rules
from domain.words.dictionary import Dictionary
from terminal.console import FAILURES, counted, explain, out, print_json
from workers.arq_worker import has_worker
from workers.runtime import open_database, open_runtime
from workers.sharing_redis import open_redis


@dataclass(frozen=True)
class Finding:
    check: str
    ok: bool
    detail: str


async def doctor(*, as_json: bool) -> bool:
    findings = await _examine()
    if as_json:
        print_json([asdict(finding) for finding in findings])
    else:
        for finding in findings:
            out.print(
                "ok  " if finding.ok else "FAIL", style="green" if finding.ok else "red", end=" "
            )
            out.print(f"{finding.check:<11} {finding.detail}")
    return all(finding.ok for finding in findings)


async def _examine() -> list[Finding]:
    try:
        settings = from_environment(Settings, os.environ)
    except OperatorError as error:
        return [Finding("settings", False, str(error))]
    parts = {
        "database": _database,
        "redis": _redis,
        "embeddings": _embeddings,
        "moderation": _moderation,
        "judge": _judge,
        "dictionary": _dictionary,
    }
    findings = [await _try(name, check, settings) for name, check in parts.items()]
    if all(finding.ok for finding in findings):
        findings.append(await _try("game", _game, settings))
    if settings.redis_url and settings.judge == "local" and settings.judge_in_workers:
        findings.append(await _try("workers", _judge_in_workers, settings))
    findings.append(await _try("issuers", _issuers, settings))
    findings.append(await _try("graphiql", _graphiql, settings))
    return [await _try("settings", _variables, settings), *findings]


async def _try(
    name: str, check: Callable[[Settings], Awaitable[str]], settings: Settings
) -> Finding:
    try:
        return Finding(name, True, await check(settings))
    except FAILURES as error:
        return Finding(name, False, explain(error))


async def _variables(settings: Settings) -> str:
    origin_pattern(settings.allowed_origins)
    trusted_networks(settings.trusted_proxies)
    from_environment(Rules, os.environ)
    models: list[type[BaseModel]] = [Settings, Rules, SyncRules, DoubtSettings]
    models += [game.Settings for game in catalog.MODULES]
    known = [variable_name(field) for model in models for field in model.model_fields]
    given = sorted(name for name in os.environ if name.startswith(PREFIX))
    if unknown := [name for name in given if name not in known]:
        raise OperatorError(
            " ".join(
                f"{name} is not a setting. Try {get_close_matches(name, known, 1, 0)[0]}."
                for name in unknown
            )
        )
    return f"set: {', '.join(given)}" if given else "all defaults"


async def _database(settings: Settings) -> str:
    async with open_database(settings) as db:
        return f"{db}, up to date"


@asynccontextmanager
async def _open_redis(settings: Settings) -> AsyncIterator[redis_client.SharedRedis]:
    url = cast("SecretStr", settings.redis_url)
    async with open_database(settings) as db, open_redis(url, db) as redis:
        yield redis


async def _redis(settings: Settings) -> str:
    if settings.redis_url is None:
        return "none: one process, which runs its own jobs"
    try:
        async with _open_redis(settings) as redis:
            is_working = await has_worker(redis)
    except redis_client.FAILURES as error:
        raise OperatorError(f"{error} Check THINKLINK_REDIS_URL.") from error
    return "a worker is running" if is_working else "no worker is running; servers will stand in"


async def _judge_in_workers(settings: Settings) -> str:
    try:
        async with _open_redis(settings) as redis:
            statuses = await worker_statuses(judge_calls(redis))
    except redis_client.FAILURES as error:
        raise OperatorError("They hold the local judge, and need Redis.") from error
    if (best := best_of(statuses)).readiness is Readiness.FAILED:
        raise OperatorError(best.failure)
    states = ", ".join(sorted(each.readiness.name.lower() for each in statuses.values()))
    return f"{counted(len(statuses), 'worker')} for the local judge: {states}"


async def _embeddings(settings: Settings) -> str:
    embedder = open_embedder(settings, os.environ)
    async with aclosing(embedder), deadline(settings.provider_seconds):
        vectors = await embedder.embed(["keys"])
    return f"{settings.embeddings}: {embedder.model}, {vectors.shape[1]} dimensions"


async def _moderation(settings: Settings) -> str:
    moderator = open_moderator(settings, os.environ)
    async with aclosing(moderator), deadline(settings.provider_seconds):
        await moderator.flag(["keys"])
    blocked, allowed = len(moderator.local.blocked), len(moderator.local.allowed)
    return f"{settings.moderation}; your lists block {blocked:,} and allow {allowed:,}"


async def _judge(settings: Settings) -> str:
    fetched = "downloaded" if is_downloaded() else "to be downloaded on first use"
    local = f"local: {Classifier.model}, {fetched}"
    chat = open_chat(settings, os.environ)
    if chat is None:
        return f"{local}; Sync Think's synonyms need a chat model"
    async with aclosing(chat):
        await try_out(chat, settings)
    way = "read by its odds" if chat.gives_odds else "which gives no odds and is asked for JSON"
    tried = f"{settings.chat_server}: {chat.model}, {way}"
    return f"{local}; second opinion from {tried}" if settings.judge == "local" else tried


async def _dictionary(settings: Settings) -> str:
    Dictionary(settings.word_list)
    return str(settings.word_list or "everyday English")


async def _issuers(settings: Settings) -> str:
    working, faults = [], []
    for issuer in read_issuers(settings.oidc_issuers):
        try:
            keys = await fetch_keys(issuer.url, settings.provider_seconds)
            working.append(f"{issuer.url} has {counted(len(keys), 'key')}")
        except ProviderError as error:
            faults.append(f"{error}.")
    if faults:
        raise OperatorError(f"{' '.join(faults)} Check THINKLINK_OIDC_ISSUERS.")
    return "; ".join(working) or "none: no ID token is accepted"


async def _graphiql(_settings: Settings) -> str:
    graphiql.fetch()
    return ", ".join(map(str, graphiql.PACKAGES))


async def _game(settings: Settings) -> str:
    async with open_runtime(os.environ) as runtime:
        total, dealt = await runtime.services.db.read(count_prompts)
    if not total:
        return f"{settings.rules} rules; no prompts yet, so `serve` will load the bundled ones"
    if not dealt:
        raise OperatorError(
            f"No prompt has the {runtime.thinklink.rules.min_ideas} ideas that it takes to be "
            "dealt. Import answers with `thinklink seed`."
        )
    return f"{settings.rules} rules; {dealt:,} of {counted(total, 'prompt')} can be dealt"
