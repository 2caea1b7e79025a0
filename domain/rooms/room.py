"""A room as a value: who sits in it, who is host, and a game that it does not look inside."""

from collections.abc import Collection
from datetime import datetime
from enum import StrEnum
from typing import Generic, Self, TypeVar
from uuid import UUID

from pydantic import BaseModel, Field

from domain.common.refusals import Code, Refusal
from domain.common.values import Value
from domain.players.bots import people

Game = TypeVar("Game", bound=BaseModel)


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"


class Room(Value, Generic[Game]):
    id: UUID
    code: str  # empty in a room for one
    version: int = 0
    status: Status = Status.LOBBY
    seats: tuple[UUID, ...]  # in order of arrival
    capacity: int
    starters: tuple[UUID, ...] = ()  # who sat when the latest game began, and may come back to it
    away: frozenset[UUID] = frozenset()
    barred: frozenset[UUID] = frozenset()  # the host removed them while they were here
    kept_places: dict[UUID, int] = Field(default_factory=dict)  # of those removed while away
    closes_at: datetime | None  # unless a person acts first; None once it has closed
    game: Game

    @property
    def host_id(self) -> UUID | None:
        """Whoever has been here longest, so that leaving or being away hands it on."""
        return min(people(*self.seats), key=self.away.__contains__, default=None)

    @property
    def is_closed(self) -> bool:
        return self.closes_at is None

    def joined_by(self, player_id: UUID, blocked: Collection[UUID] = ()) -> Self:
        if player_id in self.seats:
            return self
        self.check_welcome(player_id, blocked)
        if len(self.seats) >= self.capacity:
            raise Refusal(
                Code.ROOM_FULL, "The room is full, with {most} players.", most=self.capacity
            )
        if self.status is Status.PLAYING and player_id not in self.starters:
            raise Refusal(
                Code.GAME_IN_PROGRESS,
                "A game is under way. Join when it has finished.",
                reason="JOINING",
            )
        # Or a guest could remove a host who had stepped out, and keep the room.
        places = dict(self.kept_places)
        at = places.pop(player_id, len(self.seats))
        return self.but(seats=(*self.seats[:at], player_id, *self.seats[at:]), kept_places=places)

    def check_welcome(self, player_id: UUID, blocked: Collection[UUID]) -> None:
        if player_id in self.barred:
            raise Refusal(
                Code.NOT_ALLOWED,
                "The host removed you from that room.",
                reason="REMOVED",
                field="code",
            )
        if any(seat in blocked for seat in self.seats):
            raise Refusal(
                Code.NOT_ALLOWED,
                "You cannot play with someone in that room.",
                reason="BLOCKED_IN_ROOM",
                field="code",
            )

    def left_by(self, *player_ids: UUID) -> Self:
        room = self.but(seats=tuple(seat for seat in self.seats if seat not in player_ids)).back(
            *player_ids
        )
        return room if room.host_id else room.closed()

    def back(self, *player_ids: UUID) -> Self:
        return self.but(away=self.away.difference(player_ids))

    def without(self, player_id: UUID, host_id: UUID) -> Self:
        """One who is away may be removed at any time, and come back. Others only between games."""
        if player_id not in people(*self.seats) or player_id == host_id:
            return self
        if host_id == self.host_id and player_id in self.away:
            places = self.kept_places | {player_id: self.seats.index(player_id)}
            return self.left_by(player_id).but(kept_places=places)
        self.check_host(host_id)
        return self.left_by(player_id).but(barred=self.barred | {player_id})

    def started_by(self, player_id: UUID, fewest: int) -> Self:
        """A first game, or a rematch."""
        self.check_host(player_id)
        if len(self.seats) < fewest:
            raise Refusal(
                Code.NOT_ENOUGH_PLAYERS, "It takes {least} players. Wait for more.", least=fewest
            )
        return self.but(status=Status.PLAYING, starters=self.seats)

    def closed(self) -> Self:
        return self.but(status=Status.FINISHED, closes_at=None)

    def check_host(self, player_id: UUID) -> None:
        """For what the host does between games."""
        if player_id != self.host_id:
            raise Refusal(Code.NOT_HOST, "Only the host can do that.")
        if self.status is Status.PLAYING:
            raise Refusal(Code.GAME_IN_PROGRESS, "A game is under way.")
