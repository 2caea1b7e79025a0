"""A room goes on without someone who has closed their tab."""

import pytest

from domain.common import limits
from tests.support.categories import Seat
from tests.support.client import code
from tests.support.sync import Party, join

SEATS = "seats { player { id } isHost isAway }"


class SyncTable:
    async def gather(self, players):
        self.party = await Party.gather(players, start=False)
        self.id = self.party.id

    async def join(self, player):
        return code(await join(player, self.party.code))

    async def start(self, host):
        return code(await host.mutate("startSyncRoom", "SyncRoomInput", "", roomId=self.id))

    async def remove(self, host, player):
        fields = {"roomId": self.id, "playerId": player.id}
        return code(await host.mutate("removeSyncPlayer", "RemoveSyncPlayerInput", "", **fields))


class HeistTable:
    async def gather(self, players):
        seat = await Seat.at(players[0], "HEIST")
        self.id, self.code = seat["id"], seat["code"]
        for player in players[1:]:
            await self.join(player)

    async def join(self, player):
        return code(await Seat(player).send("joinHeist", code=self.code))

    async def start(self, host):
        return code(await Seat(host).send("beginHeist", playId=self.id))

    async def remove(self, host, player):
        return code(await Seat(host).send("removeHeistPlayer", playId=self.id, playerId=player.id))


async def seats(table, viewer):
    either = f"... on SyncRoom {{ {SEATS} }} ... on HeistPlay {{ {SEATS} }}"
    query = f"query($id: ID!) {{ node(id: $id) {{ {either} }} }}"
    room = (await viewer.query(query, id=table.id))["node"]
    return room and [(seat["isHost"], seat["isAway"]) for seat in room["seats"]]


@pytest.fixture
async def world(start_world, openai):
    return await start_world(openai.environment, judge="ollama")


@pytest.fixture
async def players(world):
    return [await world.guest() for _ in range(4)]


@pytest.fixture(params=[SyncTable, HeistTable])
async def table(request, players):
    table = request.param()
    await table.gather(players)
    return table


async def stay(world, clock, players):
    """Only these are heard from, for long enough that the rest are away."""
    for _ in range(3):
        clock.advance(seconds=15)
        for player in players:
            await player.viewer("wallet")
        await world.run_jobs()


async def test_the_host_passes_on_while_they_are_away(world, clock, table, players):
    host, second, *_ = players
    await stay(world, clock, players)
    assert await table.start(second) == "NOT_HOST"
    await stay(world, clock, players[1:])
    assert await seats(table, second) == [(False, True), (True, False), *[(False, False)] * 2]
    assert await table.start(second) is None
    assert await seats(table, host) == [(True, False), *[(False, False)] * 3]


async def test_a_host_removes_a_player_for_good_between_games(table, players):
    host, pest, other, _ = players
    assert await table.remove(pest, other) == "NOT_HOST"
    assert await table.remove(host, pest) is None
    assert (await seats(table, pest), await table.join(pest)) == (None, "NOT_ALLOWED")
    assert len(await seats(table, host)) == 3


async def test_during_a_game_only_one_who_is_away_can_be_removed(world, clock, table, players):
    host, *_, gone = players
    await stay(world, clock, players[:-1])
    await table.start(host)
    assert await table.remove(host, players[1]) == "GAME_IN_PROGRESS"
    assert await table.remove(host, gone) is None
    assert len(await seats(table, host)) == 3
    assert await table.join(gone) is None


async def test_a_right_code_uses_up_no_tries(start_world, monkeypatch):
    monkeypatch.setattr(limits, "CODE_TRIES", limits.Rate("codes", 1, 600))
    world = await start_world(rate_limits="on")
    party = await Party.gather([await world.guest() for _ in range(4)], start=False)
    tries = [code(await join(party.players[0], each)) for each in ("AAAAAA", party.code)]
    assert tries == ["NOT_FOUND", "RATE_LIMITED"]


async def test_a_host_who_was_removed_while_away_gets_the_room_back(world, clock, table, players):
    host, second, *_ = players
    await stay(world, clock, players[1:])
    assert await table.remove(second, host) is None
    assert await table.join(host) is None
    assert await table.remove(second, host) == "NOT_HOST"


async def test_removing_the_last_rival_wins_no_heist(world, clock, players):
    table, (host, rival, *_) = HeistTable(), players
    await table.gather([host, rival])
    await table.start(host)
    await stay(world, clock, [rival])
    assert await table.remove(rival, host) == "GAME_IN_PROGRESS"
