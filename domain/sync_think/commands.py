"""What players and time do to a Sync Think room."""

from datetime import datetime, timedelta
from uuid import UUID

import structlog

from adapters.errors import ProviderError, UnavailableError
from adapters.transaction import Transaction
from domain.common import limits
from domain.common.idempotency import Command
from domain.common.refusals import Code, Refusal
from domain.players.bots import BOTS
from domain.players.lookup import lock_players
from domain.rooms.service import Change, RoomService
from domain.rooms.store import RoomStore, room_topic
from domain.services import Services
from domain.sync_think import rules, vocabulary
from domain.sync_think.judge import SynonymJudge
from domain.sync_think.rules import Game, SyncRoom, SyncRules
from domain.words.languages import LANGUAGES

_BOT_ID = next(iter(BOTS))

log = structlog.get_logger()


class SyncThink(RoomService[Game]):
    def __init__(self, services: Services, numbers: SyncRules, judge: SynonymJudge | None) -> None:
        store = RoomStore(
            "sync_think",
            SyncRoom,
            game_due_at=lambda room: room.game.ends_at,
            bot_moves_at=lambda room: room.game.bot_moves_at,
        )
        super().__init__(services, store)
        self.rules = numbers
        self.judge = judge

    async def create(
        self, player_id: UUID, language: str, key: str | None, *, synonyms: bool
    ) -> SyncRoom:
        await self.services.limiter.spend(limits.ROOMS, player_id)
        if (language := language.strip().lower()) not in LANGUAGES:
            raise Refusal(
                Code.INVALID_INPUT,
                "Choose from {languages}.",
                reason="LANGUAGE",
                field="language",
                languages=", ".join(LANGUAGES),
            )
        if synonyms and self.judge is None:
            raise Refusal(
                Code.JUDGE_UNAVAILABLE,
                "Synonyms need a chat model as judge, and this server has none.",
                field="synonyms",
            )
        if synonyms and self.judge:
            self.judge.wake()  # it can load while the players gather
        game = Game(rules=self.rules, language=language, synonyms=synonyms)
        command = Command(player_id, self.store.game, key, (language, synonyms))

        def open_once(tx: Transaction) -> SyncRoom | None:
            lock_players(tx, player_id)
            if first := command.earlier_outcome(tx):
                return self.store.find(tx, UUID(first))
            seats, closes_at = self.rules.sync_max_players, _idle_from(tx.now(), game)
            room = self.store.open(tx, player_id, game, seats, closes_at)
            command.keep_outcome(tx, room.id)
            return room

        room = await self.visible(player_id, await self.db.write(open_once))
        if room is None:  # a resend, from one who has left since
            raise self.missing()
        return room

    async def seat_bot(
        self, player_id: UUID, room_id: UUID, key: str | None, *, seated: bool
    ) -> SyncRoom:
        def change(room: SyncRoom, _now: datetime) -> SyncRoom:
            room.check_host(player_id)
            return room.joined_by(_BOT_ID) if seated else room.left_by(_BOT_ID)

        await self.services.limiter.spend(limits.ROOM_MOVES, player_id)
        command = Command(player_id, room_topic(room_id), key, ("bot", seated))
        return await self.act(room_id, player_id, change, command)

    async def start(self, player_id: UUID, room_id: UUID, key: str | None) -> SyncRoom:
        await self.services.limiter.spend(limits.ROOM_MOVES, player_id)
        language = (await self.own(player_id, room_id)).game.language
        spares = await vocabulary.spare_words(self.services, language)
        command = Command(player_id, room_topic(room_id), key, "start")
        return await self.act(
            room_id, player_id, lambda room, now: rules.start(room, player_id, spares, now), command
        )

    async def submit_word(
        self, player_id: UUID, room_id: UUID, key: str | None, level: int, text: str
    ) -> SyncRoom:
        await self.services.limiter.spend(limits.ROOM_MOVES, player_id)
        command = Command(player_id, room_topic(room_id), key, (level, text))
        room = await self.own(player_id, room_id)
        if key and await self.db.read(command.earlier_outcome) is not None:
            return room
        rules.check_turn(room, player_id, level)
        word = await vocabulary.read_word(self.services, room.game, text)
        return await self.act(
            room_id,
            player_id,
            lambda room, _: rules.give_word(room, player_id, level, word),
            command,
        )

    async def move_bot(self, room_id: UUID) -> None:
        """A job, as a challenge's bot is. Safe to run twice."""
        seen = await self.db.read(self.store.find, room_id)
        due_at = seen.game.bot_moves_at if seen else None
        if seen is None or due_at is None or self.db.clock() < due_at:
            return
        word = await vocabulary.bot_word(self.services, seen.game)

        def move(room: SyncRoom, _now: datetime) -> SyncRoom:
            if room.game.bot_moves_at != due_at:  # it has moved, or the level went on without it
                return room
            return rules.give_word(room, _BOT_ID, len(seen.game.played), word)

        await self.change(room_id, move)

    def kept_open(self, room: SyncRoom, now: datetime) -> SyncRoom:
        return room.but(closes_at=_idle_from(now, room.game))

    def put_off(self, room: SyncRoom, delay: timedelta) -> SyncRoom:
        game = room.game
        ends_at, bot_moves_at, closes_at = (
            at and at + delay for at in (game.ends_at, game.bot_moves_at, room.closes_at)
        )
        return room.but(
            closes_at=closes_at, game=game.but(ends_at=ends_at, bot_moves_at=bot_moves_at)
        )

    def save_changed(self, tx: Transaction, stored: SyncRoom, change: Change[SyncRoom]) -> SyncRoom:
        now, random = tx.now(), self.services.random
        room = rules.advance(change(rules.advance(stored, now, random), now), now, random)
        return room if room == stored else self.store.save(tx, room)

    def after_commit(self, before: SyncRoom, after: SyncRoom) -> None:
        if after.game.is_judging and not before.game.is_judging:
            self.services.background.start(self._judge_level(after))

    async def _judge_level(self, asked: SyncRoom) -> None:
        def ending_with(synonyms: list[set[str]] | None) -> Change[SyncRoom]:
            return lambda room, now: (
                rules.take_verdict(room, synonyms, now, self.services.random)
                if room.game.level == asked.game.level
                else room
            )

        try:
            await self.with_judge(
                asked.id,
                self._synonyms(asked.game),
                deliver=lambda synonyms: self.change(asked.id, ending_with(synonyms)),
                give_up=lambda _: ending_with(None),
            )
        except (ProviderError, UnavailableError) as error:
            log.warning("The synonym judge failed", cause=str(error))

    async def _synonyms(self, game: Game) -> list[set[str]]:
        if self.judge is None or game.level is None:
            raise ProviderError("this server has no chat model")
        texts = [word.text for word in game.level.leftovers.values()]
        return await self.judge.group(game.language, texts, game.rules.sync_judge_seconds)


def _idle_from(now: datetime, game: Game) -> datetime:
    return now + timedelta(seconds=game.rules.sync_idle_seconds)
