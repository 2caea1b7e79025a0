"""What players do to a room, whatever its game."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from datetime import datetime
from typing import Generic, TypeVar
from uuid import UUID

from domain import limits
from domain.players.blocks import blocked_either_way
from domain.refusals import Code, Refusal, not_found
from domain.rooms.room import Game, Room
from domain.rooms.store import RoomStore
from domain.services import Services

AnyRoom = TypeVar("AnyRoom")
Change = Callable[[AnyRoom, datetime], AnyRoom]


class Keeper(ABC, Generic[Game]):
    def __init__(self, services: Services, store: RoomStore[Game]) -> None:
        self.services = services
        self.db = services.db
        self.store = store

    @abstractmethod
    async def change(self, room_id: UUID, change: Change[Room[Game]]) -> Room[Game] | None:
        """In one transaction, with whatever the time calls for before and after."""

    @abstractmethod
    def kept_open(self, room: Room[Game], now: datetime) -> Room[Game]:
        """The room, now that a person has acted in it."""

    async def advance(self, room_id: UUID) -> Room[Game] | None:
        """Does what is due. Safe to run twice."""
        return await self.change(room_id, lambda room, _: room)

    async def act(
        self, room_id: UUID, seated_id: UUID | None, change: Change[Room[Game]]
    ) -> Room[Game]:
        def act(room: Room[Game], now: datetime) -> Room[Game]:
            if room.is_closed or (seated_id and seated_id not in room.seats):
                raise not_found("open room", self.store.id_field)
            changed = change(room, now)
            return changed if changed == room or changed.is_closed else self.kept_open(changed, now)

        if room := await self.change(room_id, act):
            return room
        raise self.missing()

    async def join(self, address: str, player_id: UUID, code: str) -> Room[Game]:
        await self.services.limiter.spend(limits.JOINS, player_id)
        await self.services.limiter.spend(limits.CODE_TRIES, address)
        room_id = await self.db.read(self.store.id_for_code, code)
        room = await self.advance(room_id) if room_id else None
        if room is None or room.is_closed:
            raise Refusal(Code.NOT_FOUND, "No open room has that code.", field="code")
        blocked = await self.db.read(blocked_either_way, player_id)
        joined = await self.act(room.id, None, lambda room, _: room.joined_by(player_id, blocked))
        await self.db.write(self.store.remember, player_id, room.id)
        return joined

    async def leave(self, player_id: UUID, room_id: UUID) -> None:
        await self.act(room_id, player_id, lambda room, _: room.left_by(player_id))

    async def visible(self, player_id: UUID, room: Room[Game] | None) -> Room[Game] | None:
        """A read first does whatever is overdue."""
        due_at = self.store.due_at(room) if room and player_id in room.seats else None
        if room and due_at and self.db.clock() >= due_at:
            room = await self.advance(room.id)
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
