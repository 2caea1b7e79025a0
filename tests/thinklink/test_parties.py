import asyncio
import csv
import io
import json

import pytest

from domain.outages import Heartbeat
from domain.thinklink.operator_tools.curating import republish
from tests.support.client import code
from tests.support.corpus import BEACH, BEACH_IDEAS, FORGET_IDEAS, MISSES, forget_rows, rows_of
from tests.support.live import listening, over_socket
from tests.support.party import PARTY, WATCH, HostedParty, create, labels, points

on_sqlite = pytest.mark.parametrize("environment", ["sqlite"], indirect=True)


@pytest.fixture
async def host(world):
    return await world.guest("Teacher")


async def private_pack(world, rows):
    """Moves the new prompts into a private pack, and gives its id."""
    await world.seed(rows)
    await world.sql(
        "INSERT INTO tl_pack (pack_id, name, name_key, code, is_public, is_frozen) "
        "VALUES (2, 'Class 4', 'class 4', 'SECRETSECRET', false, true)"
    )
    await world.sql("UPDATE tl_prompt SET pack_id = 2 WHERE prompt_id > 1")
    return "pack_SECRETSECRET"


async def test_a_party_from_its_lobby_to_its_spreadsheet(world, clock, host, pair):
    ada, bo = pair
    await world.seed(forget_rows(2))
    corpus = await world.export()
    party = await HostedParty.gather(host, start=False, promptCount=5)
    assert (await party.join(ada, "Sam"))["party"]["promptCount"] == 2
    assert code(await party.act("advanceParty", step=0)) == "NOT_ENOUGH_PLAYERS"
    assert (await party.join(bo, "sam"))["party"]["me"] == {"name": "sam 2"}
    await party.advance()
    assert await party.play(ada, "keys", "mobile", "slippers") == ["HIT", "HIT", "STRIKE"]
    assert await party.play(bo, "wallet", "Slippers!") == ["HIT", "STRIKE"]
    late = await world.guest()
    await party.join(late, "-Cy")
    assert await party.play(late, "keys") == ["HIT"]

    clock.advance(seconds=60)
    assert await party.play(bo, "lunch") == ["ROUND_ENDED"]
    await party.look()
    clock.advance(seconds=30)
    seen = await party.look()
    assert (seen["phase"], points(seen)) == ("STANDINGS", {"Sam": 45, "-Cy": 25, "sam 2": 15})
    assert seen["prompt"]["misses"] == [
        {"text": "slippers", "playerCount": 2, "acceptedRank": None}
    ]
    ruling = {"promptNumber": 1, "text": "slippers"}
    accepted = (await party.act("acceptPartyGuess", rank=1, **ruling))["party"]
    assert points(accepted) == {"Sam": 45, "sam 2": 40, "-Cy": 25}  # Sam had the keys already
    assert [each["strikes"] for each in accepted["standings"]] == [0, 0, 0]
    undone = (await party.act("acceptPartyGuess", rank=None, **ruling))["party"]
    assert undone["standings"] == seen["standings"]
    await party.act("acceptPartyGuess", rank=2, **ruling)

    second = await party.advance()
    assert second["prompt"]["text"] != seen["prompt"]["text"]
    for player in ada, bo, late:
        await party.play(player, *MISSES[:3], number=2)
    assert (await party.look())["phase"] == "REVEAL"  # with no wait for the clock
    assert (await party.advance(2))["phase"] == "FINISHED"
    text = (await party.look(host, "resultsCsv"))["resultsCsv"]
    header, *rows = csv.reader(io.StringIO(text.removeprefix("\ufeff")))
    assert header[:4] == ["Rank", "Name", "Points", f"1. {seen['prompt']['text']}"]
    assert [row[:6] for row in rows[1:]] == [
        ["2", "sam 2", "35", "35", "0", "wallet (wallet) | Slippers! (accepted: phone)"],
        ["3", "'-Cy", "25", "25", "0", "keys (keys)"],
    ]

    await world.run_jobs()
    assert await world.export() == corpus
    assert set(await world.movements()) == {"welcome"}
    records = (await bo.viewer("dataExport(first: 100) { nodes { kind data } }"))["dataExport"]
    own = [each["data"] for each in records["nodes"] if each["kind"].startswith("party")]
    assert {"sam 2", "wallet"} <= {each.get("name") or each.get("text") for each in own}
    await bo.mutate("deleteAccount", "DeleteAccountInput", "")
    assert points(await party.look()) == {"Sam": 45, "-Cy": 25}
    await host.mutate("deleteAccount", "DeleteAccountInput", "")
    assert (await party.look(ada))["closed"]
    clock.advance(days=2)
    await world.run_jobs()
    assert await world.sql("SELECT count(*) FROM tl_party_guess") == [(0,)]


@on_sqlite
async def test_a_guess_is_judged_as_in_a_round(world, host, pair, player):
    texts = ["umbrela", "my door key", "keys", "zxqv", "fuck", "billfold", "oven", "a pencil"]
    party = await HostedParty.gather(host, *pair)
    versions = await world.sql("SELECT version FROM room")
    verdicts = await party.play(pair[0], *texts)
    assert verdicts == await player.play(*texts)
    assert len(set(verdicts)) > 3
    assert await world.sql("SELECT version FROM room") == versions


