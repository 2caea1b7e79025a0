"""An operator finds and mends prompts, and turns the bundled content off."""

import json
from random import Random

import pytest

from domain.categories.decks.dealer import Dealer
from domain.categories.decks.files import bundled_deck
from domain.thinklink.seeding import bundled
from domain.thinklink.seeding.editions import EDITION
from tests.support.client import code
from tests.support.corpus import BEACH, BEACH_IDEAS, FORGET, MISSES, forget_rows, rows_of, write_csv
from tests.support.learning import play_and_finish

LIST = """query(
    $search: String! = "", $by: PromptOrder! = PLAYS, $up: Boolean! = false, $after: String) {
    prompts(search: $search, orderBy: $by, ascending: $up, first: 2, after: $after) {
        nodes { id text state plays meanCoverage meanStrikes reports }
        pageInfo { endCursor hasNextPage } } }"""
LEAVE = "Name something people leave behind in the morning"
ZOO, PET = "Name a zoo animal", "Name a pet"
COLORS = "red blue green yellow black white brown".split()
ANIMALS = {
    animal: [f"{color} {animal}" for color in COLORS]
    for animal in ("bear", "snake", "parrot", "lion", "monkey", "zebra")
}


def call(name, selection, /, **arguments):
    given = " ".join(f"{key}: {json.dumps(value)}" for key, value in arguments.items())
    return f'mutation {{ done: {name}({given} reason: "why") {{ {selection} }} }}'


def edit(name, /, id="prompt_1", **arguments):
    return call(name, "state ideas { label share }", id=id, **arguments)


def switch(what, on):
    return call(f"switchBundled{what}", "on", on=on)


async def shares(ops, name, /, **arguments):
    ideas = (await ops.query(edit(name, **arguments)))["done"]["ideas"]
    return {idea["label"]: idea["share"] for idea in ideas}


async def listed(ops, field, **variables):
    page = (await ops.query(LIST, **variables))["prompts"]
    found = [node[field] for node in page["nodes"]]
    if page["pageInfo"]["hasNextPage"]:
        found += await listed(ops, field, **variables | {"after": page["pageInfo"]["endCursor"]})
    return found


async def test_prompts_are_sorted_by_how_they_played(world, ops, clock):
    await play_and_finish(world, clock, "keys", MISSES[0])
    player = await world.guest()
    await play_and_finish(world, clock, *MISSES[1:3], player=player)
    for _ in range(2):
        report = {"roundId": player.round_id, "text": MISSES[1]}
        await player.mutate("reportGuess", "ReportGuessInput", "reported", **report)
    await ops.query(edit("retirePrompt"))
    await world.seed(rows_of(BEACH, BEACH_IDEAS))
    await play_and_finish(world, clock, "towel")
    await world.seed(rows_of(PET, {"dog": ["dog"]}) + rows_of(ZOO, {"lion": ["lion"]}))

    assert await listed(ops, "plays") == [2, 1, 0, 0]
    assert await listed(ops, "state") == ["retired", "dealt", "too few ideas", "too few ideas"]
    assert await listed(ops, "meanCoverage", by="COVERAGE") == pytest.approx(
        [2 / 7, 1 / 8, None, None]
    )
    assert await listed(ops, "meanStrikes", by="STRIKES", up=True) == [0, 1.5, None, None]
    assert await listed(ops, "reports", by="REPORTS") == [1, 0, 0, 0]
    assert await listed(ops, "text", search="the BEACH") == [BEACH]
    assert await listed(ops, "text", search="%") == await listed(ops, "text", search="\0") == []


async def test_an_edit_spares_open_rounds_and_outlasts_the_old_file(
    world, ops, player, start_world
):
    explain = '{ prompt(id: "prompt_1") { explain(guess: "keys") { verdict similarityToPrompt } } }'
    before = (await ops.query(explain))["prompt"]["explain"]
    await ops.query(edit("editPrompt", text=LEAVE))
    after = (await ops.query(explain))["prompt"]["explain"]
    assert after["verdict"] == "HIT"
    assert after["similarityToPrompt"] != pytest.approx(before["similarityToPrompt"])

    elsewhere = (await start_world()).stranger(player.token)
    asked = "activeRound { prompt { text } }"
    assert (await elsewhere.viewer(asked))["activeRound"]["prompt"]["text"] == FORGET
    assert await player.play("keys") == ["HIT"]
    await world.seed(forget_rows())
    assert await listed(ops, "text") == [LEAVE]
    later = await world.player_in_a_round()
    assert (await later.viewer(asked))["activeRound"]["prompt"]["text"] == LEAVE

    await world.seed(rows_of(BEACH, BEACH_IDEAS))
    assert "before an edit" in await ops.refusal(edit("editPrompt", "prompt_2", text=FORGET))
    await ops.query(edit("editPrompt", text=FORGET))
    assert await ops.changes() == [("edit prompt", "why")] * 2


async def test_weights_go_with_the_answers(world, ops):
    split = await shares(ops, "splitIdea", name="cards", answers=["Credit card", "credit card"])
    assert [split["cards"], split["wallet"], split["keys"]] == pytest.approx([0.05, 0.1, 0.25])
    moved = await shares(ops, "moveAnswers", into="phone", answers=["phone charger", "key fob"])
    assert "charger" not in moved
    assert [moved["phone"], moved["keys"]] == pytest.approx([0.3, 0.2])
    assert (await shares(ops, "mergeIdeas", into="wallet", ideas=["cards"]))[
        "wallet"
    ] == pytest.approx(0.15)

    counts = {"towel": 5, "beach towel": 20, "hat": 15}
    survey = [(*row[:3], counts.get(row[2], 15)) for row in rows_of(BEACH, BEACH_IDEAS)]
    await world.seed(survey, header=("prompt", "idea", "answer", "count"))
    surveyed = await shares(ops, "splitIdea", id="prompt_2", name="mat", answers=["beach towel"])
    assert [surveyed["mat"], surveyed["towel"]] == pytest.approx([0.2, 0.05])


