"""The category games, as a frontend would drive them, by a player who knows the decks."""

import json
from functools import cache
from itertools import combinations

from domain.categories.catalog import catalog
from domain.categories.decks.files import bundled_deck
from domain.categories.judge.stored_verdicts import findings
from domain.categories.judge.verdicts import Fit, finding
from tests.support.client import code

VERDICT = """category accepted unsure excused reason tightness judge judgeName
    words { word fits reason }"""
GROUP = "category words"
ENTRY = "score final shareText player { id } groups { players verdict { category } }"
FIELDS = {
    "PilePlay": f"words cleared {{ {GROUP} }}",
    "BridgePlay": "pair { number first second remainingMs } crossings { word points knownAnswer }",
    "ThreadedPlay": "chain { word via } belt beltMovesInMs rejectionsLeft",
    "StretchPlay": "category given found rejectionsLeft",
    "SortingPlay": "words attemptsLeft solved sorts { groups { accepted } }",
    "InversePlay": f"solution {{ {GROUP} }}",
    "MisfitPlay": "category words picked misfit",
    "CoalitionPlay": f"entry {{ {ENTRY} }}",
    "BenchPlay": "category found rejected rejectionsLeft",
    "HiddenPlay": "words attemptsLeft solved dealtAs attempts { accepted }",
    "HeistPlay": """code closed myTeam playedFor words pool phase winner scores { team points }
        seats { player { id } team isHost isAway canMove }
        turns { number team announced claims { word stands ruling { accepted } } }""",
}
FRAGMENT = f"""fragment Play on CategoryPlay {{
    __typename id game status score day remainingMs judging doubtsLeft verdicts {{ accepted }}
    {" ".join(f"... on {name} {{ {fields} }}" for name, fields in FIELDS.items())}
}}"""
INPUTS = {
    "StartCategoryGameInput": "startCategoryGame",
    "PlayInput": "quitCategoryGame beginHeist",
    "PileGroupInput": "submitPileGroup",
    "BridgeWordInput": "submitBridgeWord",
    "ThreadedLinkInput": "submitThreadedLink",
    "WordInput": "submitStretchWord pickMisfit claimBenchWord",
    "SortInput": "submitInverseSort submitCoalitionSort",
    "CategoryInput": "redeemMisfit submitHiddenCategory",
    "JoinHeistInput": "joinHeist",
    "HeistTeamInput": "chooseHeistTeam",
    "HeistCategoryInput": "announceHeistCategory",
    "HeistWordInput": "claimHeistWord withdrawHeistClaim challengeHeistClaim",
    "RemoveHeistPlayerInput": "removeHeistPlayer",
    "HeistPassInput": "passHeistPhase",
}
WATCH_HEIST = f"subscription($id: ID!) {{ event: heist(playId: $id) {{ ...Play }} }} {FRAGMENT}"
WATCH_BENCH = """subscription($after: Int! = 0) {
    event: benchClaims(after: $after) { number word player { id } }
}"""
SOLO = [game.name.upper() for game in catalog({}) if not game.lobby]


def reworded(category):
    """A name that the decks do not know, but that `deck_judge` does."""
    return f"my {category}"


def deck_judge(question):
    """A chat model's reply, from one that knows what the decks know."""
    category = question["category"].removeprefix("my ")
    entries = [
        {"word": word, "fits": bool(bundled_deck().answer(category, word)), "reason": "It is not."}
        for word in question.get("words", ())
    ]
    return json.dumps({"words": entries, "tightness": 4})


def agreeable(question, only=None):
    """A chat model's reply, from one that says yes to every word, or to every one of these."""
    words = question.get("words", ())
    entries = [{"word": word, "fits": word in (only or [word])} for word in words]
    return json.dumps({"words": entries, "tightness": 5})


async def store_doubts(world, words_by_category):
    """As if the model had been asked before, and had been unsure."""
    model = world.runtime.categories.shared.judge.model

    def store(tx):
        for category, words in words_by_category.items():
            key = {"model": model.name, "version": model.version, "category": category}
            for word in words:
                doubt = finding(category, word, model.name, Fit.UNSURE)
                tx.run(findings.delete().filter_by(**key, word=word))  # it may have been a decoy
                tx.insert_if_new(findings, **key, **doubt.model_dump())

    await world.db.write(store)


def outcome(payload):
    """A refusal's code, or whether the judge accepted the move."""
    return code(payload) or all(verdict["accepted"] for verdict in payload["verdicts"])


class Seat:
    """One player's hold on one play. Indexing it reads the play as last seen."""

    def __init__(self, player):
        self.player, self.play = player, None

    @classmethod
    async def at(cls, player, game, **fields):
        seat = cls(player)
        payload = await seat.send("startCategoryGame", game=game, **fields)
        assert not code(payload), payload
        return seat

    def __getitem__(self, field):
        return self.play[field]

    @property
    def kind(self):
        """The game whose rules it has, such as PILE for the daily Pile."""
        return self["__typename"].removesuffix("Play").upper()

    async def send(self, name, **fields):
        input_type = next(each for each, names in INPUTS.items() if name in names.split())
        query = f"""mutation($in: {input_type}!) {{ {name}(input: $in) {{
            play {{ ...Play }} verdicts {{ {VERDICT} }} userErrors {{ code message field }}
        }} }} {FRAGMENT}"""
        payload = (await self.player.query(query, **{"in": fields}))[name]
        self.play = payload["play"] or self.play
        return payload

    async def move(self, name, **fields):
        return await self.send(name, playId=self["id"], **fields)

    async def tries(self, name, **fields):
        return outcome(await self.move(name, **fields))

    async def look(self):
        query = f"query($id: ID!) {{ categoryPlay(id: $id) {{ ...Play }} }} {FRAGMENT}"
        self.play = (await self.player.query(query, id=self["id"]))["categoryPlay"]
        return self.play

    async def in_turn(self, name, **fields):
        await self.look()
        if name == "passHeistPhase":
            fields["phase"] = self["phase"]
        return await self.tries(name, turn=len(self["turns"]), **fields)


