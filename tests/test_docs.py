import re

from graphql import parse

from tests.support.categories import Seat, pile_group, score_in
from tests.support.corpus import forget_rows
from tests.support.live import listening, open_socket
from tests.support.party import HostedParty
from tests.support.processes import ROOT
from tests.support.sync import Party

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def operations():
    blocks = [
        block
        for page in PAGES
        for block in re.findall(r"```graphql\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    ]
    return [
        block[definition.loc.start : definition.loc.end]
        for block in blocks
        for definition in parse(block).definitions
    ]


async def situation(world, operation):
    """A player who is where the operation's variables say, and values for them."""
    player, rival = await world.guest(), await world.guest()
    values = {"text": "keys", "key": "1", "opponent": rival.id, "pack": "pack_MAIN"}
    if "$round" in operation:
        values["round"] = (await player.start())["round"]["id"]
    if "$challenge" in operation:
        values["challenge"] = await rival.offer(player)
    if "$room" in operation:
        values["room"] = (await Party.gather([player, rival])).id
    if "$party" in operation:
        party = await HostedParty.gather(player, player, rival)
        values |= {"party": party.id, "partyCode": party.code}
    if "$pile" in operation:
        pile = await Seat.at(player, "PILE")
        values |= {"pile": pile["id"]} | pile_group(pile.play)
    if "$heist" in operation:
        values["heist"] = (await Seat.at(player, "HEIST"))["id"]
    if "benchClaims" in operation:
        await score_in(await Seat.at(rival, "BENCH"))
    return player, values


async def test_every_operation_in_the_docs_runs_without_a_refusal(start_world, openai):
    world = await start_world(openai.environment, judge="ollama")
    await world.seed(forget_rows(2))
    assert len(operations()) > 10
    async with listening(world.app) as url:
        for operation in operations():
            player, values = await situation(world, operation)
            async with open_socket(url, player) as socket:
                reply = await (await socket.subscribe(operation, **values)).receive()
            assert isinstance(reply, dict), (operation, reply)
            assert "errors" not in reply, (operation, reply)
            for field in reply["data"].values():
                assert field is not None, operation
                assert not (isinstance(field, dict) and field.get("userErrors")), reply


def test_every_link_in_the_docs_leads_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), (page.name, target)
