"""A party as a value, and what its host and the time do to it."""

from collections.abc import Collection
from datetime import datetime, timedelta
from enum import StrEnum
from math import ceil
from typing import Self
from uuid import UUID

from domain.common.refusals import Code, Refusal
from domain.common.values import Value
from domain.rooms.room import Room, Status

FEWEST_PLAYERS, MOST_PLAYERS = 2, 100  # a host who plays too is not one of the hundred
MOST_PROMPTS, USUAL_PROMPTS = 30, 5
FEWEST_SECONDS, MOST_SECONDS, USUAL_SECONDS = 10, 600, 60
IDLE = timedelta(hours=2)

_LONGEST_TILE = timedelta(seconds=1.5)
_LONGEST_REVEAL = timedelta(seconds=20)


class Phase(StrEnum):
    LOBBY = "lobby"
    GUESSING = "guessing"
    REVEAL = "reveal"
    STANDINGS = "standings"
    FINISHED = "finished"


class Party(Value):
    host_id: UUID
    pack_id: int | None
    pack_name: str | None
    prompt_count: int
    seconds: int
    players: tuple[UUID, ...] = ()  # one who leaves after the start keeps their place and points
    phase: Phase = Phase.LOBBY
    step: int = 0  # rises with each change of phase or prompt
    number: int = 0  # of the prompt, from 1
    tile_count: int = 0
    ends_at: datetime | None = None  # of the guessing or the reveal, while its clock runs
    paused_with: timedelta | None = None  # the time that is left
    skipped: frozenset[int] = frozenset()
    rulings: int = 0  # how often the host has accepted a guess, or taken that back

    def time_left(self, now: datetime) -> timedelta | None:
        return max(self.ends_at - now, timedelta()) if self.ends_at else self.paused_with

    @property
    def tile_time(self) -> timedelta:
        return min(_LONGEST_TILE, _LONGEST_REVEAL / max(self.tile_count, 1))

    def tiles_turned(self, now: datetime) -> int:
        """By the clock alone, so that a tile takes no write and every process agrees on it."""
        if self.phase is not Phase.REVEAL:
            return 0 if self.phase is Phase.GUESSING else self.tile_count
        # The first beat shows no tile, and the last shows them all.
        beats_left = ceil((self.time_left(now) or timedelta()) / self.tile_time)
        return max(0, min(self.tile_count, self.tile_count + 1 - beats_left))

    def next_change_at(self, now: datetime) -> datetime | None:
        if self.ends_at and self.phase is Phase.REVEAL:
            return self.ends_at - self.tile_time * (self.tile_count - self.tiles_turned(now))
        return self.ends_at

    def is_revealed(self, number: int) -> bool:
        is_over = self.phase in {Phase.STANDINGS, Phase.FINISHED}
        return 0 < number < self.number + is_over and number not in self.skipped

    @property
    def open_number(self) -> int | None:
        """The prompt that takes guesses."""
        return self.number if self.phase is Phase.GUESSING else None


class PartyRoom(Room[Party]):
    @property
    def host_id(self) -> UUID | None:
        """It is never handed on: a teacher whose laptop sleeps is still the teacher."""
        return self.game.host_id if self.game.host_id in self.seats else None

    def joined_by(self, player_id: UUID, blocked: Collection[UUID] = ()) -> Self:
        """At any time. Only the host's blocks count, or one pupil could keep another out."""
        party = self.game
        if player_id not in self.seats:
            self.check_welcome(player_id, {party.host_id}.intersection(blocked))
        if player_id not in party.players:
            if party.phase is Phase.FINISHED:
                raise Refusal(
                    Code.GAME_OVER, "That party has finished.", reason="PARTY", field="code"
                )
            if (
                player_id != party.host_id
                and len({*party.players} - {party.host_id}) >= MOST_PLAYERS
            ):
                raise Refusal(
                    Code.ROOM_FULL, "The room is full, with {most} players.", most=MOST_PLAYERS
                )
            party = party.but(players=(*party.players, player_id))
        seats = self.seats if player_id in self.seats else (*self.seats, player_id)
        return self.but(seats=seats, game=party).back(player_id)

    def left_by(self, *player_ids: UUID) -> Self:
        room = super().left_by(*player_ids)
        return room.dropping(*player_ids) if self.status is Status.LOBBY else room

    def without(self, player_id: UUID, host_id: UUID) -> Self:
        """At any time, for good, and with their name and points."""
        check_host(self, host_id)
        if player_id == host_id or player_id not in self.game.players:
            return self
        return self.left_by(player_id).dropping(player_id).but(barred=self.barred | {player_id})

    def closed(self) -> Self:
        room = super().closed()
        return room.but(game=_finish(room).game)

    def dropping(self, *player_ids: UUID) -> Self:
        players = tuple(each for each in self.game.players if each not in player_ids)
        return self.but(game=self.game.but(players=players))


