import json

import pytest

from tests.support.categories import agreeable, deck_judge
from tests.support.processes import thinklink


@pytest.fixture
def run(sqlite_environment, openai):
    environment = sqlite_environment | openai.environment | {"THINKLINK_JUDGE": "ollama"}
    return lambda *arguments: thinklink(environment, *arguments)


def case(category, word, fits):
    return json.dumps({"category": category, "words": [word], "fits": fits})


def test_cases_are_put_to_the_model_without_the_decks_help(run, openai, tmp_path):
    lines = [case("Birds", word, True) for word in ("Owl", "wren", "crow", "dodo")]
    lines += ["", case("birds", "sofa", False), case("birds", "bat", False)]
    (tmp_path / "cases").write_text("\r\n".join(lines), encoding="utf-8-sig")
    openai.reply = lambda question: agreeable(question, only=["wren", "crow", "dodo", "bat"])
    figures = json.loads(run("bakeoff", "judge", "--cases", tmp_path / "cases", "--json").stdout)
    rates = [figures[key] for key in ("accuracy", "false_accept_rate", "false_reject_rate")]
    assert rates == [4 / 6, 1 / 2, 1 / 4]
    assert (figures["firm_reject_rate"], figures["unsure_rate"]) == (1 / 4, 0)
    assert [each["words"] for each in figures["wrong"]] == [["owl"], ["bat"]]


def test_the_bank_shows_that_the_guards_hold_a_judge_that_always_agrees(run, openai):
    planets = json.dumps({"words": ["Mars", "Venus", "Earth", "Saturn"]})
    openai.reply = lambda question: planets if "count" in question else agreeable(question)
    sections = json.loads(run("bakeoff", "judge", "--json").stdout)["sections"]
    assert {name: figures["accuracy"] for name, figures in sections.items()} == {
        "judge": 0.5,
        "creative_accept": 0.5,
        "hard_yes": 1,
        "cultural": 0.5,
        "trivial": 1,
        "manipulative": 1,
        "create": 0.1,
    }


def test_a_bad_file_or_a_dead_judge_is_named_and_gives_no_figures(run, openai, tmp_path):
    (tmp_path / "cases").write_text(case("birds", "owl", True) + '\n{"category": "birds"}')
    result = run("bakeoff", "judge", "--cases", tmp_path / "cases")
    assert (result.returncode, result.stdout) == (1, "")
    assert "line 2: words: Field required" in result.stderr
    openai.faults["chat"] = (404, {"error": "model not found"})
    result = run("bakeoff", "judge", "--json")
    assert (result.returncode, result.stdout, len(openai.odds_requests)) == (1, "", 1 + 3)
    assert "model not found" in result.stderr


def test_an_operator_can_ask_the_judge(run, openai):
    openai.reply = deck_judge
    lines = run("judge", "Birds", "owl", "sofa").stdout.splitlines()
    assert lines == ["owl: fits (deck)", "sofa: no. It is not. (gemma4:latest)", "Rejected."]
