"""Deals, times, judges and scores one game's plays."""

import asyncio
from collections.abc import Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial
from typing import Any
from uuid import UUID, uuid4
from weakref import WeakValueDictionary

from pydantic import TypeAdapter

from adapters.deadline import deadline
from adapters.errors import UnavailableError
from adapters.transaction import Transaction
from domain.categories.daily.boards import board_of, closing_of, opening_of
from domain.categories.decks.dealer import Dealer
from domain.categories.decks.deck import Deck
from domain.categories.judge.verdicts import Question, Verdict
from domain.categories.rules.state import MoveContext
from domain.categories.runner.doubts import Doubts
from domain.categories.runner.play import (
    Game,
    Play,
    PlayRoom,
    ScoreGain,
    advanced_to,
    due_at,
    in_total,
    with_stopwatch,
)
from domain.categories.runner.repeats import check_not_repeated, overturned_among
from domain.categories.runner.services import CategoryServices
from domain.categories.runner.stopwatch import Pause, Stopwatch
from domain.common import limits
from domain.common.idempotency import Command
from domain.common.refusals import Code, Refusal
from domain.common.values import Value
from domain.players.lookup import lock_players
from domain.rooms.room import Room, Status
from domain.rooms.service import Change, RoomService
from domain.rooms.store import RoomStore, room_topic

_PAUSE_GRACE_SECONDS = 5
_JUDGE_ALLOWANCE = timedelta(hours=1)  # on top of a game's own time
_VERDICTS = TypeAdapter(tuple[Verdict, ...])


@dataclass(frozen=True)
class MoveResult:
    room: PlayRoom
    verdicts: tuple[Verdict, ...]


@dataclass(frozen=True)
class SentMove:
    room_id: UUID
    player_id: UUID
    move: Value
    key: str | None

    @property
    def command(self) -> Command:
        return Command(self.player_id, room_topic(self.room_id), self.key, self.move)


