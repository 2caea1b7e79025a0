"""What players and time do to a Sync Think room."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from adapters.errors import UnavailableError
from adapters.transaction import Transaction
from domain import limits
from domain.players.bots import BOTS
from domain.refusals import Code, Refusal, not_found
from domain.rooms.store import RoomStore
from domain.services import Services
from domain.sync_think import rules, vocabulary
from domain.sync_think.judge import SynonymJudge
from domain.sync_think.rules import Game, SyncRoom, SyncRules
from domain.words.languages import LANGUAGES

ROOMS = RoomStore("sync_think", SyncRoom, rules.due_at)

_BOT_ID = next(iter(BOTS))
_BOT_RETRIES_AFTER = timedelta(seconds=10)

Change = Callable[[SyncRoom, datetime], SyncRoom]


@dataclass(frozen=True)
class SyncThink(Services):
    rules: SyncRules
    judge: SynonymJudge | None
    # Calls to the judge and for the bot. Losing one costs a delay, since the room has a deadline.
    errands: set[asyncio.Task[None]] = field(default_factory=set)

    async def aclose(self) -> None:
        for errand in self.errands:
            errand.cancel()
        await asyncio.gather(*self.errands, return_exceptions=True)


async def create_room(
    sync: SyncThink, player_id: UUID, language: str, *, synonyms: bool
) -> SyncRoom:
    await sync.limiter.spend(limits.ROOMS, player_id)
    if (language := language.strip().lower()) not in LANGUAGES:
        raise Refusal(Code.INVALID_INPUT, f"Choose from {', '.join(LANGUAGES)}.", field="language")
    if synonyms and sync.judge is None:
        message = "Synonyms need a chat model as judge, and this server has none."
        raise Refusal(Code.JUDGE_UNAVAILABLE, message, field="synonyms")
    game = Game(rules=sync.rules, language=language, synonyms=synonyms)
    closes_at = _idle_from(sync.db.clock(), game)
    return await sync.db.write(ROOMS.open, player_id, game, sync.rules.sync_max_players, closes_at)


async def join_room(sync: SyncThink, address: str, player_id: UUID, code: str) -> SyncRoom:
    await sync.limiter.spend(limits.JOINS, player_id)
    await sync.limiter.spend(limits.CODE_TRIES, address)
    room_id = await sync.db.read(ROOMS.id_for_code, code)
    room = await advance_room(sync, room_id) if room_id else None
    if room is None or room.is_closed:
        raise Refusal(Code.NOT_FOUND, "No open room has that code.", field="code")
    joined = await _act(sync, room.id, None, lambda room, _: room.joined_by(player_id))
    await sync.db.write(ROOMS.remember, player_id, room.id)
    return joined


async def leave_room(sync: SyncThink, player_id: UUID, room_id: UUID) -> None:
    await _act(sync, room_id, player_id, lambda room, _: room.left_by(player_id))


async def seat_bot(sync: SyncThink, player_id: UUID, room_id: UUID, *, seated: bool) -> SyncRoom:
    def change(room: SyncRoom, _now: datetime) -> SyncRoom:
        room.check_host(player_id)
        return room.joined_by(_BOT_ID) if seated else room.left_by(_BOT_ID)

    await sync.limiter.spend(limits.ROOM_MOVES, player_id)
    return await _act(sync, room_id, player_id, change)


async def start_game(sync: SyncThink, player_id: UUID, room_id: UUID) -> SyncRoom:
    await sync.limiter.spend(limits.ROOM_MOVES, player_id)
    language = (await _own_room(sync, player_id, room_id)).game.language
    spares = await vocabulary.spare_words(sync, language)
    return await _act(
        sync, room_id, player_id, lambda room, now: rules.start(room, player_id, spares, now)
    )


async def submit_word(
    sync: SyncThink, player_id: UUID, room_id: UUID, level: int, text: str
) -> SyncRoom:
    await sync.limiter.spend(limits.ROOM_MOVES, player_id)
    room = await _own_room(sync, player_id, room_id)
    rules.check_turn(room, player_id, level)
    word = await vocabulary.read_word(sync, room.game, text)
    return await _act(
        sync, room_id, player_id, lambda room, _: rules.give_word(room, player_id, level, word)
    )


async def visible_room(sync: SyncThink, player_id: UUID, room: SyncRoom | None) -> SyncRoom | None:
    """A read first does whatever is overdue."""
    if (
        room
        and player_id in room.seats
        and (due_at := ROOMS.due_at(room))
        and sync.db.clock() >= due_at
    ):
        room = await advance_room(sync, room.id)
    return room if room and player_id in room.seats else None


async def current_room(sync: SyncThink, player_id: UUID) -> SyncRoom | None:
    room_id = await sync.db.read(ROOMS.last_of, player_id)
    room = (
        await visible_room(sync, player_id, await sync.db.read(ROOMS.find, room_id))
        if room_id
        else None
    )
    return None if room is None or room.is_closed else room


async def advance_room(sync: SyncThink, room_id: UUID) -> SyncRoom | None:
    """Ends a level, moves the bot or closes the room, if it is time. Safe to run twice."""
    return await _change(sync, room_id, lambda room, _: room)


async def _own_room(sync: SyncThink, player_id: UUID, room_id: UUID) -> SyncRoom:
    if room := await visible_room(sync, player_id, await sync.db.read(ROOMS.find, room_id)):
        return room
    raise not_found("room", "room_id")


async def _act(sync: SyncThink, room_id: UUID, seated_id: UUID | None, change: Change) -> SyncRoom:
    """A person's move, which also keeps the room open."""

    def act(room: SyncRoom, now: datetime) -> SyncRoom:
        if room.is_closed or (seated_id and seated_id not in room.seats):
            raise not_found("open room", "room_id")
        changed = change(room, now)
        if changed == room or changed.is_closed:
            return changed
        return changed.but(closes_at=_idle_from(now, room.game))

    if room := await _change(sync, room_id, act):
        return room
    raise not_found("room", "room_id")


