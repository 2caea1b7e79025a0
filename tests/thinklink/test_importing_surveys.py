"""How a survey's answers are grouped, and which pack they go in."""

from dataclasses import replace

from domain.common.import_notes import Tally
from domain.thinklink.seeding.files import SeedOptions
from domain.thinklink.seeding.seeds import Reading
from tests.support.corpus import BEACH, FORGET, write_csv

FARM = "Name a farm animal"
ANIMALS = [(FARM, "Cow", 40), (FARM, "Pig", 25), (FARM, "Sheep/Lamb", 20)]
OWN, FOREIGN = ("prompt", "answer", "count"), ("Question", "Answer", "Points")


async def ideas_of(world):
    return {row["answer"]: row["idea"] for row in await world.export()}


async def packs_of(world):
    rows = await world.export()
    return {(row["prompt"], row["pack"], row["public"], row["frozen"]) for row in rows}


async def test_a_board_of_three_stays_as_grouped_and_is_dealt(empty_world):
    report = await empty_world.seed(ANIMALS, OWN)
    assert (report.merges, report.not_dealt) == ([], [])
    await empty_world.seed([*ANIMALS, (FARM, "Goat", 9)], OWN)
    apart = {name: name for name in ("Cow", "Pig", "Goat")}
    assert await ideas_of(empty_world) == apart | dict.fromkeys(["Sheep", "Lamb"], "Sheep/Lamb")


async def test_a_board_that_was_clustered_comes_apart_when_read_as_a_board(empty_world):
    merged = await empty_world.seed(
        ANIMALS[:2], OWN, read_with=SeedOptions(reading=Reading.PHRASES)
    )
    assert [(each.idea, each.answers) for each in merged.merges] == [
        ("Cow", {"Cow": 40, "Pig": 25})
    ]
    await empty_world.seed(ANIMALS[:2], OWN, read_with=SeedOptions(reading=Reading.BOARD))
    assert await ideas_of(empty_world) == {"Cow": "Cow", "Pig": "Pig"}


async def test_responses_are_grouped_under_their_commonest_and_kin_stay_apart(empty_world):
    said = ["cattle", "cows", *["cow"] * 5, "pig", "pig", "sheep", "goat", "chiken", "chicken"]
    rows = [(FARM, text) for text in said]
    report = await empty_world.seed(rows, FOREIGN[:2])
    assert {each.idea: each.answers for each in report.merges} == {
        "cow": {"cow": 5, "cattle": 1, "cows": 1},
        "chicken": {"chicken": 1, "chiken": 1},
    }
    assert len(set((await ideas_of(empty_world)).values())) == 5
    again = await empty_world.seed(rows, FOREIGN[:2])
    assert (again.prompts, again.merges) == (Tally(unchanged=1), report.merges)


async def test_a_dry_run_says_what_the_import_then_does(world):
    for header, row in [
        (("prompt", "answer", "retired"), (FORGET, "keys", "yes")),
        (("prompt", "idea", "answer", "estimate"), (FORGET, "keys", "keys", 9)),
        (("prompt", "idea", "answer"), (FORGET, "KEYS", "keys")),
        (("prompt", "answer", "count", "votes"), (FORGET, "keys", 0, 2)),
        (FOREIGN, ANIMALS[0]),
    ]:
        before = await world.export(), await world.sql("SELECT name FROM tl_pack")
        dry = await world.seed([row], header, dry_run=True)
        assert (await world.export(), await world.sql("SELECT name FROM tl_pack")) == before
        real = await world.seed([row], header)
        assert dry == replace(real, packs=[replace(pack, code=None) for pack in real.packs])
        assert (dry.prompts.unchanged, await world.export() != before[0]) == (0, True)


async def test_each_kind_of_file_finds_its_pack_and_an_export_rebuilds_them(
    world, start_world, tmp_path
):
    async def seed(name, rows, header, **options):
        path = write_csv(tmp_path / f"{name}.csv", rows, header)
        return await world.seed_file(path, read_with=SeedOptions(**options))

    private = await seed("main", [*ANIMALS, (FORGET, "keys", 3)], FOREIGN)
    assert private.packs[0].code
    await seed("town", [(FORGET, "keys", 7), (BEACH, "towel", 5)], OWN)
    await seed("more", [(BEACH, "hat"), ("Name a pet", "dog")], OWN[:2])
    await seed("club", ANIMALS, OWN, pack="Club", is_learning=True)
    assert "Choose one with --pack" in (await seed("other", ANIMALS, OWN)).refused[0].reason
    assert await packs_of(world) == {
        (FORGET, "main", "yes", "no"),
        ("Name a pet", "main", "yes", "no"),
        (FORGET, "main survey", "no", "yes"),
        (FARM, "main survey", "no", "yes"),
        (BEACH, "town", "yes", "yes"),
        (FARM, "Club", "no", "no"),
    }

    await world.sql("UPDATE tl_pack SET is_frozen = true WHERE name = 'main'")
    rows = await world.export()
    fresh = await start_world(database_url=f"sqlite:///{tmp_path}/other.db")
    export = (world.folder / "export.csv").rename(tmp_path / "all.csv")
    await fresh.seed_file(export)
    assert await fresh.export() == rows
    await fresh.sql("UPDATE tl_pack SET is_public = true")
    assert [note.text for note in (await fresh.seed_file(export)).refused] == [FARM, FORGET, FARM]
