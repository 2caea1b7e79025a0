"""Sync Think, as a frontend would drive it."""

import asyncio

from tests.support.client import code

ROOM = """id code version status closed level levelWords levelEndsAt judging myWord
seats { player { id } isHost hasAnswered matched score }
levels { number levelWords judgeFailed }
tree { index parent level match points words { text player { id } } }"""
WATCH = f"subscription($id: ID!) {{ event: syncRoom(roomId: $id) {{ {ROOM} }} }}"


async def create(player, **fields):
    return await player.mutate(
        "createSyncRoom", "CreateSyncRoomInput", f"room {{ {ROOM} }}", **fields
    )


async def join(player, room_code):
    return await player.mutate(
        "joinSyncRoom", "JoinSyncRoomInput", f"room {{ {ROOM} }}", code=room_code
    )


class Party:
    def __init__(self, room, players):
        self.id, self.code, self.players = room["id"], room["code"], players

    @classmethod
    async def gather(cls, players, start=True, **fields):
        party = cls((await create(players[0], **fields))["room"], players)
        for player in players[1:]:
            assert not code(await join(player, party.code))
        if start:
            assert not code(await party.act(0, "startSyncRoom"))
        return party

    async def act(self, seat, name, **fields):
        return await self.players[seat].mutate(
            name, "SyncRoomInput", f"room {{ {ROOM} }}", roomId=self.id, **fields
        )

    async def say(self, seat, level, word, **fields):
        fields |= {"roomId": self.id, "level": level, "word": word}
        selection = f"room {{ {ROOM} }}"
        return await self.players[seat].mutate(
            "submitSyncWord", "SubmitSyncWordInput", selection, **fields
        )

    async def level(self, number, *words):
        """Everyone's word at once, in order of seats. None says nothing."""
        saying = (self.say(seat, number, word) for seat, word in enumerate(words) if word)
        assert set(map(code, await asyncio.gather(*saying))) == {None}
        return await self.look()

    async def look(self, seat=0):
        query = f"query($id: ID!) {{ syncRoom(id: $id) {{ {ROOM} }} }}"
        return (await self.players[seat].query(query, id=self.id))["syncRoom"]


def scores(room):
    return [seat["score"] for seat in room["seats"]]


def matches(room):
    return [
        (node["match"], [word["text"] for word in node["words"]])
        for node in room["tree"]
        if node["match"]
    ]
