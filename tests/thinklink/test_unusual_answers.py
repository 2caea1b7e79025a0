"""Answers as real boards have them: with digits, signs, other scripts and many words."""

import pytest

from tests.support.client import code

PROMPT = "Name something you might see written on a sign"
HEADER = ("prompt", "idea", "answer", "count")
LONG = "Please do not feed the animals in the park"
# Each answer, and ways in which a player may type it.
TYPED = {
    "7": ["7", "seven"],
    "$100": ["100 dollars", "a hundred dollars", "100 bucks", "100$"],
    "$10": ["ten dollars", "$10.00"],
    "50%": ["50 percent", "fifty per cent"],
    "M&Ms": ["m and ms", "M & M's", "m&m"],
    "Dr. Pepper": ["dr pepper", "doctor pepper"],
    "9 a.m.": ["9am", "nine am", "9:00 AM"],
    "R2-D2": ["r2d2", "R2 D2"],
    "C++": ["c plus plus", "c++"],
    "PB&J": ["pb and j", "PB & J", "pbj"],
    "Москва": ["москва", "МОСКВА!", "Масква"],
    "寿司": ["寿司", "寿司。"],
    "दाल": ["दाल"],
    "Kimchi 김치": ["kimchi", "김치"],
    "A": ["a"],
    "B-": ["b-", "B minus"],
    "<5": ["under five", "<5"],
    "Łódź": ["lodz", "Łódź"],
    "Washington, D.C.": ["washington dc", "Washington, DC"],
    "Stop (all ways)": ["stop all ways", "Stop (all ways)"],
    LONG: [LONG, "do not feed the animals at the park"],
}
NEIGHBOURS = [
    "8",
    "$1000",
    "15%",
    "$50",
    "£100",
    "9 p.m.",
    "C#",
    "C",
    "B+",
    "Z",
    ">5",
    "Минск",
    "天丼",
    "दिल",
    "김밥",
]


@pytest.fixture
def environment(sqlite_environment):
    return sqlite_environment


@pytest.fixture
async def world(start_world):
    return await start_world()


async def seed_signs(world):
    return await world.seed([(PROMPT, text, text, 5) for text in TYPED], HEADER)


async def first_guess(world, text):
    """The answer that it matches, or else its outcome or refusal."""
    payload = await (await world.player_in_a_round()).guess(text)
    guess = payload["guess"]
    return (guess["matchedAnswer"] or guess["outcome"]) if guess else code(payload)


async def test_each_is_found_as_players_type_it_and_by_no_neighbour(world):
    assert (await seed_signs(world)).refused == []
    wanted = {text: answer for answer, texts in TYPED.items() for text in texts}
    assert {text: await first_guess(world, text) for text in wanted} == wanted
    misses = {text: await first_guess(world, text) for text in NEIGHBOURS}
    assert {text: each for text, each in misses.items() if each not in {"STRIKE", "CLOSE"}} == {}
    player = await world.player_in_a_round()
    assert await player.play("天丼", "饂飩", "寿司") == ["STRIKE", "STRIKE", "HIT"]


async def test_they_survive_export(world):
    await seed_signs(world)
    exported = await world.export()
    assert [row["answer"] for row in exported] == list(TYPED)
    report = await world.seed_file(world.folder / "export.csv")
    assert (report.answers.unchanged, report.refused) == (len(TYPED), [])


async def test_words_of_another_script_are_not_grouped_for_being_unreadable(world):
    texts = ["Москва", "Минск", "Омск", "寿司", "饂飩", "蕎麦"]
    await world.seed([(PROMPT, "sign", "stop", 1)], HEADER)
    await world.seed([(PROMPT, "", text, 1) for text in texts], HEADER)
    assert len({row["idea"] for row in await world.export()}) == 1 + len(texts)


async def test_signs_mask_no_abuse_and_make_no_answer_alone(world):
    texts = ["f**k", "sh!t", "🖕 you", "???", "🔑", "ke\0ys", "word " * 21]
    report = await world.seed([(PROMPT, "sign", text, 1) for text in texts], HEADER)
    assert (len(report.refused), report.answers.total) == (len(texts), 0)


async def test_the_specification_takes_letters_and_spaces_on_any_board(start_world):
    world = await start_world(rules="spec")
    await seed_signs(world)
    verdicts = [await first_guess(world, text) for text in ("Москва сити", "$100", LONG, "a")]
    assert verdicts == ["INVALID_CHARACTERS", "INVALID_CHARACTERS", "WORD_COUNT", "LENGTH"]
    assert await first_guess(world, "fifty percent") == "50%"
