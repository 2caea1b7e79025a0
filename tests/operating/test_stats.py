"""The stats count each thing once, and flag those who read the answers."""

import asyncio
import json
import random
import re
from collections import defaultdict

import pytest
import sqlalchemy as sa

from domain.operating.stats import tallying
from tests.support.categories import Seat
from tests.support.client import verdict
from tests.support.corpus import FORGET, forget_rows, read_csv, rows_of
from tests.support.processes import ROOT
from tests.support.sync import Party

STATS = """query($days: Int! = 30) { stats(days: $days) {
  newPlayers nextDayReturn nextWeekReturn uncountedSince
  days { day players newPlayers nextDayReturn nextWeekReturn }
  plays { game plays } coins { movement made spent }
  misses { prompt text times } flags { playerId username why } } }"""

sqlite_only = pytest.mark.parametrize("environment", ["sqlite"], indirect=True)
postgresql_only = pytest.mark.parametrize("environment", ["postgresql"], indirect=True)


@pytest.fixture
def stats(world, ops, clock):
    async def counted(**variables):
        clock.advance(seconds=11)
        await world.run_jobs()
        return (await ops.query(STATS, **variables))["stats"]

    return counted


def plays(found):
    return {each["game"]: each["plays"] for each in found["plays"] if each["plays"]}


async def play_a_round(player, *texts):
    assert (await player.start())["round"]
    await player.play(*texts)
    await player.quit()


async def test_every_game_coin_and_miss_is_counted_once(world, pair, stats, clock):
    ada, bo = pair
    await world.seed(forget_rows(3))
    await world.guest("Idle")
    await ada.race(bo)
    await ada.play("keys", "Toothpaste!", "slippers")
    await bo.play("toothpaste")
    await ada.quit()
    await bo.quit()
    await play_a_round(ada, "keys")
    against_a_bot = (await bo.create(opponentId=f"player_{1:032x}"))["challenge"]["id"]
    clock.advance(seconds=1)
    await world.run_jobs()
    assert (await bo.challenge(against_a_bot))["status"] == "ACTIVE"
    await bo.quit()
    clock.advance(minutes=6)
    await world.run_jobs()
    party = await Party.gather([bo], start=False)
    seated = await party.act(0, "addSyncBot")
    assert len(seated["room"]["seats"]) == 2
    await party.act(0, "startSyncRoom")
    await Seat.at(ada, "MISFIT")

    found = await stats()
    assert plays(found) == {"race": 3, "thinklink": 1, "sync_think": 1, "misfit": 1}
    assert found["days"][-1]["players"] == found["newPlayers"] == 2
    coins = {each["movement"]: (each["made"], each["spent"]) for each in found["coins"]}
    won = sum(await ada.coins()) + sum(await bo.coins()) - 1600
    assert coins == {"welcome": (3000, 0), "entry": (0, 400), "payout": (won, 0)}
    assert [(m["text"], m["times"]) for m in found["misses"]] == [
        ("toothpaste", 2),
        ("slippers", 1),
    ]
    assert found["misses"][0]["prompt"].startswith(FORGET)
    assert await stats() == found

    clock.advance(days=31)
    later = await stats(days=40)
    assert await world.sql("SELECT 1 FROM player WHERE username = 'Idle'") == []
    assert (later["coins"], plays(later)) == (found["coins"], plays(found))


async def test_return_does_not_depend_on_the_order_of_counting(world, pair, ops, stats, clock):
    ada, bo = pair
    await world.seed(forget_rows(3))
    await play_a_round(ada)
    await play_a_round(bo)
    clock.advance(days=1)
    await Seat.at(ada, "MISFIT")
    await world.db.write(tallying.tally_room_games)  # her second day, before her first
    behind = (await ops.query(STATS))["stats"]
    assert behind["uncountedSince"].startswith("2030-01-07T12:00")
    assert (await stats())["nextDayReturn"] is None  # Bo still has time
    clock.advance(days=12)
    await play_a_round(ada)
    await play_a_round(bo)
    assert (await stats())["nextWeekReturn"] is None
    clock.advance(days=1)
    found = await stats()
    assert [tuple(day.values()) for day in found["days"] if day["players"]] == [
        ("2030-01-07", 2, 2, 0.5, 1),
        ("2030-01-08", 1, 0, None, None),
        ("2030-01-20", 2, 0, None, None),
    ]
    assert (found["nextDayReturn"], found["uncountedSince"]) == (0.5, None)


