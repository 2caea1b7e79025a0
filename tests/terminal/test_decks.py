"""An operator's own decks: importing, exporting and removing them."""

import json
from random import Random

import pytest

from adapters.errors import OperatorError
from domain.categories.decks import importing
from domain.categories.decks.dealer import Dealer
from domain.categories.decks.exporting import export_categories, export_pairs
from domain.categories.decks.files import bundled_deck
from domain.categories.decks.removing import remove_category, remove_pair
from domain.categories.decks.store import note_change
from domain.common.import_notes import Tally
from tests.support.categories import Seat, agreeable
from tests.support.corpus import read_csv
from tests.support.processes import thinklink

KNOTS = (
    "bowline reef granny windsor slip overhand hitch sheepshank prusik bend noose clinch".split()
)
HEADER = "theme,category,also called,words,near misses\n"
KNOTS_FILE = f"{HEADER}=rope,Knots,sailing knots,{'; '.join(KNOTS)},anchor\n"
PAIRS_FILE = "first,second,answers\nknots,relatives,granny\n"

one_database = pytest.mark.parametrize("environment", ["sqlite"], indirect=True)


@pytest.fixture
async def world(start_world, openai):
    openai.reply = agreeable
    return await start_world(openai.environment, judge="ollama")


async def load(world, *contents, **options):
    paths = [world.folder / f"deck{number}.csv" for number in range(len(contents))]
    for path, content in zip(paths, contents, strict=True):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    moderation = world.runtime.services.moderation
    return await importing.import_decks(world.db, moderation, paths, **options)


async def deck_of(world):
    return await world.runtime.categories.shared.decks.deck()


def said(notes):
    return [f"{note.line} {note.text}: {note.reason}" for note in notes]


async def stretch_of(world, category):
    """Finds a seed that deals the category."""
    deck = await deck_of(world)
    seed = next(n for n in range(9999) if Dealer(deck, Random(n)).category().name == category)
    player = await world.guest()
    world.runtime.services.random.seed(seed)
    seat = await Seat.at(player, "STRETCH")
    assert seat["category"] == category
    return seat


async def test_a_running_server_deals_an_import_and_accepts_its_words(world, openai):
    assert (await load(world, KNOTS_FILE, dry_run=True)).categories == Tally(added=1)
    assert (await deck_of(world)).named("knots") is None
    report = await load(world, KNOTS_FILE, PAIRS_FILE)
    assert report == importing.Report(categories=Tally(added=1), pairs=Tally(added=1))

    seat = await stretch_of(world, "knots")
    for word in set(KNOTS) - set(seat["given"]):
        assert await seat.tries("submitStretchWord", word=word) is True
    assert await seat.tries("submitStretchWord", word="anchor") is False
    assert openai.requests == []


async def test_a_near_miss_overrules_a_stored_verdict_until_it_is_removed(world, openai):
    async def fits(word):
        return await (await stretch_of(world, "birds")).tries("submitStretchWord", word=word)

    assert await fits("bureaucracy") is True
    await load(world, "category,near miss\nBird,bureaucracy\n")
    assert await fits("bureaucracy") is False
    assert await world.db.write(remove_category, "birds") is True
    assert (await fits("bureaucracy"), len(openai.requests)) == (True, 1)


async def test_importing_again_replaces_the_import_and_never_the_bundled(world):
    first = "category,words,near misses\nbirds,dodo; bats,sparrows\n"
    await load(world, first)
    deck = await deck_of(world)
    answers = [deck.answer("birds", word) for word in ("dodo", "bat", "owl", "sparrow")]
    assert answers == [True, True, True, False]
    assert (await load(world, first)).categories == Tally(unchanged=1)
    assert await deck_of(world) is deck

    report = await load(world, "category,words\nbirds,emu\n")
    assert report.categories == Tally(updated=1)
    assert "also had dodo" in report.warnings[0].reason
    assert (await deck_of(world)).named("birds").words == (
        *bundled_deck().named("birds").words,
        "emu",
    )


@one_database
async def test_a_sheet_reads_the_same_however_it_was_laid_out(world):
    await load(world, f"category,words\nknots,{'; '.join(KNOTS)}\n")
    layouts = [
        "Category,Word\n" + "".join(f"Knots,{word}\n" for word in KNOTS),
        "name;members\nknots;" + "\n;".join(KNOTS),
        f'My deck\r\n\r\nCategory Name:\tWord(s)\r\nknots\t"{", ".join(KNOTS)}"'.encode("utf-16"),
        f'category,words\nknots,"{", ".join(KNOTS[:-1])}, and {KNOTS[-1]}."',
        f"category,{','.join(f'word {n}' for n in range(12))}\nknots,{','.join(KNOTS)}",
    ]
    for layout in layouts:
        report = await load(world, layout)
        assert (report.categories, report.refused) == (Tally(unchanged=1), []), layout


