import asyncio

import numpy as np
import pytest
from sqlmodel import select

from domain.common.import_notes import Tally
from domain.thinklink.corpus.tables import Answer, Cluster
from domain.thinklink.seeding import bundled, importing
from tests.support.corpus import BEACH, BEACH_IDEAS, FORGET, forget_rows, rows_of, write_csv

COUNTED = ("prompt", "answer", "count")


def column(rows, name):
    return {row["answer"]: row[name] for row in rows}


async def test_answers_without_an_idea_are_clustered_online(empty_world):
    answers = ["keys", "umbrella", "car keys", "house keys", "umbrellas"]
    await empty_world.seed([(FORGET, *answers)], ("prompt", *(f"phrase_{n}" for n in range(1, 6))))
    assert column(await empty_world.export(), "idea") == {
        "keys": "keys",
        "car keys": "keys",
        "house keys": "keys",
        "umbrella": "umbrella",
        "umbrellas": "umbrella",
    }


async def test_moving_answers_keeps_centroids_and_sizes_true(world):
    await world.seed([(FORGET, "Phone", "phone charger"), (FORGET, "food", "sandwich")])

    def corpus(tx):
        return tx.exec(select(Cluster)).all(), tx.exec(select(Answer)).all()

    clusters, answers = await world.db.read(corpus)
    labels = "keys Phone wallet lunch umbrella glasses pen food".split()
    assert {cluster.label for cluster in clusters} == set(labels)
    for cluster in clusters:
        members = [answer for answer in answers if answer.cluster_id == cluster.cluster_id]
        assert cluster.size == len(members)
        mean = np.mean([answer.embedding for answer in members], axis=0)
        np.testing.assert_allclose(cluster.centroid_embedding, mean, atol=1e-6)


async def test_importing_again_changes_nothing(world):
    before = await world.export()
    report = await world.seed(forget_rows())
    assert (report.prompts, report.answers) == (Tally(unchanged=1), Tally(unchanged=20))
    await world.seed([(FORGET.upper() + ".", "Car  Keys!", "")], COUNTED)
    assert await world.export() == before
    assert await world.sql("SELECT count(*) FROM tl_snapshot") == [(1,)]


async def test_a_count_is_replaced_while_votes_and_bans_stay(world):
    await world.seed([(FORGET, "keys", 5)], COUNTED)
    await world.sql("UPDATE tl_answer SET votes = 2, answer_players_count = 7 WHERE text = 'keys'")
    await world.seed([(FORGET, "purse", "Banned")], ("prompt", "answer", "status"))

    await world.seed([(FORGET, "keys", 3), (FORGET, "purse", 1)], COUNTED)
    await world.seed([(FORGET, "purse", "active")], ("prompt", "answer", "status"))
    await world.export()
    await world.seed_file(world.folder / "export.csv")
    rows = await world.export()
    assert (column(rows, "count")["keys"], column(rows, "votes")["keys"]) == ("5", "2")
    assert column(rows, "status")["purse"] == "banned"


async def test_an_export_is_safe_to_open_and_imports_as_the_same_corpus(
    world, start_world, tmp_path
):
    header = ("prompt", "category", "idea", "answer", "count", "status")
    await world.seed(
        [
            ("=1+1 is what", "@home", "-sum", "-two", 3, "pruned"),
            ("'=quoted already", "", "", "", "", ""),
            (FORGET, "Home", "", "laptop", 4, "waiting"),
        ],
        header,
    )
    rows = await world.export()
    assert not [cell for row in rows for cell in row.values() if cell.startswith(tuple("=+-@"))]

    fresh = await start_world(database_url=f"sqlite:///{tmp_path}/other.db")
    assert (await fresh.seed_file(world.folder / "export.csv")).refused == []
    assert await fresh.export() == rows
    assert ("=1+1 is what", "@home") in await fresh.sql("SELECT text, category FROM tl_prompt")


async def test_doubtful_answers_warn_and_strict_refuses_them(empty_world):
    rows = [(FORGET, "", text) for text in ("keys", "kyes", "photosynthesis equation", "shit")]
    strict = await empty_world.seed(rows, strict=True)
    assert ([note.line for note in strict.refused], strict.warnings) == ([3, 4, 5], [])
    assert len(await empty_world.export()) == 1
    lenient = await empty_world.seed(rows)
    assert [note.line for note in lenient.warnings] == [3, 4]
    assert [note.line for note in lenient.refused] == [5]
    assert len(await empty_world.export()) == 3


async def test_prompts_and_idea_names_are_moderated_too(empty_world):
    report = await empty_world.seed([("Name a fucking pet", "", "dog"), (FORGET, "shit", "keys")])
    assert [note.line for note in report.refused] == [2, 3]
    assert [row["answer"] for row in await empty_world.export()] == [""]


async def test_a_dry_run_reports_and_stores_nothing(empty_world):
    report = await empty_world.seed(forget_rows(), dry_run=True)
    assert (report.prompts, report.answers) == (Tally(added=1), Tally(added=20))
    assert await empty_world.sql("SELECT count(*) FROM tl_prompt") == [(0,)]


async def test_an_import_beyond_the_cap_is_pruned(start_world):
    world = await start_world(max_active_answers=10)
    await world.seed(forget_rows())
    active = [row for row in await world.export() if row["status"] == "active"]
    assert (len(active), len({row["idea"] for row in active})) == (10, 8)


async def test_imports_at_once_store_one_copy(empty_world, tmp_path):
    path = write_csv(tmp_path / "race.csv", forget_rows())
    reports = await asyncio.gather(*(empty_world.seed_file(path) for _ in range(4)))
    assert sum(report.answers.added for report in reports) == len(await empty_world.export()) == 20


async def test_an_interrupted_first_load_leaves_whole_prompts_and_resumes(
    empty_world, tmp_path, monkeypatch
):
    path = write_csv(tmp_path / "bundle.csv", forget_rows(3))
    monkeypatch.setattr(bundled, "bundled_files", lambda: [path])
    publish, calls = importing.publish, []

    def fail_the_second(editor):
        publish(editor)
        calls.append(editor)
        if len(calls) == 2:
            raise InterruptedError

    monkeypatch.setattr(importing, "publish", fail_the_second)
    with pytest.raises(InterruptedError):
        await bundled.load_if_wanted(empty_world.game)
    assert len(await empty_world.export()) == 20
    await asyncio.gather(*(bundled.load_if_wanted(empty_world.game) for _ in range(2)))
    assert (len(await empty_world.export()), len(calls)) == (60, 4)


async def test_an_operators_own_corpus_gets_no_bundled_prompts(empty_world):
    await empty_world.seed(rows_of(BEACH, BEACH_IDEAS))
    await bundled.load_if_wanted(empty_world.game)
    assert {row["prompt"] for row in await empty_world.export()} == {BEACH}


async def test_a_ban_wins_wherever_it_stands_and_takes_the_label_with_it(world, tmp_path):
    header = ("prompt", "answer", "status")
    rows = [(FORGET, "keys", "banned"), (FORGET, "purse", "active"), (FORGET, "purse", "banned")]
    bans = write_csv(tmp_path / "bans.csv", rows, header)
    await world.seed_file(bans, write_csv(tmp_path / "more.csv", [(FORGET, "keys", "")], header))
    rows = await world.export()
    assert column(rows, "status")["keys"] == column(rows, "status")["purse"] == "banned"
    assert column(rows, "idea")["key fob"] == "car keys"