async def _change(sync: SyncThink, room_id: UUID, change: Change) -> SyncRoom | None:
    """The one transaction that finds a call to be due is the one that makes it."""

    def transact(tx: Transaction) -> tuple[SyncRoom, bool, bool] | None:
        stored = ROOMS.lock(tx, room_id)
        if stored is None:
            return None
        now = tx.now()
        room = rules.advance(change(rules.advance(stored, now, sync.random), now), now, sync.random)
        needs_judge = room.game.is_judging and not stored.game.is_judging
        needs_bot = room.game.bot_moves_at is not None and now >= room.game.bot_moves_at
        if needs_bot:
            room = room.but(game=room.game.but(bot_moves_at=now + _BOT_RETRIES_AFTER))
        return (room if room == stored else ROOMS.save(tx, room)), needs_judge, needs_bot

    if (outcome := await sync.db.write(transact)) is None:
        return None
    room, needs_judge, needs_bot = outcome
    if needs_judge:
        _send_on(sync, _ask_judge(sync, room))
    if needs_bot:
        _send_on(sync, _move_bot(sync, room))
    return room


async def _ask_judge(sync: SyncThink, asked: SyncRoom) -> None:
    game, synonyms = asked.game, None
    if sync.judge and game.level:
        texts = [word.text for word in game.level.leftovers.values()]
        synonyms = await sync.judge.group(game.language, texts, game.rules.sync_judge_seconds)

    def deliver(room: SyncRoom, now: datetime) -> SyncRoom:
        is_awaited = room.game.level == game.level
        return rules.take_verdict(room, synonyms, now, sync.random) if is_awaited else room

    with suppress(UnavailableError):
        await _change(sync, asked.id, deliver)


async def _move_bot(sync: SyncThink, seen: SyncRoom) -> None:
    number = len(seen.game.played)
    with suppress(Refusal, UnavailableError):  # the level has gone on without it
        word = await vocabulary.bot_word(sync, seen.game)
        await _change(sync, seen.id, lambda room, _: rules.give_word(room, _BOT_ID, number, word))


def _send_on(sync: SyncThink, errand: Coroutine[Any, Any, None]) -> None:
    task = asyncio.create_task(errand)
    sync.errands.add(task)
    task.add_done_callback(sync.errands.discard)


def _idle_from(now: datetime, game: Game) -> datetime:
    return now + timedelta(seconds=game.rules.sync_idle_seconds)
