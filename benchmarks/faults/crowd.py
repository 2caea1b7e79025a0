"""Every game at once, each played over and over by new guests."""

import asyncio
import json
import traceback
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any

import httpx2

from benchmarks.deployment import Deployment, made_up_prompt
from benchmarks.faults.categories import play_alone, play_heist
from benchmarks.faults.coins import move_coins
from benchmarks.faults.parties import play_party
from benchmarks.faults.players import Venue
from benchmarks.faults.record import Record
from benchmarks.faults.rounds import play_challenge, play_solo
from benchmarks.faults.sync_think import play_sync_think
from benchmarks.light_client import Json
from domain.categories.decks.files import bundled_deck
from domain.operating.keys import create_key
from domain.operating.operator import COMMAND_LINE, Author
from tests.support.categories import deck_judge
from tests.support.receiver import ADD, Receiver

# So short that deadlines pass all the time.
_SECONDS = {
    "idle": 6,
    "challenge": 4,
    "pending": 4,
    "sync_level": 4,
    "sync_judge": 1,
    "sync_idle": 15,
    "daily_grace": 1,
    "daily_counting": 2,
    "heist_idle": 15,
    **dict.fromkeys(["heist_naming", "heist_claiming", "heist_challenging"], 4),
    **dict.fromkeys(["pile", "bridge", "threaded", "stretch", "inverse", "misfit", "hidden"], 6),
}
_SETTINGS = {f"THINKLINK_{name.upper()}_SECONDS": str(each) for name, each in _SECONDS.items()} | {
    "THINKLINK_JUDGE": "openai",
    "THINKLINK_SYNC_LEVELS": "3",
    "THINKLINK_HEIST_TURNS": "1",
}
_TABLES: tuple[Callable[[Venue], Awaitable[None]], ...] = (
    play_solo,
    play_challenge,
    play_party,
    play_sync_think,
    play_heist,
    partial(play_alone, games=("pile", "inverse", "bridge", "misfit")),
    partial(play_alone, games=("threaded", "hidden", "stretch")),
    partial(play_alone, games=("bench", "coalition", "daily_pile")),
    move_coins,
)


@dataclass
class Crowd:
    venue: Venue
    receiver: Any  # of every webhook event

    @asynccontextmanager
    async def playing(self) -> AsyncIterator[None]:
        """Leaving the block waits for the games that are under way."""
        is_over = False

        async def keep_playing(play: Callable[[Venue], Awaitable[None]]) -> None:
            while not is_over:
                try:
                    await play(self.venue)
                except Exception:  # noqa: BLE001 (the other games, and the checks, still tell much)
                    self.venue.record.problems.append(traceback.format_exc(limit=-2))

        async with asyncio.TaskGroup() as tables:
            for play in _TABLES:
                tables.create_task(keep_playing(play))
            yield
            is_over = True


async def prepare(deployment: Deployment) -> None:
    """Comes before the servers start."""
    deployment.environment |= _SETTINGS
    deployment.openai.reply = _judge
    bundled_deck()  # or reading it would hold up every player at the first move
    await deployment.seed(*(made_up_prompt(n, answers=50, ideas=20) for n in range(4)))


def _judge(question: Json) -> str:
    is_for_synonyms = "language" in question
    return json.dumps({"groups": []}) if is_for_synonyms else deck_judge(question)


@asynccontextmanager
async def open_crowd(
    deployment: Deployment, servers: list[Any], thinking_seconds: float, dice: Random
) -> AsyncIterator[Crowd]:
    author = Author(COMMAND_LINE)
    key = await deployment.game.db.write(create_key, author, "shop", is_read_only=False)
    async with httpx2.AsyncClient(timeout=30) as http:
        venue = Venue(http, [each.url for each in servers], key, thinking_seconds, dice, Record())
        with Receiver() as receiver:
            await venue.operate(ADD, url=receiver.url)
            yield Crowd(venue, receiver)
