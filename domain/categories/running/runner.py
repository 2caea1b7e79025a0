"""Deals, times, judges and scores one game's plays."""

import asyncio
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID, uuid4, uuid5
from weakref import WeakValueDictionary

from adapters.errors import UnavailableError
from adapters.transaction import Transaction
from domain import limits
from domain.categories.daily.boards import board_of, closing_of, opening_of
from domain.categories.decks.dealer import Dealer
from domain.categories.decks.deck import Deck
from domain.categories.games.state import Moment
from domain.categories.judging.verdicts import Question, Verdict
from domain.categories.running.court import Court
from domain.categories.running.play import Gain, Game, Play, PlayRoom, caught_up, due_at, timed
from domain.categories.running.receipts import Sent
from domain.categories.running.stopwatch import Hold, Stopwatch
from domain.idempotency import stored_key
from domain.players.roster import lock_players
from domain.refusals import Code, Refusal
from domain.rooms.keeper import Change, Keeper
from domain.rooms.room import Room, Status
from domain.rooms.store import RoomStore, room_topic
from domain.values import Value
from domain.words.models import deadline

_HOLD_GRACE_SECONDS = 5
_JUDGE_ALLOWANCE = timedelta(hours=1)  # on top of a game's own time


@dataclass(frozen=True)
class Outcome:
    room: PlayRoom
    verdicts: tuple[Verdict, ...]


