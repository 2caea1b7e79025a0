"""What players do to a room, whatever its game."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Generic, TypeVar
from uuid import UUID

from adapters.errors import UnavailableError
from adapters.transaction import Transaction
from domain.common import limits
from domain.common.idempotency import Command
from domain.common.refusals import Code, Refusal, not_found
from domain.players.blocks import blocked_either_way
from domain.players.bots import people
from domain.players.presence import Presence
from domain.rooms.room import Game, Room, Status
from domain.rooms.store import RoomStore, room_topic
from domain.services import Services

AnyRoom = TypeVar("AnyRoom")
Verdict = TypeVar("Verdict")
Result = TypeVar("Result")
Change = Callable[[AnyRoom, datetime], AnyRoom]


class RoomService(ABC, Generic[Game]):
    def __init__(self, services: Services, store: RoomStore[Game]) -> None:
        self.services = services
        self.db = services.db
        self.store = store

    @abstractmethod
    def save_changed(
        self, tx: Transaction, stored: Room[Game], change: Change[Room[Game]]
    ) -> Room[Game]:
        """With whatever the time calls for, before the change and after it."""

    @abstractmethod
    def kept_open(self, room: Room[Game], now: datetime) -> Room[Game]:
        """The room, now that a person has acted in it."""

    @abstractmethod
    def put_off(self, room: Room[Game], delay: timedelta) -> Room[Game]:
        """The room with its deadlines later, to make up for an outage."""

    def after_commit(self, before: Room[Game], after: Room[Game]) -> None:
        """For work that a change sets off."""

    async def change(
        self, room_id: UUID, change: Change[Room[Game]], command: Command | None = None
    ) -> Room[Game] | None:
        def transact(tx: Transaction) -> tuple[Room[Game], Room[Game]] | None:
            if (stored := self.store.lock(tx, room_id)) is None:
                return None
            if command and command.earlier_outcome(tx) is not None:
                return stored, stored
            if command:
                command.keep_outcome(tx)
            saved = self.save_changed(tx, stored, change)
            if saved.status is Status.PLAYING and stored.status is not Status.PLAYING:
                self.store.note_start(tx, saved)
            return stored, saved

        if (changed := await self.db.write(transact)) is None:
            return None
        self.after_commit(*changed)
        return changed[1]

    async def advance(self, room_id: UUID) -> Room[Game] | None:
        """Does what is due. Safe to run twice."""
        return await self.change(room_id, lambda room, _: room)

    async def with_judge(
        self,
        room_id: UUID,
        verdict: Awaitable[Verdict],
        deliver: Callable[[Verdict], Awaitable[Result]],
        give_up: Callable[[Exception], Change[Room[Game]]],
    ) -> Result:
        """Waits for a judge outside any lock. Run it as a background task, to outlive a request.

        The room must have stored that it is waiting, and until when, in case this process dies.
        """
        try:
            return await deliver(await verdict)
        except Exception as error:
            with suppress(UnavailableError):  # the wait then lapses by itself
                await self.change(room_id, give_up(error))
            raise

    async def act(
        self,
        room_id: UUID,
        seated_id: UUID | None,
        change: Change[Room[Game]],
        command: Command | None = None,
    ) -> Room[Game]:
        def act(room: Room[Game], now: datetime) -> Room[Game]:
            if room.is_closed or (seated_id and seated_id not in room.seats):
                raise not_found("open room", self.store.id_field)
            changed = change(room.back(seated_id) if seated_id else room, now)
            return changed if changed == room or changed.is_closed else self.kept_open(changed, now)

        if room := await self.change(room_id, act, command):
            return room
        raise self.missing()

    async def with_code(self, address: str, player_id: UUID, code: str) -> Room[Game]:
        await self.services.limiter.spend(limits.JOINS, player_id)
        await self.services.limiter.spend(limits.CODE_TRIES, address)
        room_id = await self.db.read(self.store.id_for_code, code)
        room = await self.advance(room_id) if room_id else None
        if room is None or room.is_closed:
            raise Refusal(
                Code.NOT_FOUND, "No open room has that code.", reason="ROOM_CODE", field="code"
            )
        await self.services.limiter.give_back(limits.CODE_TRIES, address)
        return room

    async def join(self, address: str, player_id: UUID, code: str) -> Room[Game]:
        room = await self.with_code(address, player_id, code)
        blocked = await self.db.read(blocked_either_way, player_id)
        joined = await self.act(
            room.id, None, lambda room, _: room.back(player_id).joined_by(player_id, blocked)
        )
        await self.db.write(self.store.remember, player_id, room.id)
        return joined

    async def leave(self, player_id: UUID, room_id: UUID, key: str | None = None) -> None:
        command = Command(player_id, room_topic(room_id), key, "leave")
        await self.act(room_id, player_id, lambda room, _: room.left_by(player_id), command)

    async def remove(
        self, host_id: UUID, room_id: UUID, key: str | None, player_id: UUID
    ) -> Room[Game]:
        await self.services.limiter.spend(limits.ROOM_MOVES, host_id)
        command = Command(host_id, room_topic(room_id), key, ("remove", player_id))
        return await self.act(
            room_id, host_id, lambda room, _: self.without(room, player_id, host_id), command
        )

    def without(self, room: Room[Game], player_id: UUID, host_id: UUID) -> Room[Game]:
        """A game may refuse more removals than the room does."""
        return room.without(player_id, host_id)

    def check_presence(self, tx: Transaction, room_id: UUID, presence: Presence) -> None:
        """Marks who is away. A player's own read or act brings them back sooner."""
        if (room := self.store.lock(tx, room_id)) is None:
            return
        seated = [] if room.is_closed else people(*room.seats)
        here_until = presence.here_until(tx, seated)
        if seated and (away := frozenset(seated).difference(here_until)) != room.away:
            self.store.save(tx, room.but(away=away))
        self.store.check_presence_at(tx, room_id, min(here_until.values(), default=None))

    async def visible(self, player_id: UUID, room: Room[Game] | None) -> Room[Game] | None:
        """A read first does whatever is overdue."""
        due_at = self.store.due_at(room) if room and player_id in room.seats else None
        if room and due_at and self.db.clock() >= due_at:
            room = await self.advance(room.id)
        if room and player_id in room.away and not room.is_closed:
            room = await self.change(room.id, lambda room, _: room.back(player_id))
        return room if room and player_id in room.seats else None

    async def own(self, player_id: UUID, room_id: UUID) -> Room[Game]:
        if room := await self.visible(player_id, await self.db.read(self.store.find, room_id)):
            return room
        raise self.missing()

    async def latest(self, player_id: UUID) -> Room[Game] | None:
        """The one that the player last entered, if they still have a seat in it."""
        return await self.visible(player_id, await self.db.read(self.store.last_of, player_id))

    async def current(self, player_id: UUID) -> Room[Game] | None:
        room = await self.latest(player_id)
        return None if room is None or room.is_closed else room

    def missing(self) -> Refusal:
        return not_found(self.store.noun, self.store.id_field)