async def test_a_mistake_is_named_and_changes_nothing(world, ops):
    await ops.query(edit("banAnswer", answer="brolly"))
    before = await world.export()
    mistakes = {
        "no prompt 9": edit("retirePrompt", "prompt_9"),
        "looks like": edit("retirePrompt", "9"),
        "moderation refused": edit("editPrompt", text="Name a fucking thing"),
        "two words": edit("editPrompt", text="Keys"),
        "control character": edit("editPrompt", text="Name a\0 thing"),
        "no answer 'socks'": edit("moveAnswers", into="keys", answers=["purse", "socks"]),
        "already": edit("moveAnswers", into="phone", answers=["key fob", "mobile"]),
        "no idea called": edit("moveAnswers", into="socks", answers=["purse"]),
        "is banned": edit("splitIdea", name="brollies", answers=["brolly"]),
        "Another idea": edit("splitIdea", name="KEYS", answers=["purse"]),
        "at least one": edit("splitIdea", name="bags", answers=[]),
    }
    for words, mistake in mistakes.items():
        assert words in await ops.refusal(mistake)
    assert await world.export() == before
    assert await ops.changes() == [("ban answer", "why")]


async def test_bundled_prompts_stay_off_and_edited_through_a_new_edition(
    world, ops, tmp_path, monkeypatch
):
    def release(*texts, ideas=ANIMALS):
        rows = [row for text in texts for row in rows_of(text, ideas)]
        monkeypatch.setattr(bundled, "bundled_files", lambda: [write_csv(tmp_path / "b.csv", rows)])
        return rows

    monkeypatch.setattr(bundled, "withdrawn_since", lambda _: [])
    await world.seed(release(ZOO, PET))
    release(ZOO, PET, FORGET)  # the operator's own prompt has a bundled text
    await ops.query(edit("editPrompt", "prompt_2", text="Name an animal in a zoo"))
    await ops.query(edit("retirePrompt"))
    assert "No prompt would be left" in await ops.refusal(switch("Prompts", False))
    await ops.query(edit("restorePrompt"))
    await ops.query(edit("retirePrompt", "prompt_3"))
    await ops.query(switch("Prompts", False))

    await world.sql(f"UPDATE tl_prompt SET edition = {EDITION - 1}")
    await ops.query(edit("restorePrompt", "prompt_3"))
    release(ZOO, PET, "Name a wild animal", ideas=ANIMALS | {"otter": ["otter"]})
    await bundled.load_if_wanted(world.game)
    assert await listed(ops, "state") == ["dealt", *["turned off"] * 3]
    assert "otter" in await shares(ops, "editPrompt", id="prompt_2", text="Name a zoo creature")
    player = await world.player_in_a_round()
    assert (await player.query("{ prompts { nodes { text } } }"))["prompts"]["nodes"] == [
        {"text": FORGET}
    ]
    await player.quit()
    assert code(await player.start()) == "NO_FRESH_PROMPT"

    await ops.query(edit("retirePrompt", "prompt_3"))
    await ops.query(switch("Prompts", True))
    assert await listed(ops, "state") == ["dealt", "dealt", "retired", "dealt"]
    assert (await player.start())["round"]


async def test_the_bundled_decks_go_off_only_while_every_game_can_be_dealt(
    world, ops, operator, tmp_path
):
    refusal = await ops.refusal(switch("Decks", False))
    for need in "pile needs 42 categories", "bridge needs 30 pairs", "threaded needs 133 different":
        assert need in refusal
    bundle = bundled_deck()
    own, pairs = bundle.categories[::4], bundle.pairs[:30]
    rows = [(each.name, ";".join(each.words), ";".join(each.near_misses)) for each in own]
    sides = [(each.first, each.second, ";".join(each.answers)) for each in pairs]
    await operator(
        "decks",
        "import",
        str(write_csv(tmp_path / "own.csv", rows, ("category", "words", "near misses"))),
        str(write_csv(tmp_path / "pairs.csv", sides, ("first", "second", "answers"))),
    )
    await ops.query(switch("Decks", False))
    decks = world.runtime.categories.shared.decks
    deck, other = await decks.deck(), bundle.categories[1]
    dealt = {group.category for group in Dealer(deck, Random(1)).groups(40, 4)}
    assert dealt <= {each.name for each in own}
    assert deck.answer(other.name, other.words[0])
    with pytest.raises(AssertionError, match="too little"):
        await operator("decks", "remove", pairs[0].first, pairs[0].second)
    await ops.query(switch("Decks", True))
    assert len((await decks.deck()).dealt.categories) == len(bundle.categories)
    assert [action for action, _ in await ops.changes()] == [
        "import decks",
        "turn off bundled decks",
        "turn on bundled decks",
    ]


@pytest.mark.parametrize("environment", ["sqlite"], indirect=True)
async def test_the_command_line_logs_what_it_changes(ops, operator, tmp_path):
    file = write_csv(tmp_path / "more.csv", forget_rows() + rows_of(BEACH, BEACH_IDEAS))
    await operator("seed", str(file), "--reason", "summer")
    await operator("prompt", "split", "beach", "cream", "sun cream", "--reason", "not the same")
    assert "1 prompt" in await operator("prompt", "list", "beach", "--sort", "strikes")
    assert await ops.changes() == [("import prompt", "summer"), ("split idea", "not the same")]
