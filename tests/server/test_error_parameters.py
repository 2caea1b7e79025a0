import pytest

from scripts.error_list import ROOT, messages_in, page
from tests.support.corpus import forget_rows

DETAILS = "problems: userErrors { code reason parameters message }"


@pytest.fixture
def environment(sqlite_environment):
    return sqlite_environment


async def test_a_user_error_carries_the_values_in_its_message(start_world):
    world = await start_world(correct_typos="off")
    await world.seed(forget_rows())
    player = await world.player_in_a_round()

    async def refusal(text):
        fields = {"roundId": player.round_id, "text": text}
        [error] = (await player.mutate("submitGuess", "SubmitGuessInput", DETAILS, **fields))[
            "problems"
        ]
        assert all(str(value) in error["message"] for value in error["parameters"].values())
        return error["code"], error["reason"], error["parameters"]

    hint = {"word": "umbrela", "suggestion": "umbrella"}
    assert await refusal("umbrela") == ("UNKNOWN_WORD", "MISSPELLED", hint)
    assert await refusal("keys " * 6) == ("WORD_COUNT", None, {"least": 1, "most": 5})
    assert await refusal("k") == ("LENGTH", "TOO_SHORT", {"least": 2})
    assert await refusal("{character}") == ("INVALID_CHARACTERS", None, {"character": "{"})


async def test_a_top_level_error_carries_them_too(world):
    async def extensions(query):
        return (await world.stranger().send(query))["errors"][0]["extensions"]

    assert await extensions(
        "{ leaderboard(kind: VAULT) { aroundViewer(reach: 11) { rank } } }"
    ) == {
        "code": "INVALID_INPUT",
        "reason": "REACH",
        "parameters": {"most": 10},
    }
    aliases = " ".join(f"a{number}: serverTime" for number in range(31))
    assert await extensions(f"{{ {aliases} }}") == {
        "code": "QUERY_TOO_COMPLEX",
        "reason": "ALIASES",
        "parameters": {"count": 31, "most": 30},
    }


def test_every_message_can_be_translated_and_is_listed():
    assert (ROOT / "docs/errors.md").read_text("utf-8") == page(), "run `make schema`"


@pytest.mark.parametrize("template", ['f"Not {word}."', "message", '"Not {word}."'])
def test_a_value_that_is_no_parameter_would_be_caught(template):
    with pytest.raises(ValueError, match="parameters"):
        list(messages_in(f"Refusal(Code.LENGTH, {template})"))
