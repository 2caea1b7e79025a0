import asyncio

import pytest

from tests.support.corpus import FORGET, MISSES, forget_rows
from tests.support.learning import learn, play_and_finish


@pytest.fixture
async def unreviewed_world(start_world):
    world = await start_world(review_player_text="off")
    await world.seed(forget_rows())
    return world


async def corpus(world):
    return {row["answer"]: row for row in await world.export()}


async def test_a_player_counts_once_an_idea_even_when_they_come_back(world, clock):
    player = await world.guest()
    await play_and_finish(world, clock, "My Phone", "mobile", "credit cards", player=player)
    clock.advance(days=31)
    await play_and_finish(world, clock, "smartphone", "wallet", player=player)
    await play_and_finish(world, clock, "phone")
    rows = await corpus(world)
    assert {text: row["count"] for text, row in rows.items() if row["count"] != "0"} == {
        "phone": "2",
        "credit card": "1",  # "credit cards" is a near duplicate, and so a vote
    }
    assert len(rows) == 20


async def test_a_new_phrasing_joins_its_idea_for_the_next_round(world, clock):
    await play_and_finish(world, clock, "SPARE Keys!")
    row = (await corpus(world))["spare keys"]
    assert (row["idea"], row["status"], row["count"]) == ("keys", "active", "1")
    assert await world.sql("SELECT size FROM tl_cluster WHERE label = 'keys'") == [(6,)]
    guess = (await (await world.player_in_a_round()).guess("spare keys"))["guess"]
    assert (guess["outcome"], guess["ideas"][0]["share"] > 0.25) == ("HIT", True)


async def test_a_new_idea_waits_then_matches_and_then_scores(unreviewed_world, clock):
    world = unreviewed_world
    outcomes = [await play_and_finish(world, clock, MISSES[0]) for _ in range(6)]
    assert outcomes == [["STRIKE"]] * 2 + [["OFF_BOARD"]] * 3 + [["HIT"]]


async def test_a_new_idea_needs_its_share_of_a_busy_prompts_rounds(unreviewed_world, clock):
    world = unreviewed_world
    await world.sql("UPDATE tl_prompt SET paid_rounds = 200")
    outcomes = [await play_and_finish(world, clock, MISSES[0]) for _ in range(8)]
    assert outcomes[-2:] == [["OFF_BOARD"], ["HIT"]]


async def test_under_the_spec_one_player_is_enough(start_world, clock):
    world = await start_world(rules="spec")
    await world.seed(forget_rows())
    outcomes = [await play_and_finish(world, clock, f"my {MISSES[0]}") for _ in range(2)]
    assert outcomes == [["STRIKE"], ["HIT"]]


async def test_jobs_run_twice_and_at_once_count_nothing_twice(world, clock):
    for _ in range(3):
        player = await world.player_in_a_round()
        await player.play("keys", MISSES[0])
        await player.quit()
    clock.advance(minutes=1)
    await asyncio.gather(*(world.run_jobs() for _ in range(4)))
    await learn(world, clock)
    statistics = "SELECT answer_players_count, shows, contributed_matches FROM tl_answer"
    assert await world.sql(f"{statistics} WHERE text = 'keys'") == [(3, 3, 3)]
    assert await world.sql(f"{statistics} WHERE text = 'purse'") == [(0, 3, 0)]
    assert await world.sql(f"{statistics} WHERE text = '{MISSES[0]}'") == [(3, 0, 0)]


async def test_practice_open_rounds_and_unfinished_challenges_add_nothing(start_world, clock):
    world = await start_world(open_practice="on")
    await world.seed(forget_rows())
    before = await world.export()
    ada, bo, cy = [await world.guest() for _ in range(3)]
    await cy.start(practicePromptId="prompt_1")
    await ada.race(bo)
    for player in ada, bo, cy:
        await player.play("keys")
    await ada.quit()
    await cy.quit()
    await learn(world, clock)
    assert await world.export() == before
    await bo.quit()
    await learn(world, clock)
    assert (await corpus(world))["keys"]["count"] == "2"


async def test_a_snapshot_follows_play_at_most_once_a_minute(world, clock):
    await play_and_finish(world, clock, "keys")
    current = "SELECT snapshot_id FROM tl_prompt"
    first = await world.sql(current)
    player = await world.player_in_a_round()
    await player.play("phone")
    await player.quit()
    clock.advance(seconds=59)
    await world.run_jobs()
    assert ((await corpus(world))["phone"]["count"], await world.sql(current)) == ("1", first)
    clock.advance(seconds=1)
    await world.run_jobs()
    assert await world.sql(current) != first


async def test_old_snapshots_are_cleared_and_neither_rounds_nor_results_change(world, clock):
    finished, slow = await world.player_in_a_round(), await world.player_in_a_round()
    await finished.play("keys", "spare phone")
    result = (await finished.quit())["round"]
    for _ in range(3):
        await play_and_finish(world, clock, "wallet")
    await learn(world, clock)
    assert await world.sql("SELECT count(*) FROM tl_snapshot") == [(2,)]
    assert (await slow.guess("wallet"))["round"]["coverage"] == 0.15
    await slow.quit()
    for _ in range(2):
        await learn(world, clock)
    assert await world.sql("SELECT count(*) FROM tl_snapshot") == [(1,)]
    assert await world.sql("SELECT count(embedding) FROM tl_guess") == [(0,)]
    assert await finished.round() == result


async def test_pruning_holds_the_cap_and_an_answer_given_again_comes_back(start_world, clock):
    world = await start_world(max_active_answers=20)
    await world.seed(forget_rows())
    await play_and_finish(world, clock, "spare phone")

    async def pruned():
        return [text for text, row in (await corpus(world)).items() if row["status"] == "pruned"]

    [dropped] = await pruned()
    await play_and_finish(world, clock, dropped)
    [next_dropped] = await pruned()
    assert next_dropped != dropped


async def test_play_never_lifts_a_ban(world, clock):
    await world.seed([(FORGET, MISSES[0], "banned")], ("prompt", "answer", "status"))
    for text in MISSES[0], MISSES[0], f"mint {MISSES[0]}", f"mint {MISSES[0]}", MISSES[0]:
        assert await play_and_finish(world, clock, text) == ["STRIKE"]
    assert (await corpus(world))[MISSES[0]]["count"] == "0"


async def test_an_export_keeps_what_players_taught(world, clock, start_world, tmp_path):
    for texts in ("keys", MISSES[0]), (MISSES[0], MISSES[1]):
        await play_and_finish(world, clock, *texts)
    rows = await world.export()
    copy = await start_world(database_url=f"sqlite:///{tmp_path}/copy.db")
    await copy.seed_file(world.folder / "export.csv")
    assert await copy.export() == rows
    assert await (await copy.player_in_a_round()).play(*MISSES[:2]) == ["OFF_BOARD", "STRIKE"]


async def test_only_so_many_answers_wait(start_world, clock):
    world = await start_world(max_active_answers=2, min_ideas=1, players_to_match=5)
    await world.seed(forget_rows()[:1])
    for texts in MISSES[:1], MISSES[:2], MISSES[2:3]:
        await play_and_finish(world, clock, *texts)
    assert list(await corpus(world)) == ["keys", MISSES[0], MISSES[2]]
    assert await world.sql("SELECT count(*) FROM tl_cluster") == [(3,)]
