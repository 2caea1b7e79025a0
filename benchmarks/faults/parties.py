"""A party of a host and three players."""

import asyncio
from collections.abc import Iterator
from operator import itemgetter

from adapters.columns import table_of
from adapters.transaction import Transaction
from benchmarks.faults.players import Player, UnexpectedError, Venue, is_refused
from benchmarks.faults.record import Move
from benchmarks.faults.rounds import some_guess
from domain.thinklink.party.rules import FEWEST_SECONDS, AnyParty
from domain.thinklink.party.tables import PartyGuessRow, PartyPlayerRow
from domain.webhooks.events import api_id

_PARTY = "phase step prompt { number } standings { name points }"
_WATCH = f"subscription($id: ID!) {{ event: party(partyId: $id) {{ {_PARTY} }} }}"


async def play_party(venue: Venue) -> None:
    host, *players = await asyncio.gather(*(venue.guest() for _ in range(4)))
    created = await host.move(
        "createParty", "party { id code }", promptCount=2, seconds=FEWEST_SECONDS
    )
    party_id, code = created["party"]["id"], created["party"]["code"]
    venue.record.acknowledge("party", party_id)

    async def join(player: Player) -> None:
        if (await player.move("joinParty", "party { id }", code=code, name="Sam"))["party"]:
            venue.record.acknowledge("party", party_id, player.id)

    async def take_turn(player: Player, number: int) -> None:
        fields = {"partyId": party_id, "promptNumber": number}
        for _ in range(venue.dice.randrange(1, 5)):
            text = some_guess(venue.dice)
            played = await player.move("submitPartyGuess", "guess { outcome }", text=text, **fields)
            if played["guess"]:
                outcome = played["guess"]["outcome"]
                venue.record.acknowledge("party", party_id, player.id, number, text, outcome)

    await asyncio.gather(*map(join, players))
    async with host.watching(_WATCH, party_id, lambda seen: seen["phase"] == "FINISHED") as screen:
        party = await screen.until(bool)
        while not screen.has_ended:
            if party["phase"] == "GUESSING":
                await asyncio.gather(*(take_turn(p, party["prompt"]["number"]) for p in players))
            if party["phase"] != "GUESSING" or venue.dice.random() < 0.9:  # or its clock runs out
                await _advance(host, party_id, party["step"])
            party = await screen.past(party, itemgetter("step"))
    await host.move("leaveParty", partyId=party_id)


async def _advance(host: Player, party_id: str, step: int) -> None:
    if is_refused(moved := await host.move("advanceParty", partyId=party_id, step=step)):
        raise UnexpectedError(f"{party_id} would not move on from step {step}: {moved}")


def stored_moves(tx: Transaction, room: AnyParty) -> Iterator[Move]:
    party_id = api_id("party", room.id)
    yield "party", party_id
    for row in tx.run(table_of(PartyPlayerRow).select().filter_by(room_id=room.id)):
        yield "party", party_id, api_id("player", row.player_id)
    for row in tx.run(table_of(PartyGuessRow).select().filter_by(room_id=room.id)):
        player_id = api_id("player", row.player_id)
        yield "party", party_id, player_id, row.number, row.text, row.outcome.name