class Runner(Keeper[Play[Any]]):
    def __init__(self, court: Court, game: Game[Any]) -> None:
        self._play_type: Any = Play[game.state_type]  # type: ignore[name-defined]
        room_type = Room[self._play_type]  # type: ignore[name-defined]
        super().__init__(court.services, RoomStore(game.name, room_type, due_at, noun="play"))
        self.court = court
        self.game = game
        self._queues = WeakValueDictionary[tuple[UUID, UUID], asyncio.Lock]()

    async def start(self, player_id: UUID, key: str | None) -> PlayRoom:
        """A new play, unless the player has one open, or has had today's."""
        await self.services.limiter.spend(limits.CATEGORY_GAMES, player_id)
        await self.court.convene()
        return await self.db.write(self._start, player_id, key, await self.court.library.deck())

    async def quit(self, player_id: UUID, room_id: UUID) -> None:
        """A player alone keeps their score. One in a team gives up their seat."""
        await self.own(player_id, room_id)
        if self.game.seats > 1:
            await self.leave(player_id, room_id)
        else:
            await self.change(room_id, lambda room, _: room.closed())

    async def move(
        self, address: str, player_id: UUID, room_id: UUID, move: Value, key: str | None
    ) -> Outcome:
        await self.services.limiter.spend(limits.ROOM_MOVES, player_id)
        # Hanging up must not be a way to take back a move that is slow to be judged.
        return await self.court.errands.see_through(
            self._move(Sent(room_id, player_id, move, key), address)
        )

    async def change(self, room_id: UUID, change: Change[PlayRoom]) -> PlayRoom | None:
        def transact(tx: Transaction) -> PlayRoom | None:
            if stored := self.store.lock(tx, room_id):
                now = tx.now()
                return self._save(tx, stored, change(caught_up(stored, now), now), now)
            return None

        return await self.db.write(transact)

    def kept_open(self, room: PlayRoom, now: datetime) -> PlayRoom:
        if self.game.seats == 1:
            return room
        return room.but(closes_at=now + timedelta(seconds=self.court.rules.heist_idle_seconds))

    def id_for(self, player_id: UUID, key: str | None) -> UUID:
        """The same key gives the same id, which is what makes starting idempotent."""
        return uuid5(player_id, f"{self.game.name}:{stored_key(key)}") if key else uuid4()

    def new_play(self, state: Value, started_at: datetime | None) -> Play[Any]:
        stopwatch = Stopwatch(limit=self.game.seconds, running_since=started_at)
        play: Play[Any] = self._play_type(state=state, stopwatch=stopwatch)
        return play

    def _start(self, tx: Transaction, player_id: UUID, key: str | None, deck: Deck) -> PlayRoom:
        lock_players(tx, player_id)
        now = tx.now()
        day = now.date() if self.game.daily else None
        room_id = self.id_for(player_id, str(day) if day else key)
        if dealt := self._current(tx, room_id):
            return dealt
        if day:
            state = board_of(tx, self.game, day, Dealer(deck, self.services.random))
            closes_at = closing_of(day, self.court.rules)
        else:
            last = self.store.last_of(tx, player_id)
            if last and (last := self._current(tx, last.id)) and not last.is_closed:
                return last
            state = self.game.deal(Dealer(deck, self.services.random))
            closes_at = now + timedelta(seconds=self.game.seconds or 0) + _JUDGE_ALLOWANCE
        play = self.new_play(state, tx.now()).but(day=day)
        return self.store.open(tx, player_id, play, 1, closes_at, room_id)

    def _current(self, tx: Transaction, room_id: UUID) -> PlayRoom | None:
        stored = self.store.lock(tx, room_id)
        return self._save(tx, stored, stored, tx.now()) if stored else None

    async def _move(self, sent: Sent, address: str) -> Outcome:
        """Stops the clock, asks the judge outside any lock, then plays the move if it still can."""
        token = uuid4()
        # One move at a time, or a player could try many and have the accepted ones land first.
        queue = self._queues.setdefault((sent.room_id, sent.player_id), asyncio.Lock())
        async with AsyncExitStack() as turn:
            async with deadline(2 * self.services.settings.judge_seconds + _HOLD_GRACE_SECONDS):
                await turn.enter_async_context(queue)
                with self.db.events.watch(room_topic(sent.room_id)) as watch:
                    while (begun := await self.db.write(self._begin, sent, token)) is None:
                        await watch.wait(1)  # for a move in another process
            if isinstance(begun, Outcome):
                return begun
            try:
                verdicts = await self.court.hear(limits.Caller(address, sent.player_id), begun)
                return await self.db.write(self._finish, sent, token, verdicts)
            except Exception as error:
                await self._release(sent.room_id, token, is_refused=isinstance(error, Refusal))
                raise

    async def _release(self, room_id: UUID, token: UUID, *, is_refused: bool) -> None:
        def release(room: PlayRoom, now: datetime) -> PlayRoom:
            stopwatch = room.game.stopwatch.released(now, token)
            return timed(room, stopwatch.after_idle_move() if is_refused else stopwatch)

        with suppress(UnavailableError):  # the hold then lapses
            await self.change(room_id, release)

    def _begin(self, tx: Transaction, sent: Sent, token: UUID) -> Outcome | list[Question] | None:
        """None while the player's last move is still with the judge."""
        stored, room, now = self._locked(tx, sent)
        if (verdicts := sent.earlier_outcome(tx)) is not None:
            return Outcome(self._save(tx, stored, room, now), verdicts)
        if sent.player_id in room.game.stopwatch.holds:
            return None
        if not (questions := self._ask(tx, room, sent, now)):
            return self._apply(tx, stored, room, sent, (), now)
        seconds = self.services.settings.judge_seconds + _HOLD_GRACE_SECONDS
        hold = Hold(token=token, until=now + timedelta(seconds=seconds))
        stopwatch = room.game.stopwatch.held(sent.player_id, hold, now)
        held = room.but(game=room.game.but(stopwatch=stopwatch, verdicts=()))
        self._save(tx, stored, self.kept_open(held, now), now)
        return questions

    def _finish(
        self, tx: Transaction, sent: Sent, token: UUID, verdicts: tuple[Verdict, ...]
    ) -> Outcome:
        stored, room, now = self._locked(tx, sent)
        self._ask(tx, room, sent, now)  # someone else may have moved meanwhile
        hold = room.game.stopwatch.holds.get(sent.player_id)
        if hold is None or hold.token != token:
            raise UnavailableError("a verdict came after its move had lapsed")
        room = timed(room, room.game.stopwatch.released(now, token))
        return self._apply(tx, stored, room, sent, verdicts, now)

    def _locked(self, tx: Transaction, sent: Sent) -> tuple[PlayRoom, PlayRoom, datetime]:
        stored = self.store.lock(tx, sent.room_id)
        if stored is None or sent.player_id not in stored.seats:
            raise self.missing()
        now = tx.now()
        return stored, caught_up(stored, now), now

    def _ask(self, tx: Transaction, room: PlayRoom, sent: Sent, now: datetime) -> list[Question]:
        if room.status is Status.LOBBY:
            raise Refusal(Code.OUT_OF_TURN, "The game has not begun.")
        if room.status is Status.FINISHED:
            raise Refusal(Code.GAME_OVER, "The game is over.")
        questions: list[Question] = room.game.state.ask(sent.move, _moment(room, sent, now))
        if self.game.commons:
            self.game.commons.check(tx, room, sent.move)
        return questions

    def _apply(
        self,
        tx: Transaction,
        stored: PlayRoom,
        room: PlayRoom,
        sent: Sent,
        verdicts: tuple[Verdict, ...],
        now: datetime,
    ) -> Outcome:
        play = room.game
        state = play.state.apply(sent.move, verdicts, _moment(room, sent, now))
        room = room.but(game=play.but(state=state, verdicts=verdicts or play.verdicts))
        if state == play.state:
            room = timed(room, play.stopwatch.after_idle_move())
        if self.game.commons:
            self.game.commons.record(tx, room, verdicts)
        sent.keep_outcome(tx, verdicts)
        return Outcome(self._save(tx, stored, self.kept_open(room, now), now), verdicts)

    def _save(self, tx: Transaction, stored: PlayRoom, room: PlayRoom, now: datetime) -> PlayRoom:
        room = caught_up(room, now)
        play = room.game
        if (score := self.game.score(play.state)) > play.credited:
            earned_at = opening_of(play.day) if play.day else now
            for player_id in sorted(play.state.earners(room.seats)):
                gain = Gain(
                    self.game.name, player_id, play.credited, score, earned_at, play.state.beaten
                )
                self.game.ranking(tx, gain)
            room = room.but(game=play.but(credited=score))
        return room if room == stored else self.store.save(tx, room)


def _moment(room: PlayRoom, sent: Sent, now: datetime) -> Moment:
    return Moment(sent.player_id, room.game.stopwatch.elapsed(now))
