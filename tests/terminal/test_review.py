"""No player's words reach another before an operator has approved them."""

import asyncio
import json

import pytest

from tests.support.categories import Seat, deck_judge, reworded, sort_of
from tests.support.corpus import FORGET, FORGET_IDEAS, forget_rows
from tests.support.learning import play_and_finish
from tests.support.processes import thinklink

SENTENCE = "neighbors deserve nothing"
INSULT = "phone you stupid loser"
one_database = pytest.mark.parametrize("environment", ["sqlite"], indirect=True)


async def plant(world, clock, *texts):
    for _ in range(5):
        await play_and_finish(world, clock, *texts)


async def seen_by_a_newcomer(world, *texts):
    """Each guess's outcome and matched answer, and the board's labels."""
    player = await world.player_in_a_round()
    guesses = [(await player.guess(text))["guess"] for text in texts]
    await player.play("keys")
    ideas = (await player.quit())["round"]["result"]["ideas"]
    return [(each["outcome"], each["matchedAnswer"]) for each in guesses], {
        idea["label"] for idea in ideas
    }


async def waiting(operator):
    return {each["text"]: each for each in json.loads(await operator("review", "--json"))}


async def test_players_text_matches_at_once_but_is_shown_and_scores_only_once_approved(
    world, clock, operator
):
    await plant(world, clock, INSULT, SENTENCE, "toothpaste")
    guesses, board = await seen_by_a_newcomer(world, INSULT, SENTENCE, "toothpaste")
    assert guesses == [("HIT", "cell phone"), ("OFF_BOARD", None), ("OFF_BOARD", None)]
    assert board == set(FORGET_IDEAS)

    texts = await waiting(operator)
    assert [(text, each["effect"]) for text, each in texts.items()] == [
        (SENTENCE, "a new idea that scores"),
        ("toothpaste", "a new idea that scores"),
        (INSULT, "a wording of 'phone'"),
    ]
    await operator("review", "approve", texts["toothpaste"]["id"])
    await operator("review", "reject", texts[SENTENCE]["id"], texts[INSULT]["id"])
    await plant(world, clock, SENTENCE)
    guesses, board = await seen_by_a_newcomer(world, "toothpaste", SENTENCE)
    assert guesses == [("HIT", "toothpaste"), ("STRIKE", None)]
    assert board == {*FORGET_IDEAS, "toothpaste"}
    assert "0 texts to review" in await operator("review", "list")


async def test_a_popular_wording_does_not_rename_an_idea(empty_world, clock):
    world = empty_world
    await world.seed([(FORGET, idea) for idea in FORGET_IDEAS], ("prompt", "answer"))
    _, before = await seen_by_a_newcomer(world)
    await plant(world, clock, INSULT)
    assert (await seen_by_a_newcomer(world))[1] == before


@one_database
async def test_an_export_and_import_approves_nothing(world, clock, start_world, tmp_path):
    await plant(world, clock, INSULT, SENTENCE)
    rows = await world.export()
    copy = await start_world(database_url=f"sqlite:///{tmp_path}/copy.db")
    await copy.seed_file(world.folder / "export.csv")
    # A file from before there was review has no column for it.
    await world.seed([list(row.values())[:-1] for row in rows], list(rows[0])[:-1])
    for each in copy, world:
        guesses, board = await seen_by_a_newcomer(each, INSULT, SENTENCE)
        assert (guesses, board) == ([("HIT", "cell phone"), ("OFF_BOARD", None)], set(FORGET_IDEAS))
    await world.seed([(FORGET, "neighbors", SENTENCE)])
    assert "neighbors" in (await seen_by_a_newcomer(world))[1]


@one_database
async def test_turning_review_on_takes_players_ideas_off_the_board(start_world, clock):
    careless = await start_world(review_player_text="off")
    await careless.seed(forget_rows())
    await plant(careless, clock, SENTENCE)
    assert SENTENCE in (await seen_by_a_newcomer(careless))[1]
    assert (await seen_by_a_newcomer(await start_world()))[1] == set(FORGET_IDEAS)


@one_database
async def test_one_wrong_id_decides_nothing(world, clock, operator, environment):
    await plant(world, clock, SENTENCE)
    good = (await waiting(operator))[SENTENCE]["id"]
    for wrong in "answer_999", "toothpaste":
        done = await asyncio.to_thread(thinklink, environment, "review", "approve", good, wrong)
        assert (done.returncode, wrong in done.stderr) == (1, True)
    assert (await seen_by_a_newcomer(world))[1] == set(FORGET_IDEAS)


async def test_coalition_shows_others_only_names_from_the_decks_or_approved(
    start_world, openai, clock, operator
):
    openai.reply = deck_judge
    world = await start_world(openai.environment, judge="ollama")
    author, reader = await world.guest(), await world.guest()
    seat = await Seat.at(author, "COALITION")
    groups = sort_of(seat["words"])
    dealt = [group["category"] for group in groups]
    own = [reworded(dealt[0]), reworded(dealt[1]), f"{dealt[2]} 12 34", dealt[3]]
    renamed = [group | {"category": name} for group, name in zip(groups, own, strict=True)]
    assert await seat.tries("submitCoalitionSort", groups=renamed) is True
    clock.advance(days=1)
    await world.run_jobs()

    async def names(player):
        query = """{ coalition(day: "2030-01-07") {
            entries { nodes { groups { verdict { category } } } } } }"""
        [entry] = (await player.query(query))["coalition"]["entries"]["nodes"]
        return [group["verdict"]["category"] for group in entry["groups"]]

    assert await names(author) == own
    assert await names(reader) == ["(name not shown)"] * 2 + dealt[2:]
    texts = await waiting(operator)
    assert set(texts) == set(own[:2])
    await operator("review", "approve", texts[own[0]]["id"])
    await operator("review", "reject", texts[own[1]]["id"])
    assert await names(reader) == [own[0], "(name not shown)", *dealt[2:]]