class Runner(RoomService[Play[Any]]):
    def __init__(self, shared: CategoryServices, game: Game[Any]) -> None:
        self._play_type: Any = Play[game.state_type]  # type: ignore[name-defined]
        room_type = Room[self._play_type]  # type: ignore[name-defined]
        super().__init__(shared.services, RoomStore(game.name, room_type, due_at, noun="play"))
        self.shared = shared
        self.game = game
        self._queues = WeakValueDictionary[tuple[UUID, UUID], asyncio.Lock]()

    async def start(self, player_id: UUID, key: str | None) -> PlayRoom:
        """A new play or lobby, unless the player has one open, or has had today's."""
        if self.game.lobby:
            await self.services.limiter.spend(limits.ROOMS, player_id)
            self.shared.wake_judge()  # it can load while the players gather
        else:
            await self.services.limiter.spend(limits.CATEGORY_GAMES, player_id)
            await self.shared.prepare_judge()
        command = Command(player_id, self.game.name, key)
        room = await self.db.write(self._start_once, command, await self.shared.decks.deck())
        if room is None or player_id not in room.seats:  # a resend, from one who has left since
            raise self.missing()
        return room

    async def arrange(
        self, player_id: UUID, room_id: UUID, key: str | None, arrange: Callable[[Any], Value]
    ) -> PlayRoom:
        """Changes the state in a way that needs no judge and no turn, such as choosing a side."""

        def change(room: PlayRoom, _now: datetime) -> PlayRoom:
            return room.but(game=room.game.but(state=arrange(room.game.state)))

        await self.services.limiter.spend(limits.ROOM_MOVES, player_id)
        return await self.act(
            room_id, player_id, change, Command(player_id, room_topic(room_id), key, "arrange")
        )

    async def begin(self, player_id: UUID, room_id: UUID, key: str | None) -> PlayRoom:
        """For the host of a lobby."""

        def change(room: PlayRoom, now: datetime) -> PlayRoom:
            room = room.started_by(player_id, self.game.lobby.fewest if self.game.lobby else 1)
            return room.but(game=self._new_play(room.game.state.begun(dealer), now))

        await self.services.limiter.spend(limits.ROOM_MOVES, player_id)
        command = Command(player_id, room_topic(room_id), key, "begin")
        room = await self.own(player_id, room_id)
        if key and await self.db.read(command.earlier_outcome) is not None:
            return room
        room.check_host(player_id)
        await self.shared.prepare_judge()
        dealer = Dealer(await self.shared.decks.deck(), self.services.random)
        return await self.act(room_id, player_id, change, command)

    async def quit(self, player_id: UUID, room_id: UUID, key: str | None) -> None:
        """A player alone keeps their score. One among others gives up their seat."""
        if self.game.lobby:
            await self.leave(player_id, room_id, key)
        else:
            await self.own(player_id, room_id)
            await self.change(room_id, lambda room, _: room.closed())

    async def move(self, sent: SentMove, address: str) -> MoveResult:
        await self.services.limiter.spend(limits.ROOM_MOVES, sent.player_id)
        # Hanging up must not be a way to take back a move that is slow to be judged.
        return await self.services.background.finish_anyway(self._move(sent, address))

    def save_changed(self, tx: Transaction, stored: PlayRoom, change: Change[PlayRoom]) -> PlayRoom:
        now = tx.now()
        return self._save(tx, stored, change(advanced_to(stored, now), now), now)

    def kept_open(self, room: PlayRoom, now: datetime) -> PlayRoom:
        lobby = self.game.lobby
        return room.but(closes_at=now + timedelta(seconds=lobby.idle_seconds)) if lobby else room

    def without(self, room: PlayRoom, player_id: UUID, host_id: UUID) -> PlayRoom:
        room = super().without(room, player_id, host_id)
        if room.status is Status.PLAYING and room.game.state.seated(room.seats).is_over:
            raise Refusal(
                Code.GAME_IN_PROGRESS,
                "That would end the game. Play it out, in case they come back.",
                reason="LAST_OF_TEAM",
            )
        return room

    def put_off(self, room: PlayRoom, delay: timedelta) -> PlayRoom:
        if self.game.daily and self.game.seconds is None:
            return room
        stopwatch = room.game.stopwatch
        since, closes_at = (at and at + delay for at in (stopwatch.running_since, room.closes_at))
        room = with_stopwatch(room, stopwatch.but(running_since=since))
        return room if self.game.daily else room.but(closes_at=closes_at)  # midnight does not move

    def _start_once(self, tx: Transaction, command: Command, deck: Deck) -> PlayRoom | None:
        player_id = command.player_id
        lock_players(tx, player_id)
        if first := command.earlier_outcome(tx):
            return self._current(tx, UUID(first))
        last = self.store.last_of(tx, player_id)
        last = last and self._current(tx, last.id)
        if (
            last
            and player_id in last.seats
            and (last.game.day == tx.now().date() if self.game.daily else not last.is_closed)
        ):
            command.keep_outcome(tx, last.id)  # a resend may come after it, or its day, has ended
            return last
        room = self._open(tx, player_id, Dealer(deck, self.services.random), last)
        command.keep_outcome(tx, room.id)
        return room

    def _open(
        self, tx: Transaction, player_id: UUID, dealer: Dealer, last: PlayRoom | None
    ) -> PlayRoom:
        game, now = self.game, tx.now()
        if game.lobby:
            play = self._new_play(game.deal(dealer).seated([player_id]), None)
            closes_at = now + timedelta(seconds=game.lobby.idle_seconds)
        elif game.daily:
            board = board_of(tx, game, now.date(), dealer)
            play = self._new_play(board, tx.now()).but(day=now.date())
            closes_at = closing_of(now.date(), self.shared.daily)
        else:
            play = self._new_play(game.deal(dealer), tx.now())
            closes_at = now + timedelta(seconds=game.seconds or 0) + _JUDGE_ALLOWANCE
            if game.ranking is in_total:
                is_practice = last is not None and last.game.opened_on == now.date()
                play = play.but(opened_on=now.date(), is_practice=is_practice)
        return self.store.open(tx, player_id, play, game.lobby.most if game.lobby else 1, closes_at)

    def _new_play(self, state: Value, started_at: datetime | None) -> Play[Any]:
        stopwatch = Stopwatch(limit=self.game.seconds, running_since=started_at)
        doubts = Doubts(most=self.shared.free_doubts, left=self.shared.free_doubts)
        play: Play[Any] = self._play_type(state=state, stopwatch=stopwatch, doubts=doubts)
        return play

    def _current(self, tx: Transaction, room_id: UUID) -> PlayRoom | None:
        stored = self.store.lock(tx, room_id)
        return self._save(tx, stored, stored, tx.now()) if stored else None

    async def _move(self, sent: SentMove, address: str) -> MoveResult:
        """Stops the clock, asks the judge outside any lock, then plays the move if it still can."""
        token = uuid4()
        # One move at a time, or a player could try many and have the accepted ones land first.
        queue = self._queues.setdefault((sent.room_id, sent.player_id), asyncio.Lock())
        async with AsyncExitStack() as turn:
            async with deadline(2 * self.services.settings.judge_seconds + _PAUSE_GRACE_SECONDS):
                await turn.enter_async_context(queue)
                with self.db.events.watch(room_topic(sent.room_id)) as watch:
                    while (begun := await self.db.write(self._begin, sent, token)) is None:
                        await watch.wait(1)  # for a move in another process
            if isinstance(begun, MoveResult):
                return begun
            return await self.with_judge(
                sent.room_id,
                self.shared.judge_move(limits.Caller(address, sent.player_id), begun),
                deliver=lambda verdicts: self.db.write(self._finish, sent, token, verdicts),
                give_up=lambda error: partial(_resumed, token, is_idle=isinstance(error, Refusal)),
            )

    def _begin(
        self, tx: Transaction, sent: SentMove, token: UUID
    ) -> MoveResult | list[Question] | None:
        """None while the player's last move is still with the judge."""
        stored, room, now = self._locked(tx, sent)
        if (first := sent.command.earlier_outcome(tx)) is not None:
            return MoveResult(self._save(tx, stored, room, now), _VERDICTS.validate_json(first))
        if sent.player_id in room.game.stopwatch.holds:
            return None
        if not (questions := self._ask(tx, room, sent, now)):
            return self._apply(tx, stored, room, sent, (), now)
        seconds = self.services.settings.judge_seconds + _PAUSE_GRACE_SECONDS
        pause = Pause(token=token, until=now + timedelta(seconds=seconds))
        stopwatch = room.game.stopwatch.paused(sent.player_id, pause, now)
        paused = room.but(game=room.game.but(stopwatch=stopwatch, verdicts=()))
        self._save(tx, stored, self.kept_open(paused, now), now)
        return questions

    def _finish(
        self, tx: Transaction, sent: SentMove, token: UUID, verdicts: tuple[Verdict, ...]
    ) -> MoveResult:
        stored, room, now = self._locked(tx, sent)
        self._ask(tx, room, sent, now)  # someone else may have moved meanwhile
        pause = room.game.stopwatch.holds.get(sent.player_id)
        if pause is None or pause.token != token:
            raise UnavailableError("a verdict came after its move had lapsed")
        room = with_stopwatch(room, room.game.stopwatch.without_pause(now, token))
        return self._apply(tx, stored, room, sent, verdicts, now)

    def _locked(self, tx: Transaction, sent: SentMove) -> tuple[PlayRoom, PlayRoom, datetime]:
        stored = self.store.lock(tx, sent.room_id)
        if stored is None or sent.player_id not in stored.seats:
            raise self.missing()
        now = tx.now()
        return stored, advanced_to(stored, now), now

    def _ask(
        self, tx: Transaction, room: PlayRoom, sent: SentMove, now: datetime
    ) -> list[Question]:
        if room.status is Status.LOBBY:
            raise Refusal(Code.OUT_OF_TURN, "The game has not begun.", reason="NOT_BEGUN")
        if room.status is Status.FINISHED:
            raise Refusal(Code.GAME_OVER, "The game is over.")
        play, overturned = room.game, overturned_among(tx, room.game.turned_down)
        at = replace(_context_of(room, sent, now), overturned=overturned)
        questions: list[Question] = play.state.ask(sent.move, at)
        check_not_repeated(questions, [each for each in play.turned_down if each not in overturned])
        if self.game.shared_day:
            self.game.shared_day.check(tx, room, sent.move)
        return questions

    def _apply(
        self,
        tx: Transaction,
        stored: PlayRoom,
        room: PlayRoom,
        sent: SentMove,
        verdicts: tuple[Verdict, ...],
        now: datetime,
    ) -> MoveResult:
        before = room.game
        play = before.after(sent.move, verdicts, _context_of(room, sent, now))
        room, verdicts = room.but(game=play), play.verdicts if verdicts else ()
        if (play.state, play.doubts) == (before.state, before.doubts):
            room = with_stopwatch(room, play.stopwatch.after_idle_move())
        if self.game.shared_day:
            self.game.shared_day.record(tx, room, verdicts)
        sent.command.keep_outcome(tx, _VERDICTS.dump_json(verdicts).decode())
        return MoveResult(self._save(tx, stored, self.kept_open(room, now), now), verdicts)

    def _save(self, tx: Transaction, stored: PlayRoom, room: PlayRoom, now: datetime) -> PlayRoom:
        room = advanced_to(room, now)
        play = room.game
        if (score := self.game.score(play.state)) > play.credited and not play.is_practice:
            earned_at = opening_of(day) if (day := play.day or play.opened_on) else now
            for player_id in sorted(play.state.earners(room.seats)):
                gain = ScoreGain(
                    self.game.name, player_id, play.credited, score, earned_at, play.state.beaten
                )
                self.game.ranking(tx, gain)
            room = room.but(game=play.but(credited=score))
        return room if room == stored else self.store.save(tx, room)


def _resumed(token: UUID, room: PlayRoom, now: datetime, *, is_idle: bool) -> PlayRoom:
    stopwatch = room.game.stopwatch.without_pause(now, token)
    return with_stopwatch(room, stopwatch.after_idle_move() if is_idle else stopwatch)


def _context_of(room: PlayRoom, sent: SentMove, now: datetime) -> MoveContext:
    return MoveContext(sent.player_id, room.game.stopwatch.elapsed(now))
