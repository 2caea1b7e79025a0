"""One game's rooms, to and from SQL."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Generic
from uuid import UUID, uuid4

import sqlalchemy as sa

from adapters.columns import table_of
from adapters.transaction import Transaction
from domain.common.codes import new_code, read_code
from domain.players.bots import people
from domain.players.lookup import mark_as_having_played
from domain.rooms.room import Game, Room
from domain.rooms.tables import GameStart, LastRoom, RoomRow, RoomVersion

_CODE_LENGTH = 6
_VERSIONS_KEPT = 32

rooms = table_of(RoomRow)
versions = table_of(RoomVersion)
last_rooms = table_of(LastRoom)
starts = table_of(GameStart)

_THIS = rooms.c.room_id == sa.bindparam("id")
_LOCK = sa.select(rooms.c.version).where(_THIS).with_for_update(key_share=True)
_UPDATE = rooms.update().where(_THIS)
_WATCH_PRESENCE = _UPDATE.where(rooms.c.presence_due_at.is_(None))
_LATEST = (
    sa.select(versions.c.document)
    .join(rooms, (rooms.c.room_id == versions.c.room_id) & (rooms.c.version == versions.c.version))
    .where(rooms.c.game == sa.bindparam("game"))
)
_BY_IDS = _LATEST.where(rooms.c.room_id.in_(sa.bindparam("ids", expanding=True)))
_APPEND = versions.insert()
_FORGET = versions.delete().where(
    versions.c.room_id == sa.bindparam("id"), versions.c.version <= sa.bindparam("through")
)


def room_topic(room_id: UUID) -> str:
    return f"room:{room_id.hex}"


def game_of(tx: Transaction, room_id: UUID) -> str | None:
    return tx.run(sa.select(rooms.c.game).where(rooms.c.room_id == room_id)).scalar()


def games_with_open_rooms(tx: Transaction, player_id: UUID) -> list[str]:
    """Those in which the room that the player last entered has not closed."""
    theirs = (last_rooms.c.player_id == player_id) & rooms.c.due_at.is_not(None)
    found = sa.select(rooms.c.game).join(last_rooms).where(theirs).order_by(rooms.c.due_at)
    return list(tx.run(found).scalars())


def delete_room(tx: Transaction, room_id: UUID) -> None:
    for table in last_rooms, versions, rooms:
        tx.run(table.delete().where(table.c.room_id == room_id))


@dataclass(frozen=True)
class RoomStore(Generic[Game]):
    game: str
    room_type: type[Room[Game]]
    game_due_at: Callable[[Room[Game]], datetime | None]
    noun: str = "room"  # what the API calls one
    bot_moves_at: Callable[[Room[Game]], datetime | None] = lambda _: None

    @property
    def id_field(self) -> str:
        return f"{self.noun}_id"

    def due_at(self, room: Room[Game]) -> datetime | None:
        if room.closes_at is None:
            return None
        return min(room.closes_at, self.game_due_at(room) or room.closes_at)

    def open(
        self,
        tx: Transaction,
        host_id: UUID,
        game: Game,
        capacity: int,
        closes_at: datetime,
    ) -> Room[Game]:
        """A room for one has no code, and no lobby."""
        room_id, code = uuid4(), None
        if capacity == 1:
            tx.run(rooms.insert(), {"room_id": room_id, "game": self.game, "version": 0})
        else:
            code = self._reserve_code(tx, room_id)
        self.remember(tx, host_id, room_id)
        room = self.room_type(
            id=room_id,
            code=code or "",
            seats=(host_id,),
            capacity=capacity,
            closes_at=closes_at,
            game=game,
        )
        if not code:
            room = room.started_by(host_id, 1)
            self.note_start(tx, room)
        return self.save(tx, room)

    def note_start(self, tx: Transaction, room: Room[Game]) -> None:
        start = {"game": self.game, "started_at": tx.now()}
        tx.run(starts.insert(), [start | {"player_id": each} for each in people(*room.starters)])

    def find_many(self, tx: Transaction, ids: Collection[UUID]) -> dict[UUID, Room[Game]]:
        return {room.id: room for room in self._load(tx, _BY_IDS, ids=list(ids))}

    def find(self, tx: Transaction, room_id: UUID) -> Room[Game] | None:
        return self.find_many(tx, [room_id]).get(room_id)

    def lock(self, tx: Transaction, room_id: UUID) -> Room[Game] | None:
        tx.lock(_LOCK, {"id": room_id})
        return self.find(tx, room_id)

    def id_for_code(self, tx: Transaction, typed: str) -> UUID | None:
        found = sa.select(rooms.c.room_id).where(rooms.c.code == read_code(typed))
        return tx.run(found).scalar()

    def last_of(self, tx: Transaction, player_id: UUID) -> Room[Game] | None:
        theirs = (last_rooms.c.player_id == player_id) & (last_rooms.c.game == self.game)
        room_id = tx.run(sa.select(last_rooms.c.room_id).where(theirs)).scalar()
        return self.find(tx, room_id) if room_id else None

    def remember(self, tx: Transaction, player_id: UUID, room_id: UUID) -> None:
        mark_as_having_played(tx, player_id)
        upsert = tx.insert(last_rooms).on_conflict_do_update(
            index_elements=list(last_rooms.primary_key), set_={"room_id": room_id}
        )
        tx.run(upsert, {"player_id": player_id, "game": self.game, "room_id": room_id})

    def between(self, tx: Transaction, room_id: UUID, after: int, before: int) -> list[Room[Game]]:
        missed = sa.select(versions.c.document).where(
            versions.c.room_id == room_id, versions.c.version.between(after + 1, before - 1)
        )
        return self._load(tx, missed.order_by(versions.c.version))

    def save(self, tx: Transaction, room: Room[Game]) -> Room[Game]:
        room = room.but(version=room.version + 1)
        code = None if room.is_closed else room.code or None
        times = {
            "due_at": self.due_at(room),
            "bot_moves_at": self.bot_moves_at(room),
            "abandoned_at": None if room.host_id else tx.now(),
        }
        tx.run(_UPDATE, {"id": room.id, "version": room.version, "code": code} | times)
        if len(people(*room.seats)) > 1:
            tx.run(_WATCH_PRESENCE, {"id": room.id, "presence_due_at": tx.now()})
        tx.run(
            _APPEND,
            {"room_id": room.id, "version": room.version, "document": room.model_dump_json()},
        )
        kept = _VERSIONS_KEPT if code else 1
        tx.run(_FORGET, {"id": room.id, "through": room.version - kept})
        tx.announce(room_topic(room.id))
        return room

    def check_presence_at(self, tx: Transaction, room_id: UUID, at: datetime | None) -> None:
        tx.run(_UPDATE, {"id": room_id, "presence_due_at": at})

    def _reserve_code(self, tx: Transaction, room_id: UUID) -> str:
        code = new_code(_CODE_LENGTH)
        while not tx.insert_if_new(rooms, room_id=room_id, game=self.game, version=0, code=code):
            code = new_code(_CODE_LENGTH)
        return code

    def _load(self, tx: Transaction, statement: sa.Executable, **by: object) -> list[Room[Game]]:
        documents = tx.run(statement, {"game": self.game, **by}).scalars()
        return [self.room_type.model_validate_json(document) for document in documents]
