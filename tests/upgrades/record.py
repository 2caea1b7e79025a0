"""Plays on a release, and keeps what it wrote and replied in `releases/<its commit>/`.

To record a later release beside the others, check it out and run this with its dependencies:

    git worktree add ../release <commit>
    PYTHONPATH=../release python tests/upgrades/record.py

The server and the test helpers are then the release's own. It needs PostgreSQL with pgvector,
best the oldest that is supported. The tests find the new folder by themselves. Never record over
an old one to make a test pass: operators hold data like it.
"""

import asyncio
import json
import lzma
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import api
from domain.categories.decks.exporting import export_categories, export_pairs
from domain.categories.decks.importing import import_decks
from tests.support.categories import (
    ENTRY,
    FRAGMENT,
    SOLO,
    VERDICT,
    Seat,
    begin_heist,
    bridge_word,
    claim_a_group,
    deck_judge,
    members_of,
    misfit_of,
    pile_group,
    reworded,
    score_in,
    sort_of,
    threaded_link,
)
from tests.support.client import CHALLENGE, ROUND, code
from tests.support.corpus import FORGET, forget_rows
from tests.support.fake_openai import FakeOpenAI
from tests.support.processes import ROOT
from tests.support.servers import Postgres, find_postgres
from tests.support.sync import ROOM, Party
from tests.support.world import FakeClock, open_world

PASSWORD = "correct horse"
DECKS = """theme,category,also called,words,near misses
sport,knots,sailing knots,bowline; reef; granny; clove hitch; sheet bend,anchor; mast
,birds,,dodo,pterodactyl
"""
PAIRS = "first,second,answers\nknots,sea features,reef; bight\n"

VIEWER = f"""{{ viewer {{
    wallet vault canTopUp activeRound {{ id }} syncRoom {{ id }}
    player {{ id username isGuest statistics {{
        roundsPlayed averageCoverage bestPayout challengesWon challengesLost challengesTied
    }} }}
    rounds {{ nodes {{
        {ROUND} startedAt guesses {{ coverage madeAt ideas {{ label share rank }} }}
        rules {{ entryCost maxPayout maxStrikes matchThreshold }}
    }} }}
    ledger {{ nodes {{ movement walletChange vaultChange roundId createdAt }} }}
    blocked {{ nodes {{ id username }} }}
    inbox {{ incoming {{ id }} outgoing {{ id }} active {{ id }} }}
}} }}"""
RACE = f"""query($id: ID!) {{ challenge(id: $id) {{ {CHALLENGE} result {{
    outcome initiator {{ grossPayout }} opponent {{ grossPayout }}
    ideas {{ label share foundByInitiator foundByOpponent }}
}} }} }}"""
SYNC = f"query($id: ID!) {{ syncRoom(id: $id) {{ {ROOM} }} }}"
PLAY = f"""query($id: ID!) {{
    categoryPlay(id: $id) {{ version verdicts {{ {VERDICT} }} ...Play }}
}} {FRAGMENT}"""
# Only an entry's author reads its names here: what others see of them is free to change.
DAY = f"""query($day: Date) {{
    coalition(day: $day) {{
        words closesAt solution {{ category words }} myEntry {{ {ENTRY} }}
        entries {{ nodes {{ player {{ id }} score final shareText groups {{ players }} }} }}
    }}
    bench(day: $day) {{ category claimCount claims {{ nodes {{ number word player {{ id }} }} }} }}
}}"""
BOARD = """query($kind: LeaderboardKind!, $period: LeaderboardPeriod!, $first: Int) {
    leaderboard(kind: $kind, period: $period) {
        entries(first: $first) { nodes { rank score player { id username } } }
    }
}"""


def done(payload):
    assert not code(payload), payload
    return payload


