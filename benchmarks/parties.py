"""What a guess costs in one party of 100, and in ten parties of 10."""

import asyncio
import time
from collections.abc import AsyncIterator
from typing import Any

from benchmarks.deployment import WORDS, Deployment, SeatedPlayer, made_up_prompt, open_deployment
from benchmarks.figures import Figure
from benchmarks.light_client import Call, cpu_seconds, drive, open_client
from benchmarks.rooms import drain
from benchmarks.sockets import subscribe

PLAYERS = 100
GUESSES = 8  # for each player, at each pace
THINKING_SECONDS = 3
_SETTLING_SECONDS = 6  # until the last guess has reached every subscriber

_ERRORS = "userErrors { code }"
CREATE = f"""mutation {{
  createParty(input: {{seconds: 600}}) {{ party {{ id secret: code }} {_ERRORS} }} }}"""
JOIN = f"mutation($in: JoinPartyInput!) {{ joinParty(input: $in) {{ {_ERRORS} }} }}"
START = f"mutation($in: AdvancePartyInput!) {{ advanceParty(input: $in) {{ {_ERRORS} }} }}"
GUESS = f"""mutation($in: SubmitPartyGuessInput!) {{
  submitPartyGuess(input: $in) {{ guess {{ outcome }} turn {{ points }} {_ERRORS} }} }}"""
# Everyone follows everyone's bar, which is more than the reference client's phones ask for.
WATCH = """subscription($id: ID!) {
  party(partyId: $id) { phase remainingMs standings { name points promptPoints strikes } } }"""

Seat = tuple[str, SeatedPlayer]


async def open_parties(deployment: Deployment, server: Any, size: int) -> list[Seat]:
    """Under way, with the host and every player subscribed."""
    seats = []
    for _ in range(PLAYERS // size):
        host, *players = await deployment.seat(size + 1)
        [created] = (await drive(server, [Call.of(host.token, CREATE)], clients=1)).replies
        party = created["createParty"]["party"]
        joins = [Call.of(each.token, JOIN, **{"in": {"code": party["secret"]}}) for each in players]
        start = Call.of(host.token, START, **{"in": {"partyId": party["id"], "step": 0}})
        await drive(server, [*joins, start], clients=1)
        for each in host, *players:
            socket = await subscribe(server, each, WATCH, party["id"])
            deployment.stack.callback(asyncio.create_task(drain(socket)).cancel)
        seats += [(party["id"], each) for each in players]
    return seats


def guess(seat: Seat, idea: int) -> Call:
    party_id, player = seat
    text = f"{WORDS[idea]} {WORDS[200 + idea]}"
    fields = {"partyId": party_id, "promptNumber": 1, "text": text, "idempotencyKey": text}
    return Call.of(player.token, GUESS, **{"in": fields})


async def as_people_play(server: Any, seats: list[Seat]) -> None:
    async def play(place: int) -> None:
        await asyncio.sleep(THINKING_SECONDS * (place * 37 % PLAYERS) / PLAYERS)
        async with open_client(server.port) as client:
            for idea in range(GUESSES):
                thinking = asyncio.sleep(THINKING_SECONDS)
                await asyncio.gather(client.send(guess(seats[place], idea)), thinking)

    await asyncio.gather(*map(play, range(PLAYERS)))


async def all_at_once(server: Any, seats: list[Seat]) -> None:
    """A party at a time, which leaves the small ones the fewest events to send."""
    await drive(server, [guess(seat, GUESSES + idea) for seat in seats for idea in range(GUESSES)])


async def cpu_for_a_guess(stack: str, size: int) -> list[float]:
    """In milliseconds, at each pace, less what the server spends when nobody guesses."""
    async with open_deployment(stack) as deployment:
        await deployment.seed(made_up_prompt(1, answers=20, ideas=20))
        server = deployment.serve()
        seats = await open_parties(deployment, server, size)
        await asyncio.sleep(_SETTLING_SECONDS)
        spent = []
        for pace in None, as_people_play, all_at_once:
            cpu, began = cpu_seconds(server), time.perf_counter()
            if pace:
                await pace(server, seats)
            await asyncio.sleep(_SETTLING_SECONDS)
            spent.append((cpu_seconds(server) - cpu, time.perf_counter() - began))
    idle = spent[0][0] / spent[0][1]
    return [1000 * (cpu - idle * seconds) / (PLAYERS * GUESSES) for cpu, seconds in spent[1:]]


async def at_two_sizes(stack: str) -> AsyncIterator[Figure]:
    """A guess's cost includes the events that it sends."""
    small, large = await cpu_for_a_guess(stack, 10), await cpu_for_a_guess(stack, PLAYERS)
    yield Figure("a guess in a party of 100, one each in 3 s", large[0], "of 10", small[0], 2)
    yield Figure("a guess in a party of 100, all at once", large[1], "of 10", small[1], 2)
