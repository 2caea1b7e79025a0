"""A new edition of the bundled prompts reaches a database that holds the last."""

import pytest

from domain.thinklink.operator_tools import curating
from domain.thinklink.seeding import bundled
from domain.thinklink.seeding.editions import EDITION, bundled_files, withdrawn_since
from domain.thinklink.seeding.files import read_seeds
from domain.thinklink.seeding.report import Report
from tests.support.corpus import rows_of, write_csv
from tests.support.learning import play_and_finish

ZOO, TWIN, NEW = "Name a zoo animal", "Name an animal at the zoo", "Name a pet"
COLORS = "red blue green yellow black white brown gray pink purple".split()
KEPT = {
    animal: [animal, *(f"{color} {animal}" for color in COLORS)]
    for animal in ("bear", "snake", "parrot")
}
OLD = {
    "giraffe": ["giraffe", "okapi", "baby giraffe"],
    "seal": ["seal", "dolphin", "otter", "walrus"],
    **KEPT,
    "meerkat": ["meerkat"],
    "lion": ["lion"],
}
CURRENT = {
    "lion": ["lion", "big cat"],
    "giraffe": ["giraffe"],
    "dolphin": ["dolphin", "otter"],
    "seal": ["seal", "sea lion"],
    **KEPT,
}


def rows(prompt, ideas):
    return [row[:3] for row in rows_of(prompt, ideas)]


@pytest.fixture
async def world(empty_world, tmp_path, monkeypatch):
    current = [*rows(ZOO, CURRENT), *rows(NEW, CURRENT)[:12]]
    withdrawn = [row for row in rows(ZOO, OLD) + rows(TWIN, OLD) if row not in current]
    bundle = write_csv(tmp_path / "bundle.csv", [*current, ("Name a bird", "owl", "owl")])
    monkeypatch.setattr(bundled, "bundled_files", lambda: [bundle])
    monkeypatch.setattr(
        bundled, "withdrawn_since", lambda _: [write_csv(tmp_path / "gone.csv", withdrawn)]
    )
    await empty_world.seed(rows(ZOO, OLD))
    return empty_world


async def upgrade(world):
    """The zoo's exported rows by answer, after mending."""
    await world.sql(f"UPDATE tl_prompt SET edition = {EDITION - 1}")
    await bundled.load_if_wanted(world.game)
    return {row["answer"]: row for row in await world.export() if row["prompt"] == ZOO}


async def test_an_untouched_prompt_plays_as_a_fresh_copy_and_an_open_round_as_it_was(world, clock):
    early = await world.player_in_a_round()
    mended = await upgrade(world)
    in_play = {
        (ZOO, row["idea"], text) for text, row in mended.items() if row["status"] == "active"
    }
    assert in_play == set(rows(ZOO, CURRENT))
    estimates = [float(mended[idea]["estimate"]) for idea in CURRENT]
    assert estimates == sorted(set(estimates), reverse=True)
    assert (await early.guess("okapi"))["guess"]["ideas"][0]["label"] == "giraffe"

    for _ in range(2):  # a withdrawn answer returns once it is given, but not as what it never was
        assert await play_and_finish(world, clock, "okapi", "meerkat") != ["HIT", "HIT"]
    assert await play_and_finish(world, clock, "okapi", "baby giraffe") == ["OFF_BOARD", "HIT"]
    before = await world.export()
    await upgrade(world)
    assert {row["answer"]: row["idea"] for row in await world.export()} == {
        row["answer"]: row["idea"] for row in before
    }


async def test_votes_and_an_operators_edits_stay(world, clock):
    await play_and_finish(world, clock, "walrus", "meerkat")
    await play_and_finish(world, clock, "dolphin")
    await world.seed([(ZOO, "weasels", "otter"), (ZOO, "sea lion", "sea lion")])
    await world.db.write(curating.rename_idea, world.game, 1, "bear", "bears")
    await world.db.write(curating.rename_idea, world.game, 1, "giraffe", "tall one")
    await world.db.write(curating.merge_ideas, world.game, 1, "snake", ["parrot"])
    await world.db.write(curating.ban_idea, world.game, 1, "lion")
    mended = await upgrade(world)
    expected = {
        "walrus": ("seal", "active", "1"),
        "meerkat": ("meerkat", "active", "1"),
        "dolphin": ("dolphin", "active", "1"),
        "otter": ("weasels", "active", "0"),
        "sea lion": ("sea lion", "active", "0"),
        "bear": ("bears", "active", "0"),
        "okapi": ("okapi", "pruned", "0"),
        "parrot": ("snake", "active", "0"),
        "lion": ("lion", "banned", "0"),
    }
    assert {
        text: tuple(mended[text][c] for c in ("idea", "status", "votes")) for text in expected
    } == expected
    assert "big cat" not in mended


async def test_a_twin_retires_once_and_new_prompts_arrive(world):
    await world.seed([*rows(TWIN, OLD), ("Name a bird", "owl", "owl")])
    await upgrade(world)
    retired = {row["prompt"]: row["retired"] for row in await world.export()}
    assert retired == {ZOO: "no", TWIN: "yes", "Name a bird": "no", NEW: "no"}
    await world.sql("UPDATE tl_prompt SET is_retired = FALSE")
    await bundled.load_if_wanted(world.game)
    assert {row["retired"] for row in await world.export()} == {"no"}


async def test_an_operators_own_prompt_of_the_same_text_is_left_alone(empty_world):
    [bundled_prompt, *_] = read_seeds(bundled_files()[:1], Report())
    await empty_world.seed(rows(bundled_prompt.text, OLD))
    before = await empty_world.export()
    await upgrade(empty_world)
    assert await empty_world.export() == before


def test_no_withdrawn_row_is_still_in_the_bundle():
    def read(paths):
        prompts = read_seeds(paths, Report())
        return {(p.text, a.idea, text) for p in prompts for text, a in p.answers.items()}

    assert not read(withdrawn_since(EDITION - 1)) & read(bundled_files())