class Story:
    """Two days on one server. There is one prompt, so each player has one paid round."""

    def __init__(self, world, clock):
        self.world, self.clock = world, clock
        self.players, self.ids, self.reads, self.keyed = {}, {}, [], []
        world.http.event_hooks["response"].append(self._note_keyed)

    async def tell(self):
        self.world.runtime.services.random.seed(1)
        await self.world.seed([*forget_rows(), (FORGET, "", "jacket")])
        await self.accounts()
        await self.ended_rounds()
        await self.learning()
        await self.finished_plays()
        await self.finished_heists()
        await self.wait(days=1)
        await self.open_rounds()
        await self.sync_rooms()
        await self.open_plays()
        await self.decks()
        self.clock.advance(seconds=1)
        await self.check_learning()
        self.overviews()

    async def accounts(self):
        for name in "ada", "bo":
            done(await (await self.guest(name)).register(name.title(), PASSWORD))
        await self.guest("idle")
        pest = await self.guest("pest")
        done(await self.players["ada"].mutate("blockPlayer", "PlayerInput", "", playerId=pest.id))

    async def ended_rounds(self):
        await self.round("no guess", await self.guest("quitter"))
        reporter = await self.guest("reporter")
        await self.round("reported", reporter, "keys", "phone", "slippers")
        report = {"roundId": reporter.round_id, "text": "slippers", "comment": "I always do."}
        done(await reporter.mutate("reportGuess", "ReportGuessInput", "", **report))

        winner, loser = await self.guest("winner"), self.players["bo"]
        self.race("completed", await winner.race(loser), winner, loser)
        await winner.play("keys", "phone", "wallet", "lunch")
        await loser.play("umbrella")
        for player in winner, loser:
            done(await player.quit())

    async def learning(self):
        extras = [("spare keys", "garbage"), ("garbage",), ("warm jacket",), ("wallet",), ()]
        for number, texts in enumerate(extras, 1):
            teacher = await self.guest(f"teacher{number}")
            await self.round(f"lesson {number}", teacher, "toothpaste", *texts)
            await self.wait(minutes=1)

    async def check_learning(self):
        corpus = {
            row["answer"]: (row["idea"], row["status"], row["scores"])
            for row in await self.world.export()
        }
        taught = {
            "spare keys": ("keys", "active", "yes"),
            "toothpaste": ("toothpaste", "active", "yes"),
            "garbage": ("garbage", "active", "no"),
            "slippers": ("slippers", "waiting", "no"),
            "jacket": ("warm jacket", "active", "yes"),
        }
        assert taught.items() <= corpus.items(), corpus

    async def finished_plays(self):
        cy, di = await self.guest("cy"), await self.guest("di")
        for game in SOLO:
            seat = await Seat.at(cy, game)
            await score_in(seat)
            if game != "BENCH":  # which is left for the day's end to close
                done(await seat.move("quitCategoryGame"))
            self.play(f"finished {game}", seat)
        seat = await Seat.at(di, "COALITION")
        first, *rest = sort_of(seat["words"])
        groups = [first | {"category": reworded(first["category"])}, *rest]
        assert await seat.tries("submitCoalitionSort", groups=groups) is True
        self.play("reworded COALITION", seat)
        self.ids["settled day"] = seat["day"]

    async def finished_heists(self):
        champion, gone, rival = [await self.guest(name) for name in ("champion", "gone", "rival")]
        for number in 1, 2:
            self.play(f"finished HEIST {number}", await self.lead_a_heist(champion, rival))
            await self.wait(hours=1)
        await self.lead_a_heist(gone, rival)
        self.clock.advance(seconds=1)
        lobby = await Seat.at(await self.guest("host"), "HEIST")
        done(await Seat(gone).send("joinHeist", code=lobby["code"]))
        done(await gone.mutate("deleteAccount", "DeleteAccountInput", ""))
        await self.wait(minutes=10)
        board = await rival.query(BOARD, kind="HEIST", period="ALL_TIME")
        ranked = [node["player"]["id"] for node in board["leaderboard"]["entries"]["nodes"]]
        assert ranked == [champion.id, gone.id], board

    async def lead_a_heist(self, leader, rival):
        first, second = await begin_heist(leader, rival)
        if first.player is rival:
            assert await first.in_turn("passHeistPhase") is True
        seat = first if first.player is leader else second
        await claim_a_group(seat)
        return seat

    async def open_rounds(self):
        await self.round("taught", await self.guest("pupil"), "spare keys", "toothpaste")
        await self.wait(minutes=1)
        # No job runs from here on, so this one is left for the next version to count.
        await self.round("uncounted", await self.guest("latecomer"), "glasses")

        ada = self.players["ada"]
        done(await ada.start(idempotencyKey="start"))
        done(await ada.guess("wallet", idempotencyKey="hit"))
        done(await ada.guess("oven", idempotencyKey="strike"))
        self.ids["open round"] = ada.round_id

        hare, tortoise = await self.guest("hare"), await self.guest("tortoise")
        offer = done(await hare.create(tortoise, idempotencyKey="offer"))["challenge"]["id"]
        done(await tortoise.answer("accept", offer))
        await hare.challenge(offer)
        done(await hare.guess("phone", idempotencyKey="hit"))
        self.race("live", offer, hare, tortoise)

        idle, pest = self.players["idle"], self.players["pest"]
        self.race("pending", await pest.offer(idle), pest, idle)

    async def sync_rooms(self):
        players = [await self.guest(f"sync{number}") for number in (1, 2, 3)]
        left = await Party.gather(players)
        await left.level(0, "tea", "milk", "sugar")
        for seat in range(3):
            done(await left.act(seat, "leaveSyncRoom"))
        self.clock.advance(seconds=1)
        party = await Party.gather(players)
        await party.level(0, "sun", "car", "sea")
        done(await party.say(0, 1, "holiday"))
        for name, each in ("closed room", left), ("open room", party):
            self.ids[name] = each.id
            for player in players:
                self.read(name, player, SYNC, id=each.id)

    async def open_plays(self):
        entered = await Seat.at(self.players["di"], "COALITION")
        await score_in(entered)
        self.play("unsettled COALITION", entered)
        for game in SOLO:
            seat = await Seat.at(self.players["cy"], game, idempotencyKey=f"start {game}")
            name, fields = opening_move(seat)
            done(await seat.move(name, idempotencyKey="move", **fields))
            assert seat["status"] == "PLAYING", seat.play
            self.play(f"open {game}", seat)

        thief, guard = await begin_heist(await self.guest("fox"), await self.guest("owl"))
        self.players["thief"], self.players["guard"] = thief.player, guard.player
        del self.players["fox"], self.players["owl"]
        *_, bluff = await claim_a_group(thief, bluff=True)
        ruling = await guard.in_turn("challengeHeistClaim", word=bluff, idempotencyKey="move")
        assert ruling is False
        for seat in thief, guard:
            self.play("open HEIST", seat)

    async def decks(self):
        """Last, since the helpers can play only what the bundled decks deal."""
        paths = [self.world.folder / name for name in ("knots.csv", "bights.csv")]
        for path, text in zip(paths, (DECKS, PAIRS), strict=True):
            path.write_text(text, encoding="utf-8")
        report = await import_decks(self.world.db, self.world.runtime.services.moderation, paths)
        assert (report.categories.total, report.pairs.total, report.refused) == (2, 1, []), report

    def overviews(self):
        for name, player in self.players.items():
            self.read(f"viewer {name}", player, VIEWER)
        for name in "cy", "di":
            for day in self.ids["settled day"], None:
                self.read(f"day {day} for {name}", self.players[name], DAY, day=day)
        for kind in "VAULT", "CHALLENGE_WINS", "HEIST", *SOLO:
            # The deleted player comes second, and need not stay there.
            first = 1 if kind == "HEIST" else None
            for period in "DAY", "WEEK", "ALL_TIME":
                variables = {"kind": kind, "period": period, "first": first}
                self.read(f"{kind} {period}", self.world.stranger(), BOARD, **variables)

    async def guest(self, name):
        self.players[name] = await self.world.guest(name.title())
        return self.players[name]

    async def wait(self, **amount):
        self.clock.advance(**amount)
        await self.world.run_jobs()

    async def round(self, name, player, *texts):
        done(await player.start())
        for text in texts:
            self.clock.advance(seconds=1)
            done(await player.guess(text))
        done(await player.quit())
        self.ids[f"{name} round"] = player.round_id

    def race(self, name, challenge_id, *players):
        self.ids[f"{name} challenge"] = challenge_id
        for player in players:
            self.read(f"{name} challenge", player, RACE, id=challenge_id)

    def play(self, name, seat):
        self.ids[name] = seat["id"]
        self.read(name, seat.player, PLAY, id=seat["id"])

    def read(self, about, player, query, **variables):
        request = {"query": query, "variables": variables}
        self.reads.append({"about": about, "token": player.token, "request": request})

    async def _note_keyed(self, response):
        request = json.loads(response.request.content)
        if "idempotencyKey" in request["variables"].get("in", {}):
            await response.aread()
            [(name, first)] = response.json()["data"].items()
            token = response.request.headers["Authorization"].removeprefix("Bearer ")
            self.keyed.append(({"about": name, "token": token, "request": request}, first))

    async def recording(self):
        self.world.http.event_hooks["response"].clear()
        reads = [await self._answered(read) for read in self.reads]
        resends = []
        for sent, first in self.keyed:
            resends.append(await self._answered(sent))
            again = done(resends[-1]["reply"]["data"][sent["about"]])
            assert all(again.get(part) == first.get(part) for part in ("guess", "verdicts"))
        players = {name: {"id": one.id, "token": one.token} for name, one in self.players.items()}
        return {
            "now": self.clock.now.isoformat(),
            "password": PASSWORD,
            "players": players,
            "ids": self.ids,
            "reads": reads,
            "resends": resends,
        }

    async def _answered(self, sent):
        client, request = self.world.stranger(sent["token"]), sent["request"]
        data = await client.query(request["query"], **request["variables"])
        return sent | {"reply": {"data": data}}


