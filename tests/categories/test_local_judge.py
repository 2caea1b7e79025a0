"""The games under the default judge, with its real model."""

from dataclasses import replace

import pytest

from domain.categories.decks.files import bundled_deck
from domain.categories.decks.importing import import_decks
from domain.categories.decks.removing import remove_category
from domain.categories.games.hidden import Hidden
from domain.categories.judge.verdicts import Question
from domain.common.limits import Caller
from tests.support.categories import (
    SOLO,
    Seat,
    begin_heist,
    claim_a_group,
    outcome,
    ranking,
    score_in,
)
from tests.support.cheating import CHEATS, cheat, fruit_games
from tests.support.corpus import forget_rows
from tests.support.live import eventually
from tests.support.machine import need_local_judge

NONSENSE = "antarctic submarine commanders"
JUDGE = "{ judge { kind model creative advice status progress } }"


@pytest.fixture
def environment(sqlite_environment):
    need_local_judge()
    return sqlite_environment


async def loaded(world):
    world.runtime.services.random.seed(1)
    await world.runtime.categories.shared.judge.model.prepare(None)
    return world


async def blunder(seat):
    """A move that only the model can turn down."""
    match seat.kind:
        case "BRIDGE":
            return await seat.move("submitBridgeWord", pair=1, word="bureaucracy")
        case "STRETCH":
            return await seat.move("submitStretchWord", word="bureaucracy")
        case "BENCH":
            return await seat.move("claimBenchWord", word="bureaucracy")
        case "HIDDEN":
            return await seat.move("submitHiddenCategory", category=NONSENSE)
    return await cheat(seat, NONSENSE)


async def test_every_game_is_played_to_its_end(start_world, clock):
    world = await loaded(await start_world(judge_seconds=120))
    ada, bo = await world.guest(), await world.guest()
    model = (await ada.query(JUDGE))["judge"]["model"]
    seats = {game: await Seat.at(ada, game) for game in SOLO}
    for game, seat in seats.items():
        if seat.kind != "MISFIT":
            verdict = (await blunder(seat))["verdicts"][0]
            assert (verdict["accepted"], verdict["judge"]) == (False, model), game
            assert ("not sure" if verdict["excused"] else "does not fit") in verdict["reason"]
        await score_in(seat)

    thief, guard = await begin_heist(ada, bo)
    true, *_, bluff = await claim_a_group(thief, bluff=True)
    assert await guard.in_turn("challengeHeistClaim", word=true) is True
    assert await guard.in_turn("challengeHeistClaim", word=bluff) is False
    while (await guard.look())["status"] == "PLAYING":
        clock.advance(seconds=30)
    assert guard["winner"] == thief["myTeam"]

    clock.advance(days=1)
    for game, seat in seats.items():
        assert (await seat.look())["status"] == "FINISHED"
        assert (await ranking(ada, game))[ada.id] >= seat["score"] > 0


async def test_cheating_wins_nothing_and_honest_words_beyond_the_decks_do(start_world):
    world = await loaded(await start_world(judge_seconds=120))
    for game in "PILE", "THREADED", "INVERSE", "COALITION":
        seat = await Seat.at(await world.guest(), game)
        for category in CHEATS:
            assert outcome(await cheat(seat, category)) in {False, "TRIVIAL_CATEGORY"}
        assert seat["score"] == 0
    for seat, name in await fruit_games(world, await world.guest()):
        assert await seat.tries(name, word="sofa fruit") == "UNKNOWN_WORD"
        assert await seat.tries(name, word="fruity") == "CATEGORY_WORD"
        assert await seat.tries(name, word="sofa") is False
        assert await seat.tries(name, word="loganberry") is True
        assert await seat.tries(name, word="bing cherry") is True  # which no list has
    pile = await Seat.at(await world.guest(), "PILE")
    assert outcome(await cheat(pile, "things a shop could stock")) == "TRIVIAL_CATEGORY"


async def test_fair_names_and_compounds_that_no_list_has_get_a_verdict(start_world):
    shared = (await loaded(await start_world(judge_seconds=120))).runtime.categories.shared
    for question in (
        Question("bags", ("grocery bag",), "word"),
        Question("sides of a coin", ("heads", "tails"), "category"),
        Question("round things", (), "category"),
        Question("they can be caught", ("ball", "fish", "butterfly", "frisbee"), "category"),
    ):
        [verdict] = await shared.judge_move(Caller("", None), [question])
        assert verdict.accepted, question


async def test_hidden_is_won_by_the_boards_name_or_a_paraphrase_and_by_no_topic(start_world):
    world = await loaded(await start_world(judge_seconds=120))
    runner, deck = world.runtime.categories.runners["hidden"], bundled_deck()
    for category, others, winner in [
        ("shapes", ["geometry"], "Types of shape"),
        ("ice cream flavors", ["ice cream"], "flavours of ice cream"),
        ("european countries", ["europe", "nations"], "the nations that make up europe"),
    ]:
        state = Hidden(board=deck.named(category).words[:4], dealt_as=category, attempts_left=5)
        runner.game = replace(runner.game, deal=lambda _, state=state: state)
        seat = await Seat.at(await world.guest(), "HIDDEN")
        for name in others:
            assert await seat.tries("submitHiddenCategory", category=name) is True
            assert (seat["status"], seat["solved"]) == ("PLAYING", False), name
        assert await seat.tries("submitHiddenCategory", category=winner) is True
        assert (seat["status"], seat["solved"], seat["score"]) == ("FINISHED", True, 8)


async def test_a_deck_vouches_for_a_word_only_while_it_lists_it(start_world):
    world = await loaded(await start_world(judge_seconds=120))

    async def judge_of_acceptance():
        question = Question("sailing knots", ("zeppelin",), None)
        [verdict] = await world.runtime.categories.shared.judge_move(Caller("", None), [question])
        return verdict.accepted and verdict.judge

    assert await judge_of_acceptance() is False
    path = world.folder / "knots.csv"
    path.write_text("category,words\nsailor knots,zeppelin\n")
    await import_decks(world.db, world.runtime.services.moderation, [path])
    assert await judge_of_acceptance() == "deck"
    await world.db.write(remove_category, "sailor knots")
    assert await judge_of_acceptance() is False


async def test_no_game_is_dealt_until_the_model_is_ready(start_world):
    world = await start_world(judge_seconds=0.001)
    await world.seed(forget_rows())
    ada = await world.player_in_a_round()
    judge = (await ada.query(JUDGE))["judge"]
    assert (judge["kind"], judge["status"], judge["creative"]) == ("LOCAL", "IDLE", False)
    assert outcome(await Seat(ada).send("startCategoryGame", game="PILE")) == "JUDGE_NOT_READY"
    assert await ada.play("keys") == ["HIT"]
    assert await world.sql("SELECT count(*) FROM room") == [(0,)]

    async def ready():
        return (await ada.query(JUDGE))["judge"]["status"] == "READY"

    await eventually(ready, seconds=900)
    assert (await Seat.at(ada, "PILE"))["remainingMs"] == 60_000