async def ranking(player, kind, period="ALL_TIME"):
    query = """query($kind: LeaderboardKind!, $period: LeaderboardPeriod!) {
        leaderboard(kind: $kind, period: $period) { entries { nodes { score player { id } } } }
    }"""
    nodes = (await player.query(query, kind=kind, period=period))["leaderboard"]["entries"]["nodes"]
    return {node["player"]["id"]: node["score"] for node in nodes}


def groups_in(words, size, but=()):
    """Every group that the decks know among the words."""
    for category in bundled_deck().categories:
        if category.name not in but:
            for members in combinations([word for word in words if word in category.words], size):
                yield {"category": category.name, "words": list(members)}


def sort_of(words, but=()):
    if not words:
        return []
    for group in groups_in(words, 4, but):
        if words[0] in group["words"]:
            others = [word for word in words if word not in group["words"]]
            if (rest := sort_of(others, (*but, group["category"]))) is not None:
                return [group, *rest]
    return None


def members_of(category, but=()):
    return [word for word in bundled_deck().named(category).words if word not in but]


@cache
def outsiders(category):
    """Words that the decks know, but not as members of it."""
    return tuple(word for word in bundled_deck().words if not bundled_deck().answer(category, word))


def pile_group(play):
    return next(groups_in(play["words"], 3, [group["category"] for group in play["cleared"]]))


def bridge_word(play):
    shown = play["pair"]["first"], play["pair"]["second"]
    pair = next(each for each in bundled_deck().pairs if (each.first, each.second) == shown)
    return {"pair": play["pair"]["number"], "word": pair.answers[0]}


def threaded_link(play):
    last, used = play["chain"][-1]["word"], [link.get("via") for link in play["chain"]]
    for word in play["belt"]:
        for group in groups_in([last, word], 2, used):
            return {"word": word, "category": group["category"]}
    return None


def misfit_of(play):
    [word] = set(play["words"]) - set(members_of(play["category"]))
    return word


def home_of(*words):
    return next(groups_in(words, len(words)))["category"]


async def score_in(seat):
    """Plays a game for one with the decks' own answers, until it has scored."""
    game, play = seat.kind, seat.play
    if game == "MISFIT":
        await seat.move("pickMisfit", word=misfit_of(play))
    name, fields = {
        "PILE": lambda: ("submitPileGroup", pile_group(play)),
        "BRIDGE": lambda: ("submitBridgeWord", bridge_word(play)),
        "THREADED": lambda: ("submitThreadedLink", threaded_link(play)),
        "STRETCH": lambda: ("submitStretchWord", _fresh_word(play, play["given"])),
        "INVERSE": lambda: ("submitInverseSort", {"groups": sort_of(play["words"])}),
        "MISFIT": lambda: ("redeemMisfit", {"category": home_of(misfit_of(play))}),
        "COALITION": lambda: ("submitCoalitionSort", {"groups": sort_of(play["words"])}),
        "BENCH": lambda: ("claimBenchWord", _fresh_word(play)),
        "HIDDEN": lambda: ("submitHiddenCategory", {"category": home_of(*play["words"])}),
    }[game]()
    payload = await seat.move(name, **fields)
    assert outcome(payload) is True, payload
    return payload


async def begin_heist(*players):
    """Their seats, from one whose team moves first."""
    host = await Seat.at(players[0], "HEIST")
    seats = [host, *map(Seat, players[1:])]
    for seat in seats[1:]:
        assert not code(await seat.send("joinHeist", code=host["code"]))
    assert not code(await host.move("beginHeist"))
    for seat in seats:
        await seat.look()
    return sorted(seats, key=lambda seat: seat["myTeam"] != seat["turns"][0]["team"])


async def claim_a_group(seat, bluff=False):
    """Announces and claims three words, and with a bluff one more that does not fit."""
    play = await seat.look()
    group = next(groups_in(play["pool"], 3, [turn["announced"] for turn in play["turns"]]))
    strays = [word for word in play["pool"] if word in set(outsiders(group["category"]))]
    strays = [word for word in strays if word not in group["category"]]
    words = group["words"] + strays[:bluff]
    assert await seat.in_turn("announceHeistCategory", category=group["category"]) is True
    for word in words:
        assert await seat.in_turn("claimHeistWord", word=word) is True
    assert await seat.in_turn("passHeistPhase") is True
    return words


def _fresh_word(play, given=()):
    return {"word": members_of(play["category"], but=[*given, *play["found"]])[0]}