def opening_move(seat):
    """One that leaves the game open, and so a wrong one where a right one would end it."""
    play = seat.play
    if seat.kind in {"INVERSE", "COALITION"}:
        groups = sort_of(play["words"])
        one, other = (group["words"] for group in groups[:2])
        one[0], other[0] = other[0], one[0]
        return f"submit{seat.kind.title()}Sort", {"groups": groups}
    if seat.kind in {"STRETCH", "BENCH"}:
        name = "submitStretchWord" if seat.kind == "STRETCH" else "claimBenchWord"
        return name, {"word": members_of(play["category"], but=play.get("given", ()))[0]}
    return {
        "PILE": lambda: ("submitPileGroup", pile_group(play)),
        "BRIDGE": lambda: ("submitBridgeWord", bridge_word(play)),
        "THREADED": lambda: ("submitThreadedLink", threaded_link(play)),
        "MISFIT": lambda: ("pickMisfit", {"word": misfit_of(play)}),
        "HIDDEN": lambda: ("submitHiddenCategory", {"category": reworded("birds")}),
    }[seat.kind]()


def output_of(*command):
    return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout


def dump_sqlite(path):
    with closing(sqlite3.connect(path)) as connection:
        return "\n".join(connection.iterdump())


def dump_postgres(postgres, url):
    options = "--inserts", "--no-owner", "--no-privileges", "--no-comments"
    lines = output_of(postgres.binaries / "pg_dump", *options, url).splitlines()
    # Comments, commands that only psql knows, and a setting that older servers lack.
    unwanted = "--", "\\", "SET transaction_timeout"
    return "\n".join(line for line in lines if line and not line.startswith(unwanted))


