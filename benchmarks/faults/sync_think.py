"""Sync Think for three, with or without a judge of synonyms."""

import asyncio
from collections.abc import Iterator
from operator import itemgetter

from benchmarks.deployment import WORDS
from benchmarks.faults.players import Player, Venue, is_refused
from benchmarks.faults.record import Move
from benchmarks.light_client import Json
from domain.sync_think.rules import SyncRoom
from domain.webhooks.events import api_id

_ROOM = "status level judging levelWords seats { hasAnswered score }"
_WATCH = f"subscription($id: ID!) {{ event: syncRoom(roomId: $id) {{ {_ROOM} }} }}"


async def play_sync_think(venue: Venue) -> None:
    dice = venue.dice
    host, *others = players = await asyncio.gather(*(venue.guest() for _ in range(3)))
    created = await host.move("createSyncRoom", "room { id code }", synonyms=dice.random() < 0.5)
    if is_refused(created):  # a resend that came after the room had closed
        return
    room_id, code = created["room"]["id"], created["room"]["code"]
    venue.record.acknowledge("sync_think", room_id)
    await asyncio.gather(*(each.move("joinSyncRoom", code=code) for each in others))
    if is_refused(await host.move("startSyncRoom", roomId=room_id)):
        return

    async def say(player: Player, level: int, word: str) -> None:
        if player is not host and dice.random() < 0.03:  # the level then ends by its clock
            return
        said = await player.move("submitSyncWord", roomId=room_id, level=level, word=word)
        if not is_refused(said):
            venue.record.acknowledge("sync_think", room_id, level, player.id, word)

    def is_over(room: Json) -> bool:
        return bool(room["status"] == "FINISHED")

    # On a very busy machine the host may miss two levels, which costs a player their seat.
    async with host.watching(_WATCH, room_id, is_over, may_lose_seat=True) as screen:
        room = await screen.until(bool)
        while not screen.has_ended:
            level, likely = room["level"], dice.sample(WORDS, 8)
            await asyncio.gather(*(say(each, level, dice.choice(likely)) for each in players))
            room = await screen.past(room, itemgetter("level"))


def stored_moves(room: SyncRoom) -> Iterator[Move]:
    room_id = api_id("room", room.id)
    yield "sync_think", room_id
    for level in room.game.played:
        for player_id, word in level.words.items():
            yield "sync_think", room_id, level.number, api_id("player", player_id), word.text