@on_sqlite
async def test_nothing_shows_before_its_tile_turns(world, clock, host, pair):
    ada, bo = pair
    party = await HostedParty.gather(host, ada, bo, host)
    await party.play(ada, "keys", "phone", "wallet", "lunch", "umbrella", "slippers")
    for viewer in host, bo:
        seen = json.dumps(await party.look(viewer, f"{PARTY} resultsCsv"))
        assert not any(word in seen for word in [*FORGET_IDEAS, "slippers"])
    assert await party.look(await world.guest()) is None
    early = await party.act("acceptPartyGuess", promptNumber=1, text="slippers", rank=1)
    assert code(early) == "OUT_OF_TURN"

    assert labels(await party.advance()) == [None] * 8
    clock.advance(seconds=4.5)
    await party.act("pauseParty")
    clock.advance(minutes=5)
    assert [bool(label) for label in labels(await party.look(bo))] == [False] * 5 + [True] * 3
    await party.act("resumeParty")
    clock.advance(seconds=7.5)
    seen = await party.look(bo)
    assert (seen["phase"], set(labels(seen))) == ("REVEAL", set(FORGET_IDEAS))
    await party.advance()
    seen = await party.look(bo, "resultsCsv prompt { misses { text } }")
    assert seen == {"resultsCsv": None, "prompt": {"misses": None}}


@on_sqlite
async def test_a_public_board_is_no_cheaper_in_a_party(world, host, pair, player):
    ada, bo = pair
    party = await HostedParty.gather(host, ada, player)
    await party.join(bo)
    assert await party.play(player, "keys") == ["ROUND_IN_PROGRESS"]
    await party.play(ada, "keys", "slippers")
    assert labels(await party.advance(2)) == ["keys"] + [None] * 7
    assert labels(await party.look(player)) == [None] * 8
    hidden = await party.act("acceptPartyGuess", promptNumber=1, text="slippers", rank=2)
    assert code(hidden) == "NOT_FOUND"
    for each in host, ada, bo:
        assert code(await each.start()) == "NO_FRESH_PROMPT"


@on_sqlite
async def test_a_private_pack_is_shown_whole_and_keeps_its_id(world, host, pair):
    pack_id = await private_pack(world, rows_of(BEACH, BEACH_IDEAS))
    for _ in range(2):  # it never runs dry
        party = await HostedParty.gather(host, *pair, packId=pack_id)
        await party.advance(2)
        seen = await party.look(pair[0])
        assert (seen["packName"], set(labels(seen))) == ("Class 4", set(BEACH_IDEAS))
        assert "SECRET" not in json.dumps(seen)
    assert code(await create(host, packId="pack_GUESSED")) == "NOT_FOUND"
    for wrong in {"seconds": 0}, {"promptCount": 0}, {"promptCount": 31}:
        assert code(await create(host, **wrong)) == "INVALID_INPUT"


@on_sqlite
async def test_only_the_host_steers_however_long_they_are_away(world, clock, host, pair):
    ada, bo = pair
    await world.seed(forget_rows(3))
    party = await HostedParty.gather(host, ada, bo)
    await party.play(ada, "keys")
    await party.act("pauseParty")
    clock.advance(minutes=30)
    await party.look(ada)
    await world.run_jobs()
    assert await party.play(ada, "phone") == ["OUT_OF_TURN"]
    assert code(await party.act("resumeParty", by=ada)) == "NOT_HOST"
    assert code(await party.act("removePartyPlayer", by=ada, playerId=host.id)) == "NOT_HOST"
    assert (await party.act("resumeParty"))["party"]["remainingMs"] == 60_000

    for _ in range(2):  # a second click, with a key of its own
        await party.act("skipPartyPrompt", promptNumber=1)
        seen = (await party.act("advanceParty", step=1))["party"]
    assert (seen["phase"], seen["prompt"]["number"]) == ("GUESSING", 2)
    assert points(seen) == {"Ada": 0, "Bo": 0}

    await party.play(ada, "keys", number=2)
    await party.act("leaveParty", by=ada)
    assert (await party.join(ada, "Other"))["party"]["standings"][0]["name"] == "Ada"
    assert points((await party.act("removePartyPlayer", playerId=ada.id))["party"]) == {"Bo": 0}
    assert (code(await party.join(ada)), await party.look(ada)) == ("NOT_ALLOWED", None)
    newcomer = await world.guest()
    assert code(await party.join(newcomer, "fuck")) == "MODERATED"
    await bo.mutate("blockPlayer", "PlayerInput", "", playerId=newcomer.id)
    assert not code(await party.join(newcomer))


@on_sqlite
async def test_a_prompt_outlasts_an_outage_and_a_new_snapshot(world, clock, host, pair):
    heartbeat = Heartbeat(world.db, world.runtime.room_services.values())
    party = await HostedParty.gather(host, *pair)
    await heartbeat.beat()
    await world.sql("UPDATE tl_cluster SET label = 'renamed' WHERE label = 'keys'")
    await world.db.write(republish, world.game, 1)
    clock.advance(minutes=5)
    await heartbeat.beat()
    await world.run_jobs()
    assert await party.play(pair[0], "keys") == ["HIT"]
    assert await world.sql("SELECT count(*) FROM tl_snapshot") == [(2,)]
    assert labels(await party.advance(2))[0] == "keys"
    await world.run_jobs()
    assert await world.sql("SELECT count(*) FROM tl_snapshot") == [(1,)]


@on_sqlite
async def test_a_subscriber_follows_until_removed_or_closed(world, clock, host, pair):
    ada, bo = pair
    party = await HostedParty.gather(host, ada, bo)
    async with (
        listening(world.app) as url,
        over_socket(url, host, WATCH, id=party.id) as screen,
        over_socket(url, ada, WATCH, id=party.id) as phone,
    ):
        await asyncio.gather(screen.next(), phone.next())
        await party.play(bo, "keys")
        assert points(await screen.next()) == points(await phone.next()) == {"Bo": 25, "Ada": 0}
        await party.act("removePartyPlayer", playerId=ada.id)
        assert (await phone.next())[0]["extensions"]["code"] == "NOT_FOUND"
        clock.advance(hours=2)
        await world.run_jobs()
        assert (await screen.rest())[-1]["closed"]