async def record(name, postgres=None):
    """One database's files, by name."""
    url, clock = postgres and postgres.new_database(), FakeClock()
    with TemporaryDirectory() as scratch, FakeOpenAI() as openai:
        openai.reply, folder = deck_judge, Path(scratch)
        environment = openai.environment | {
            "THINKLINK_DATA_DIR": scratch,
            "THINKLINK_DATABASE_URL": url or "",
            "THINKLINK_RATE_LIMITS": "off",
            "THINKLINK_JUDGE": "ollama",
        }
        async with open_world(environment, clock, folder) as world:
            story = Story(world, clock)
            await story.tell()
            # Before the replies, so that nothing that a read puts right is in it.
            dump = dump_postgres(postgres, url) if url else dump_sqlite(world.db.url.database)
            recording = json.dumps(await story.recording(), indent=1)
            await world.export()
            await world.db.read(export_categories, folder / "decks.csv", bundled=False)
            await world.db.read(export_pairs, folder / "pairs.csv", bundled=False)
        sheets = "export.csv", "decks.csv", "pairs.csv"
        return {sheet: (folder / sheet).read_bytes() for sheet in sheets} | {
            f"{name}.sql.xz": lzma.compress(dump.encode()),
            f"{name}.json.xz": lzma.compress(recording.encode()),
        }


def main():
    git = "git", "-C", ROOT
    changed = output_of(*git, "status", "--porcelain", "--untracked-files=no")
    if changed or Path(api.__file__).parents[1] != ROOT:
        sys.exit("Set PYTHONPATH to an unchanged checkout of the release.")
    commit = output_of(*git, "rev-parse", "--short=7", "HEAD").strip()
    folder = Path(__file__).parent / "releases" / commit
    if folder.exists():
        sys.exit(f"{commit} is recorded already.")
    with Postgres(find_postgres() or sys.exit("It needs PostgreSQL with pgvector.")) as postgres:
        one, other = asyncio.run(record("sqlite")), asyncio.run(record("postgresql", postgres))
    assert all(one[name] == other[name] for name in one.keys() & other.keys())
    schema = {"schema.graphql.xz": lzma.compress((ROOT / "schema.graphql").read_bytes())}
    folder.mkdir(parents=True)
    for name, content in (one | other | schema).items():
        (folder / name).write_bytes(content)


if __name__ == "__main__":
    main()
