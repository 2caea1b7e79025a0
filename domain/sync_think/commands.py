"""What players and time do to a Sync Think room."""

from contextlib import suppress
from datetime import datetime, timedelta
from uuid import UUID

from adapters.errands import Errands
from adapters.errors import UnavailableError
from adapters.transaction import Transaction
from domain import limits
from domain.players.bots import BOTS
from domain.refusals import Code, Refusal
from domain.rooms.keeper import Change, Keeper
from domain.rooms.store import RoomStore
from domain.services import Services
from domain.sync_think import rules, vocabulary
from domain.sync_think.judge import SynonymJudge
from domain.sync_think.rules import Game, SyncRoom, SyncRules
from domain.words.languages import LANGUAGES

_BOT_ID = next(iter(BOTS))
_BOT_RETRIES_AFTER = timedelta(seconds=10)


class SyncThink(Keeper[Game]):
    def __init__(self, services: Services, numbers: SyncRules, judge: SynonymJudge | None) -> None:
        super().__init__(services, RoomStore("sync_think", SyncRoom, rules.due_at))
        self.rules = numbers
        self.judge = judge
        # Calls to the judge and for the bot. Losing one costs a delay: the room has a deadline.
        self.errands = Errands()

    async def create(self, player_id: UUID, language: str, *, synonyms: bool) -> SyncRoom:
        await self.services.limiter.spend(limits.ROOMS, player_id)
        if (language := language.strip().lower()) not in LANGUAGES:
            message = f"Choose from {', '.join(LANGUAGES)}."
            raise Refusal(Code.INVALID_INPUT, message, field="language")
        if synonyms and self.judge is None:
            message = "Synonyms need a chat model as judge, and this server has none."
            raise Refusal(Code.JUDGE_UNAVAILABLE, message, field="synonyms")
        game = Game(rules=self.rules, language=language, synonyms=synonyms)
        seats, closes_at = self.rules.sync_max_players, _idle_from(self.db.clock(), game)
        return await self.db.write(self.store.open, player_id, game, seats, closes_at)

    async def seat_bot(self, player_id: UUID, room_id: UUID, *, seated: bool) -> SyncRoom:
        def change(room: SyncRoom, _now: datetime) -> SyncRoom:
            room.check_host(player_id)
            return room.joined_by(_BOT_ID) if seated else room.left_by(_BOT_ID)

        await self.services.limiter.spend(limits.ROOM_MOVES, player_id)
        return await self.act(room_id, player_id, change)

    async def start(self, player_id: UUID, room_id: UUID) -> SyncRoom:
        await self.services.limiter.spend(limits.ROOM_MOVES, player_id)
        language = (await self.own(player_id, room_id)).game.language
        spares = await vocabulary.spare_words(self.services, language)
        return await self.act(
            room_id, player_id, lambda room, now: rules.start(room, player_id, spares, now)
        )

    async def submit_word(self, player_id: UUID, room_id: UUID, level: int, text: str) -> SyncRoom:
        await self.services.limiter.spend(limits.ROOM_MOVES, player_id)
        room = await self.own(player_id, room_id)
        rules.check_turn(room, player_id, level)
        word = await vocabulary.read_word(self.services, room.game, text)
        return await self.act(
            room_id, player_id, lambda room, _: rules.give_word(room, player_id, level, word)
        )

    def kept_open(self, room: SyncRoom, now: datetime) -> SyncRoom:
        return room.but(closes_at=_idle_from(now, room.game))

    async def change(self, room_id: UUID, change: Change[SyncRoom]) -> SyncRoom | None:
        """The one transaction that finds a call to be due is the one that makes it."""

        def transact(tx: Transaction) -> tuple[SyncRoom, bool, bool] | None:
            stored = self.store.lock(tx, room_id)
            if stored is None:
                return None
            now, random = tx.now(), self.services.random
            room = rules.advance(change(rules.advance(stored, now, random), now), now, random)
            needs_judge = room.game.is_judging and not stored.game.is_judging
            needs_bot = room.game.bot_moves_at is not None and now >= room.game.bot_moves_at
            if needs_bot:
                room = room.but(game=room.game.but(bot_moves_at=now + _BOT_RETRIES_AFTER))
            return (room if room == stored else self.store.save(tx, room)), needs_judge, needs_bot

        if (outcome := await self.db.write(transact)) is None:
            return None
        room, needs_judge, needs_bot = outcome
        if needs_judge:
            self.errands.send(self._ask_judge(room))
        if needs_bot:
            self.errands.send(self._move_bot(room))
        return room

    async def _ask_judge(self, asked: SyncRoom) -> None:
        game, synonyms = asked.game, None
        if self.judge and game.level:
            texts = [word.text for word in game.level.leftovers.values()]
            synonyms = await self.judge.group(game.language, texts, game.rules.sync_judge_seconds)

        def deliver(room: SyncRoom, now: datetime) -> SyncRoom:
            if room.game.level != game.level:
                return room
            return rules.take_verdict(room, synonyms, now, self.services.random)

        with suppress(UnavailableError):
            await self.change(asked.id, deliver)

    async def _move_bot(self, seen: SyncRoom) -> None:
        number = len(seen.game.played)
        with suppress(Refusal, UnavailableError):  # the level has gone on without it
            word = await vocabulary.bot_word(self.services, seen.game)
            await self.change(seen.id, lambda room, _: rules.give_word(room, _BOT_ID, number, word))


def _idle_from(now: datetime, game: Game) -> datetime:
    return now + timedelta(seconds=game.rules.sync_idle_seconds)
