"""Data that a release wrote reads the same, and plays on, under today's code."""

from functools import partial

import pytest

from adapters.settings import Settings, from_environment
from domain.audit import audit
from domain.categories.decks.exporting import export_categories, export_pairs
from domain.categories.decks.importing import import_decks
from domain.moving import move
from tests.support.categories import SOLO, agreeable, claim_a_group, deck_judge, ranking, score_in
from tests.support.client import code
from tests.support.corpus import read_csv
from tests.support.sync import Party, scores
from workers.jobs import JOBS
from workers.runtime import open_database

DECK_EXPORTS = {"decks.csv": export_categories, "pairs.csv": export_pairs}


async def replay(upgraded, part):
    assert upgraded.recording[part]
    for sent in upgraded.recording[part]:
        client, request = upgraded.world.stranger(sent["token"]), sent["request"]
        reply = await client.send(request["query"], **request["variables"])
        assert reply == sent["reply"], sent["about"]


def assert_holds(rows, path, but=()):
    """An export may have gained columns."""
    released = read_csv(path)
    columns = [name for name in released[0] if name not in but]
    now, then = ([[row[name] for name in columns] for row in each] for each in (rows, released))
    assert now == then


async def assert_has_decks(world, release):
    for name, export in DECK_EXPORTS.items():
        await world.db.read(export, world.folder / name, bundled=False)
        assert_holds(read_csv(world.folder / name), release / name)


async def finish_jobs(world, clock):
    """A job that fails only logs it, and stays due."""
    for _ in range(3):  # counting, publishing and clearing each wait for the one before
        clock.advance(minutes=1)
        await world.run_jobs()
    assert [name for name, job in JOBS.items() if await world.db.read(job.due, clock())] == []
    assert (await world.db.read(audit)).faults == []


async def votes(world):
    return {row["answer"]: int(row["votes"]) for row in await world.export()}


async def test_it_reads_the_same_and_resent_keys_change_nothing(upgraded, release, openai):
    world = upgraded.world
    await replay(upgraded, "resends")
    await replay(upgraded, "reads")
    assert openai.requests == []
    # An idea that no operator named has no fixed label.
    assert_holds(await world.export(), release / "export.csv", but={"idea"})
    await assert_has_decks(world, release)
    assert await world.sql("SELECT comment FROM report") == [("I always do.",)]
    assert (await world.db.read(audit)).faults == []


async def test_accounts_rounds_and_challenges_play_on(upgraded, clock):
    world, ids = upgraded.world, upgraded.ids
    before = await votes(world)
    ada = world.stranger()
    assert code(await ada.sign_in("Ada", "wrong horse")) == "WRONG_CREDENTIALS"
    assert not code(await ada.sign_in("Ada", upgraded.recording["password"]))
    assert code(await upgraded.player("pest").create(ada)) == "NOT_ALLOWED"

    ada.round_id = ids["open round"]
    assert await ada.play("keys", "wallet") == ["HIT", "REPEATED_WORD"]
    ended = (await ada.quit())["round"]
    assert (ended["strikes"], ended["result"]["grossPayout"] > 0) == (1, True)

    hare, tortoise = racers = upgraded.player("hare"), upgraded.player("tortoise")
    for player, text in zip(racers, ("lunch", "umbrella"), strict=True):
        await player.challenge(ids["live challenge"])
        assert await player.play(text) == ["HIT"]
        await player.quit()
    assert (await tortoise.challenge(ids["live challenge"]))["winner"] == {"id": hare.id}

    idle = upgraded.player("idle")
    assert not code(await idle.answer("accept", ids["pending challenge"]))
    assert await idle.play("keys") == ["HIT"]
    await upgraded.player("pest").challenge(ids["pending challenge"])
    clock.advance(minutes=5)
    await finish_jobs(world, clock)
    assert (await idle.challenge(ids["pending challenge"]))["winner"] == {"id": idle.id}
    after = await votes(world)
    assert [after[text] - before[text] for text in ("keys", "wallet", "glasses")] == [2, 1, 1]


async def test_rooms_and_category_games_play_on(upgraded, clock, openai):
    players = [upgraded.player(f"sync{number}") for number in (1, 2, 3)]
    party = Party({"id": upgraded.ids["open room"], "code": None}, players)
    room = await party.level(1, None, "holiday", "road")
    assert (room["status"], scores(room)) == ("FINISHED", [700, 700, 0])

    for name in "thief", "guard":  # a win over a guest does not count
        await upgraded.player(name).register(f"The {name}")
    guard = await upgraded.seat("guard", "open HEIST")
    assert await guard.in_turn("passHeistPhase") is True
    await claim_a_group(guard)

    for game in solo_games_of(upgraded):
        seat = await upgraded.seat("cy", f"open {game}")
        before = seat["score"]
        if game == "THREADED":  # the decks link its words only by a category that it has used
            pair = seat["chain"][-1]["word"], seat["belt"][0]
            openai.reply = partial(agreeable, only=pair)
            await seat.move("submitThreadedLink", word=pair[1], category="childhood memories")
            openai.reply = deck_judge
        else:
            await score_in(seat)
        await seat.move("quitCategoryGame")
        assert (seat["status"], seat["score"] > before) == ("FINISHED", True), game

    clock.advance(days=1)
    await finish_jobs(upgraded.world, clock)
    assert (await ranking(guard.player, "HEIST"))[guard.player.id] == 1
    assert (await upgraded.seat("di", "unsettled COALITION"))["entry"]["final"]


def solo_games_of(upgraded):
    games = [game for game in SOLO if f"open {game}" in upgraded.ids]
    assert len(games) >= 9
    return games


async def test_time_alone_ends_all_that_was_open(upgraded, clock):
    clock.advance(days=1)
    await finish_jobs(upgraded.world, clock)
    ended = await upgraded.player("ada").round(upgraded.ids["open round"])
    assert ended["result"]["ending"] == "IDLE"
    totals = (
        "SELECT sum(plays), sum(total_coverage), sum(total_strikes), sum(reports) FROM tl_prompt"
    )
    [counted] = await upgraded.world.sql("""
        SELECT count(*), sum(final_coverage), sum(strikes), 1 FROM tl_round
        WHERE NOT is_practice AND ending <> 'called_off'""")
    assert await upgraded.world.sql(totals) == [pytest.approx(counted)]
    for game in solo_games_of(upgraded):
        assert (await upgraded.seat("cy", f"open {game}"))["status"] == "FINISHED", game


async def test_its_exports_import_whole(release, empty_world):
    world = empty_world
    assert (await world.seed_file(release / "export.csv")).refused == []
    assert_holds(await world.export(), release / "export.csv")
    paths = [release / name for name in DECK_EXPORTS]
    assert (await import_decks(world.db, world.runtime.services.moderation, paths)).refused == []
    await assert_has_decks(world, release)


@pytest.mark.parametrize("environment", ["sqlite"], indirect=True)
async def test_it_reads_the_same_after_a_move_to_postgresql(
    upgraded, start_world, postgres, postgres_template, openai, clock
):
    url = {"THINKLINK_DATABASE_URL": postgres.new_database(postgres_template)}
    await upgraded.world.sql("DELETE FROM heartbeat")  # on a still clock, its server seems up
    async with open_database(from_environment(Settings, url), clock) as target:
        await move(upgraded.world.db, target, lambda *_: None, replace=False)
    upgraded.world = await start_world(openai.environment | url, judge="ollama")
    assert not upgraded.world.db.is_sqlite
    await replay(upgraded, "resends")
    await replay(upgraded, "reads")
    clock.advance(days=1)
    await finish_jobs(upgraded.world, clock)
