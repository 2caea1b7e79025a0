"""A party, as a frontend would drive it."""

from tests.support.client import code, verdict

TURN = "points strikes isFinished guesses { text outcome }"
STANDINGS = "standings { name rank points promptPoints strikes guessCount }"
PARTY = f"""id code phase step closed isHost packName promptCount isPaused remainingMs {STANDINGS}
me {{ name }} prompt {{ number text tiles {{ rank isTurned label points foundBy }}
myTurn {{ {TURN} }} misses {{ text playerCount acceptedRank }} }}"""
WATCH = f"subscription($id: ID!) {{ event: party(partyId: $id) {{ {PARTY} }} }}"

_INPUTS = {
    "advanceParty": "AdvancePartyInput",
    "skipPartyPrompt": "PartyPromptInput",
    "removePartyPlayer": "RemovePartyPlayerInput",
    "acceptPartyGuess": "AcceptPartyGuessInput",
}


async def create(host, **fields):
    return await host.mutate("createParty", "CreatePartyInput", f"party {{ {PARTY} }}", **fields)


class HostedParty:
    def __init__(self, host, party):
        self.host, self.id, self.code = host, party["id"], party["code"]

    @classmethod
    async def gather(cls, host, *players, start=True, **fields):
        party = cls(host, (await create(host, **fields))["party"])
        for player in players:
            assert not code(await party.join(player))
        if start:
            await party.advance()
        return party

    async def join(self, player, name=None, selection=PARTY):
        return await player.mutate(
            "joinParty", "JoinPartyInput", f"party {{ {selection} }}", code=self.code, name=name
        )

    async def act(self, name, by=None, **fields):
        return await (by or self.host).mutate(
            name, _INPUTS.get(name, "PartyInput"), f"party {{ {PARTY} }}", partyId=self.id, **fields
        )

    async def advance(self, times=1):
        for _ in range(times):
            moved = await self.act("advanceParty", step=(await self.look(None, "step"))["step"])
            assert not code(moved), moved
        return moved["party"]

    async def guess(self, player, text, number=1, **fields):
        return await player.mutate(
            "submitPartyGuess",
            "SubmitPartyGuessInput",
            f"guess {{ outcome }} turn {{ {TURN} }}",
            **{"partyId": self.id, "promptNumber": number, "text": text} | fields,
        )

    async def play(self, player, *texts, number=1):
        return [verdict(await self.guess(player, text, number)) for text in texts]

    async def look(self, player=None, selection=PARTY):
        query = f"query($id: ID!) {{ party(id: $id) {{ {selection} }} }}"
        return (await (player or self.host).query(query, id=self.id))["party"]


def points(party):
    return {each["name"]: each["points"] for each in party["standings"]}


def labels(party):
    return [tile["label"] for tile in party["prompt"]["tiles"]]