AnyParty = Room[Party]


def check_settings(prompt_count: int, seconds: int) -> None:
    if not 1 <= prompt_count <= MOST_PROMPTS:
        raise Refusal(
            Code.INVALID_INPUT,
            "A party has 1 to {most} prompts.",
            reason="PARTY_PROMPTS",
            field="prompt_count",
            most=MOST_PROMPTS,
        )
    if not FEWEST_SECONDS <= seconds <= MOST_SECONDS:
        raise Refusal(
            Code.INVALID_INPUT,
            "Give each prompt {least} to {most} seconds.",
            reason="PARTY_SECONDS",
            field="seconds",
            least=FEWEST_SECONDS,
            most=MOST_SECONDS,
        )


def check_host(room: AnyParty, player_id: UUID) -> None:
    if player_id != room.host_id:
        raise Refusal(Code.NOT_HOST, "Only the host can do that.")


def check_open_for_guesses(party: Party, number: int, now: datetime) -> None:
    if number != party.open_number or (party.ends_at and now >= party.ends_at):
        raise Refusal(
            Code.ROUND_ENDED,
            "That prompt is not open for guesses.",
            reason="PARTY_PROMPT",
            field="prompt_number",
        )
    if party.paused_with is not None:
        raise Refusal(Code.OUT_OF_TURN, "The host has paused the party.", reason="PAUSED")


def catch_up(room: AnyParty, now: datetime) -> AnyParty:
    """One phase at most, so that a reveal is never over before anyone could see it."""
    if room.closes_at and now >= room.closes_at:
        return room.closed()
    return move_on(room, now) if room.game.ends_at and now >= room.game.ends_at else room


def move_on(room: AnyParty, now: datetime) -> AnyParty:
    party = room.game
    if party.phase is Phase.LOBBY:
        if len(party.players) < FEWEST_PLAYERS:
            raise Refusal(
                Code.NOT_ENOUGH_PLAYERS,
                "It takes {least} players. Wait for more.",
                least=FEWEST_PLAYERS,
            )
        return _next_prompt(room.but(status=Status.PLAYING, starters=party.players), now)
    if party.phase is Phase.GUESSING:
        return _entering(room, Phase.REVEAL, now + party.tile_time * (party.tile_count + 1))
    if party.phase is Phase.REVEAL:
        return _entering(room, Phase.STANDINGS)
    return _next_prompt(room, now) if party.phase is Phase.STANDINGS else room


def end_guessing(room: AnyParty, now: datetime) -> AnyParty:
    return move_on(room, now) if room.game.phase is Phase.GUESSING else room


def skip(room: AnyParty, number: int, now: datetime) -> AnyParty:
    party = room.game
    if number != party.number or room.status is not Status.PLAYING:
        return room
    return _next_prompt(room.but(game=party.but(skipped=party.skipped | {number})), now)


def pause(room: AnyParty, now: datetime) -> AnyParty:
    party = room.game
    return room.but(game=party.but(ends_at=None, paused_with=party.time_left(now)))


def resume(room: AnyParty, now: datetime) -> AnyParty:
    if (left := room.game.paused_with) is None:
        return room
    return room.but(game=room.game.but(ends_at=now + left, paused_with=None))


def end(room: AnyParty, _now: datetime) -> AnyParty:
    return _finish(room)


def out_of_prompts(room: AnyParty) -> AnyParty:
    """For a party that has moved to a prompt which could not be dealt."""
    last = room.game.number - 1
    return _finish(room.but(game=room.game.but(number=last, prompt_count=last)))


def _finish(room: AnyParty) -> AnyParty:
    if room.game.phase is Phase.FINISHED:
        return room
    return _entering(room.but(status=Status.FINISHED), Phase.FINISHED)


def _next_prompt(room: AnyParty, now: datetime) -> AnyParty:
    party = room.game
    if party.number >= party.prompt_count:
        return _finish(room)
    room = room.but(game=party.but(number=party.number + 1))
    return _entering(room, Phase.GUESSING, now + timedelta(seconds=party.seconds))


def _entering(room: AnyParty, phase: Phase, ends_at: datetime | None = None) -> AnyParty:
    party = room.game
    return room.but(
        game=party.but(phase=phase, step=party.step + 1, ends_at=ends_at, paused_with=None)
    )