async def test_a_crash_and_rival_processes_change_no_total(world, pair, start_world, stats):
    for player in pair:
        await play_a_round(player, "toothpaste")
        await Seat.at(player, "MISFIT")
    jobs = tallying.tally_rounds, tallying.tally_coins, tallying.tally_room_games

    def crash(tx):
        for job in jobs:
            job(tx)
        raise ConnectionResetError

    with pytest.raises(ConnectionResetError):
        await world.db.write(crash)
    other = await start_world()
    await asyncio.gather(*(each.db.write(job) for job in jobs * 2 for each in (world, other)))
    found = await stats()
    assert plays(found) == {"thinklink": 2, "misfit": 2}
    assert (found["days"][-1]["players"], found["misses"][0]["times"]) == (2, 2)
    assert {"movement": "entry", "made": 0, "spent": 200} in found["coins"]


@postgresql_only
async def test_an_entry_that_commits_after_a_later_one_is_counted(world, pair, stats, clock):
    early = """INSERT INTO ledger_entry
            (player_id, movement, reference, wallet_change, vault_change, created_at)
        SELECT player_id, 'a_new_kind', '', 5, 2, :now FROM player WHERE username = 'Ada'"""
    with world.db.engine.begin() as slow:
        slow.execute(sa.text(early), {"now": clock()})
        clock.advance(seconds=1)
        await play_a_round(pair[1])
        assert [each["movement"] for each in (await stats())["coins"]] == ["entry", "welcome"]
    assert (await stats())["coins"][0] == {"movement": "a_new_kind", "made": 7, "spent": 0}


@sqlite_only
async def test_reading_the_seed_files_is_flagged_and_ordinary_play_is_not(world, stats, operator):
    boards = defaultdict(lambda: defaultdict(list))
    for row in read_csv(ROOT / "seeds/prompts/animals.csv"):
        boards[row["prompt"]][row["idea"]].append(row["answer"])
    boards = dict(list(boards.items())[:5])
    await world.sql("UPDATE tl_prompt SET snapshot_id = NULL, is_retired = true")
    await world.seed([row for each in boards.items() for row in rows_of(*each)])
    chance, lengths = random.Random(1), iter([10, 10, 10, 10, 5])

    def reader(ideas):
        return [wordings[0] for wordings in ideas]

    def shuffler(ideas):
        return [chance.choice(each) for each in chance.sample(ideas, len(ideas))]

    def ordinary(ideas):
        """At their most suspicious: the likeliest answers, in order, and never a miss."""
        return reader(ideas)[: next(lengths)]

    players = {}
    for answers in reader, shuffler, ordinary:
        player = players[answers] = await world.guest(answers.__name__)
        for _ in boards:
            prompt = (await player.start())["round"]["prompt"]["text"]
            for text in answers(list(boards[prompt].values())):
                if verdict(await player.guess(text)) == "ROUND_ENDED":
                    break
            await player.quit()

    flags = {each["username"]: each for each in (await stats())["flags"]}
    assert flags.keys() == {"reader", "shuffler"}
    assert flags["reader"]["playerId"] == players[reader].id
    assert flags["reader"]["why"].startswith("5 of their last 5 paid rounds")
    assert "in order" in flags["reader"]["why"]
    assert "in order" not in flags["shuffler"]["why"]

    await players[shuffler].mutate("deleteAccount", "DeleteAccountInput", "signedOut")
    assert plays(await stats()) == {"thinklink": 15}
    printed, as_json = await asyncio.gather(operator("stats"), operator("stats", "--json"))
    assert f"reader ({players[reader].id})" in printed
    assert [each["player_id"] for each in json.loads(as_json)["flags"]] == [players[reader].id]


@sqlite_only
async def test_a_period_out_of_range_is_refused(ops):
    for days in 0, 367:
        assert await ops.refusal(STATS, days=days) == "Ask for 1 to 366 days."


@sqlite_only
async def test_reading_them_scans_nothing_that_grows(world, ops):
    seen = {}

    def note(_connection, _cursor, statement, parameters, *_):
        seen[statement] = parameters

    sa.event.listen(sa.Engine, "before_cursor_execute", note)
    await ops.query(STATS)
    sa.event.remove(sa.Engine, "before_cursor_execute", note)

    def plans(tx):
        explain = tx.connection().exec_driver_sql
        found = (explain(f"EXPLAIN QUERY PLAN {sql}", values) for sql, values in seen.items())
        return [row.detail for plan in found for row in plan]

    steps = await world.db.write(plans)
    scans = [step for step in steps if re.match(r"SCAN (?!anon|CONSTANT)", step)]
    assert scans == ["SCAN stats_miss USING INDEX ix_stats_miss_times"]  # as far as the limit
    assert sum("_untallied" in step or "_flagged" in step for step in steps) == 3
