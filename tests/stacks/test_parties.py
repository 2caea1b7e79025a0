import asyncio
from contextlib import suppress
from uuid import uuid4

import httpx2
import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.client import code, verdict
from tests.support.corpus import forget_rows, write_csv
from tests.support.live import over_socket
from tests.support.party import HostedParty
from tests.support.processes import thinklink

WATCH = """subscription($id: ID!) {
  event: party(partyId: $id) { phase standings { name rank points } } }"""
POINTS = {"keys": 25, "phone": 20, "wallet": 15, "umbrella": 10, "glasses": 5, "oven": 0}


@pytest.mark.parametrize("kind", ["scaled"])
async def test_a_class_of_100_at_one_address_outlives_a_server(start_stack, tmp_path):
    stack = await start_stack(rate_limits="on")
    thinklink(stack.environment, "seed", write_csv(tmp_path / "more.csv", forget_rows(5)))
    at_once = asyncio.Semaphore(16)  # httpx's pool takes time by the square of its requests

    async def in_turn(request):
        async with at_once:
            return await request

    host, extra, *players = await asyncio.gather(*(in_turn(stack.guest(on)) for on in range(102)))
    party = await HostedParty.gather(host, start=False, seconds=600)
    joined = await asyncio.gather(
        *(in_turn(party.join(each, "Sam", "me { name }")) for each in players)
    )
    names = [each["party"]["me"]["name"] for each in joined]
    assert len(set(names)) == 100
    assert code(await party.join(extra)) == "ROOM_FULL"

    async def watch(player):
        for url in player.url, host.url:
            with suppress(ConnectionClosed, OSError):
                async with over_socket(url, player, WATCH, id=party.id) as socket:
                    while (event := await socket.next())["phase"] != "FINISHED":
                        pass
                    return event["standings"]
        raise AssertionError("both servers have gone")

    async def guess(player, text, number):
        key = str(uuid4())
        try:
            return await party.guess(player, text, number, idempotencyKey=key)
        except httpx2.TransportError:
            player.http = host.http
            resent.append(text)
            return await party.guess(player, text, number, idempotencyKey=key)

    watching = [asyncio.create_task(watch(each)) for each in [host, *players]]
    expected, resent = dict.fromkeys(names, 0), []
    for number in range(1, 6):
        await party.advance()
        texts = [list(POINTS)[seat * number % 6] for seat in range(100)]
        guessing = [
            asyncio.create_task(in_turn(guess(player, text, number)))
            for player, text in zip(players, texts, strict=True)
        ]
        if number == 3:
            await asyncio.wait(guessing[1::2], return_when=asyncio.FIRST_COMPLETED)
            stack.servers[1].kill()
        for name, text, reply in zip(names, texts, await asyncio.gather(*guessing), strict=True):
            assert verdict(reply) == ("HIT" if POINTS[text] else "STRIKE")
            assert len(reply["turn"]["guesses"]) == 1
            expected[name] += POINTS[text]
        await party.advance(2)
    await party.advance()

    standings, *others = await asyncio.gather(*watching)
    assert resent
    assert all(each == standings for each in others)
    assert {each["name"]: each["points"] for each in standings} == expected
    assert stack.sql("SELECT count(*) FROM tl_party_guess") == [(500,)]
    stack.check_books()