REFUSED = {
    ",knots,,reef,bend,hitch": "'hitch' has no column",
    ",knots,,reef,\n,,,oak; elm,": "3 oak; elm: The category is missing",
    ",knots,,reef; k_9,": "2 k_9: Use words",
    ",knots,,reef; knot,": "2 knot: Its category names it",
    ",stuff with keys,,thing; harp,": '2 thing: Its category, "things with keys", names it',
    ",knots,,reef; bend,\n,knots,,,reefs": "3 reefs: It is both a word and a near miss",
    ",knots,Birds,reef,": '2 birds: It is a name of "birds" already',
    ",knots,raptors,reef,": '2 raptors: It is a name of "birds of prey" already',
    ",knots,ties,reef,\n,bonds,ties,glue,": '3 ties: It is a name of "knots" already',
    ",knots,things,reef,": "It fits too many other words",
    ",knots or bends,,reef,": "It lists alternatives",
    ",**knots**,,reef,": "Leave out '*'",
    ",birds,,emu,cranes": 'It answers the pair "birds + construction machines"',
    ",knots,,reef; asshole,": "2 asshole: Moderation refused",
    "asshole,knots,,reef,": "2 knots: Moderation refused",
    ",Total,,,": "2 total: It has no words",
}
REFUSED_PAIRS = {
    "birds,baseball equipment,bat": '2 bat: It is a near miss of "birds"',
    "birds,types of bird,owl": "two different categories",
    "birds,,owl": "both of its categories",
    "birds,toys,": "needs an answer",
}
WARNED = {
    f"{HEADER},knots,,reef,": "2 knots: Not dealt, with 1 of the 12",
    f"{HEADER}pets,birds,,emu,": '2 pets: "birds" keeps the theme "animals"',
    f"{HEADER},raptors,,kite,": 'another name for "birds of prey"',
    "category,word\nbirds,emu\n,dodo": "3 birds: Words with no category",
    "category,words,notes\nbirds,emu,new": "1 notes: This column was ignored",
}


@one_database
async def test_each_fault_is_reported_with_its_line(world):
    refused = {HEADER + rows: reason for rows, reason in REFUSED.items()}
    refused |= {f"first,second,answers\n{row}": reason for row, reason in REFUSED_PAIRS.items()}
    for kind, cases in ("refused", refused), ("warnings", WARNED):
        for content, reason in cases.items():
            notes = said(getattr(await load(world, content, dry_run=True), kind))
            assert any(reason in note for note in notes), (content, notes)


@one_database
async def test_a_bridge_answer_becomes_a_near_miss_once_its_pair_lets_go(world):
    pair = "first,second,answers\ncolors,fruits,lime\n"
    assert (await load(world, "category,near misses\nfruits,olive\n", pair)).refused == []
    assert (await deck_of(world)).answer("fruits", "olive") is False


@one_database
async def test_a_puzzles_groups_are_read_from_a_row_for_each_word(world):
    rows = [f"1,2031-03-04,{word.upper()},KNOTS,0" for word in KNOTS]
    report = await load(world, "\n".join(["Game ID,Date,Word,Group Name,Group Level", *rows]))
    assert (report.categories.added, report.refused) == (1, [])
    assert (await deck_of(world)).answer("knots", "prusik") is True


async def test_an_import_that_cannot_finish_stores_nothing(world, monkeypatch):
    with pytest.raises(OperatorError, match=r"deck1\.csv: found no header row"):
        await load(world, KNOTS_FILE, "prompt,category,answer\nName a knot,knots,reef\n")
    with monkeypatch.context() as patch:
        patch.setattr(importing, "MOST_TEXTS", 10)
        with pytest.raises(OperatorError, match="The most is 10"):
            await load(world, KNOTS_FILE)

    async def overtaken(texts):
        await world.db.write(note_change)
        return set()

    monkeypatch.setattr(world.runtime.services.moderation, "abusive", overtaken)
    with pytest.raises(OperatorError, match="Run it again"):
        await load(world, KNOTS_FILE, PAIRS_FILE)
    assert await world.sql("SELECT key FROM cg_card") == []


async def test_an_export_reads_back_unchanged(world):
    await load(world, KNOTS_FILE + ",birds,,dodo,sparrows\n", PAIRS_FILE)
    before, files = await deck_of(world), [world.folder / "a.csv", world.folder / "b.csv"]

    async def read_back(bundled):
        await world.db.read(export_categories, files[0], bundled=bundled)
        await world.db.read(export_pairs, files[1], bundled=bundled)
        return await load(world, *(each.read_bytes() for each in files))

    unchanged = importing.Report(categories=Tally(unchanged=2), pairs=Tally(unchanged=1))
    assert await read_back(bundled=False) == unchanged
    assert read_csv(files[0])[1]["theme"] == "'=rope"
    assert (await read_back(bundled=True)).refused == []
    after = await deck_of(world)
    assert (after.categories, after.pairs) == (before.categories, before.pairs)
    assert await world.db.write(remove_pair, "Relatives", "knot") is False
    assert len((await deck_of(world)).pairs) == len(before.pairs) - 1


def test_the_commands(sqlite_environment, tmp_path):
    def decks(*arguments):
        return thinklink(sqlite_environment, "decks", *arguments)

    (path := tmp_path / "knots.csv").write_text(KNOTS_FILE + ",birds,,k_9,\n")
    imported = decks("import", path)
    assert imported.returncode == 0, imported.stderr
    assert "knots.csv, line 3: refused 'k_9'" in imported.stdout
    assert "Categories: 1 added, 0 updated, 0 unchanged" in imported.stdout
    assert json.loads(decks("export", path, "--json").stdout)["categories"] == 1
    assert decks("remove", "Knots").stdout == 'Removed "Knots".\n'
    assert "is bundled" in decks("remove", "birds").stderr
    assert (decks("export", path).returncode, len(read_csv(path))) == (1, 1)
