"""One reader for each party in each process, which tells its subscribers when to look.

A change of phase, a tile, a pause, a ruling and a removal reach everyone at once. Guesses and
arrivals reach the host's screen twice a second, and the players less often the more of them there
are, so that a party's events do not grow with its size.
"""

import asyncio
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from adapters.errors import UnavailableError
from adapters.events import Events
from domain.rooms.store import room_topic
from domain.thinklink.party.service import Parties
from domain.thinklink.party.view import PartyView, Views

HOST, PLAYERS = "host", "players"

_SECONDS_BETWEEN_READS = 0.25
_SECONDS_BETWEEN_EVENTS = 0.5
_SECONDS_A_PLAYER = 0.05
_RECHECK_SECONDS = 5  # bounds the wait after a lost hint
_OUTAGE_SECONDS = 1


class Feed:
    def __init__(self, parties: Parties, views: Views, room_id: UUID) -> None:
        self.events = Events()  # with the topics HOST and PLAYERS
        self._parties, self._views, self._room_id = parties, views, room_id
        self._view: PartyView | None = None
        self._told: dict[str, tuple[PartyView, float]] = {}
        self._task = asyncio.create_task(self._keep_reading())
        self._task.add_done_callback(lambda _: self.events.publish([HOST, PLAYERS]))

    def latest(self, seen: PartyView) -> PartyView | None:
        """Never older than what a subscriber read for itself. None once the party is cleared."""
        if self._task.done():
            return self._task.result()
        return self._view if self._view and self._view.progress >= seen.progress else seen

    def close(self) -> None:
        self._task.cancel()

    async def _keep_reading(self) -> None:
        db = self._parties.db
        with db.events.watch(room_topic(self._room_id)) as watch:
            while True:
                if db.events.is_stopping:
                    self.events.begin_stopping()
                try:
                    view = self._view = await self._read()
                except UnavailableError:
                    await asyncio.sleep(_OUTAGE_SECONDS)
                    continue
                if view is None:
                    return
                wait = min(self._tell(HOST, view), self._tell(PLAYERS, view), self._until_due(view))
                await asyncio.sleep(min(wait, _SECONDS_BETWEEN_READS))
                if wait > _SECONDS_BETWEEN_READS:
                    await watch.wait(wait - _SECONDS_BETWEEN_READS)

    async def _read(self) -> PartyView | None:
        db, room_id = self._parties.db, self._room_id
        view = (await db.read(self._views.of, [room_id])).get(room_id)
        due_at = self._parties.store.due_at(view.room) if view else None
        if due_at and db.clock() >= due_at:
            await self._parties.advance(room_id)
            view = (await db.read(self._views.of, [room_id])).get(room_id)
        return view

    def _tell(self, topic: str, view: PartyView) -> float:
        """Returns the seconds after which to look again."""
        now = time.monotonic()
        told, at = self._told.get(topic, (None, now))
        if view == told:
            return _RECHECK_SECONDS
        share = _SECONDS_A_PLAYER * len(view.room.seats) if topic == PLAYERS else 0
        wait = at + max(_SECONDS_BETWEEN_EVENTS, share) - now
        if told and wait > 0 and _cannot_wait(view) == _cannot_wait(told):
            return wait
        self._told[topic] = view, now
        self.events.publish([topic])
        return _RECHECK_SECONDS

    def _until_due(self, view: PartyView) -> float:
        now, party = self._parties.db.clock(), view.room.game
        if party.tiles_turned(now) != view.tiles_turned:  # it turned during the read
            return 0
        due_at = party.next_change_at(now)
        return max((due_at - now).total_seconds(), 0) + 0.005 if due_at else _RECHECK_SECONDS


def _cannot_wait(view: PartyView) -> object:
    room, party = view.room, view.room.game
    return party.step, party.ends_at, party.rulings, view.tiles_turned, room.barred, room.is_closed


class Feeds:
    def __init__(self, parties: Parties) -> None:
        self.views = Views(parties.game)
        self._parties = parties
        self._open: dict[UUID, Feed] = {}
        self._followers: Counter[UUID] = Counter()

    @contextmanager
    def following(self, room_id: UUID) -> Iterator[Feed]:
        if room_id not in self._open:
            self._open[room_id] = Feed(self._parties, self.views, room_id)
        self._followers[room_id] += 1
        try:
            yield self._open[room_id]
        finally:
            self._followers[room_id] -= 1
            if not self._followers[room_id]:
                del self._followers[room_id]
                self._open.pop(room_id).close()
