"""A database filled for a benchmark, with real server processes on it."""

import os
import shutil
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from uuid import UUID

import wordfreq

from adapters.moderation.local import LocalModerator
from adapters.transaction import Transaction
from domain.common.import_notes import Place
from domain.players import tokens
from domain.players.tables import Player
from domain.thinklink.rounds.dealing import deal_prompt
from domain.thinklink.rounds.lifecycle import open_round
from domain.thinklink.seeding.cells import read_answer
from domain.thinklink.seeding.importing import import_seeds
from domain.thinklink.seeding.report import Report
from domain.thinklink.seeding.seeds import SeedAnswer, SeedPrompt
from domain.thinklink.services import ThinkLink
from domain.wallet.ledger import open_wallet
from domain.words.phrases import lemma
from tests.support.fake_openai import FakeOpenAI
from tests.support.processes import MAIN, ROOT, Process, Server
from tests.support.servers import Postgres, Redis, find_postgres
from workers.runtime import Runtime, open_runtime

STACKS = ("sqlite", "postgresql")
GUESSES_A_ROUND = 10
# For rounds set up from this process: time to measure in, and words that answer no prompt.
_LENIENT = {
    "THINKLINK_CHALLENGE_SECONDS": "3600",
    "THINKLINK_TOPIC_THRESHOLD": "-1",
    "THINKLINK_SELF_SIMILARITY_THRESHOLD": "1",
    "THINKLINK_MAX_STRIKES": "20",
}

_MODERATOR = LocalModerator()
WORDS = [
    word
    for word in wordfreq.top_n_list("en", 6000)[1000:]
    if word.isalpha() and word.isascii() and len(word) > 4 and lemma(word) == word
    if not _MODERATOR.is_abusive(word)
]
# Each turns a stored answer round. That is new text, but a vote, so the corpus never stores it.
GUESSES = [f"{WORDS[200 + idea]} {WORDS[idea]}" for idea in range(GUESSES_A_ROUND)]


def made_up_prompt(name: object, answers: int, ideas: int) -> SeedPrompt:
    prompt = SeedPrompt(f"Name something for benchmark {name}")
    for number in range(answers):
        idea = WORDS[number % ideas]
        phrase = read_answer(f"{idea} {WORDS[200 + number]}")
        prompt.answers[phrase.spelling] = SeedAnswer(Place("", 0), phrase, idea)
    return prompt


@dataclass(frozen=True)
class SeatedPlayer:
    player_id: UUID
    token: str
    round_id: str = ""


@dataclass
class Deployment:
    runtime: Runtime  # in this process, for setting things up
    environment: dict[str, str]
    folder: Path
    stack: AsyncExitStack
    openai: Any
    postgres: Any = None
    redis: Any = None
    program: tuple[str, ...] | None = MAIN  # None forks, which starts sooner but shares memory
    script: Path = Path(MAIN[1])  # what a forked process runs
    _names: Iterator[int] = field(default_factory=count)

    @property
    def game(self) -> ThinkLink:
        return self.runtime.thinklink

    @property
    def _started_as(self) -> dict[str, object]:
        return {"program": self.program, "script": self.script}

    async def seed(self, *seeds: SeedPrompt) -> None:
        await import_seeds(self.game, seeds, Report())

    def serve(self, **settings: object) -> Any:
        variables = {f"THINKLINK_{name.upper()}": str(value) for name, value in settings.items()}
        return self.stack.enter_context(
            Server(self.environment | variables, self.folder, **self._started_as)
        ).ready()

    def serve_floor(self) -> Any:
        program = (sys.executable, str(ROOT / "benchmarks/floor.py"))
        return self.stack.enter_context(
            Server(self.environment, self.folder, program=program)
        ).ready()

    def work(self) -> Any:
        """The arq worker, where the stack has one."""
        if self.redis is None:
            return None
        return self.stack.enter_context(
            Process(self.environment, self.folder, "worker", **self._started_as)
        )

    async def seat(self, players: int, prompt_id: int | None = None) -> list[SeatedPlayer]:
        """New players, each in a paid round if a prompt is given."""

        def seat_one(tx: Transaction) -> SeatedPlayer:
            name = f"bench{next(self._names)}"
            player = Player(username=name, username_key=name, created_at=tx.now())
            tx.add(player)
            tx.flush()
            open_wallet(tx, player.player_id)
            token = tokens.issue(tx, player, os.urandom(32))
            deal = deal_prompt(tx, prompt_id) if prompt_id else None
            round_id = open_round(tx, self.game, player.player_id, deal).id.hex if deal else ""
            return SeatedPlayer(player.player_id, token, f"round_{round_id}")

        return await self.game.db.write(lambda tx: [seat_one(tx) for _ in range(players)])


@asynccontextmanager
async def open_deployment(
    stack_name: str, embeddings: str = "openai", connections: int = 10
) -> AsyncIterator[Deployment]:
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="thinklink-bench-")))
        openai = stack.enter_context(FakeOpenAI())
        environment = openai.environment | {
            "THINKLINK_DATA_DIR": str(folder),
            "THINKLINK_EMBEDDINGS": embeddings,
            "THINKLINK_DATABASE_CONNECTIONS": str(connections),
            "THINKLINK_TRUSTED_PROXIES": "127.0.0.1",
        }
        postgres = redis = None
        if stack_name == "postgresql":
            postgres = stack.enter_context(Postgres(find_postgres(), durable=True))
            redis = stack.enter_context(Redis(shutil.which("redis-server")))
            environment["THINKLINK_DATABASE_URL"] = postgres.new_database()
        runtime = await stack.enter_async_context(open_runtime(environment | _LENIENT))
        if redis:
            environment["THINKLINK_REDIS_URL"] = redis.url
        yield Deployment(runtime, environment, folder, stack, openai, postgres, redis)


def available_stacks() -> list[str]:
    if find_postgres() and shutil.which("redis-server"):
        return list(STACKS)
    print("Leaving out PostgreSQL, for want of pgvector or Redis.")
    return ["sqlite"]
