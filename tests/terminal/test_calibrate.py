import json

import pytest

from domain.thinklink.fairness.surveys import read_surveys
from domain.thinklink.seeding.report import Report
from tests.support.corpus import write_csv
from tests.support.processes import thinklink

# The stand-in's vectors are alike as far as texts share words, so each figure can be worked out.
SURVEYS = {
    "Name a pet": {"dog": {"dog": 40}, "cat": {"cat": 40}},
    "Name a snack": {"hot dog": {"hot dog": 40}, "nuts": {"nuts": 40}},
    "Name a color": {"red": {"red": 40}, "blue": {"blue": 40}},
}


@pytest.fixture
def files(tmp_path):
    lines = [
        {
            "question": {"original": question},
            "answers": {
                "raw": {text: n for answers in ideas.values() for text, n in answers.items()},
                "clusters": {idea: {"answers": list(answers)} for idea, answers in ideas.items()},
            },
        }
        for question, ideas in SURVEYS.items()
    ]
    jsonl = tmp_path / "surveys.jsonl"
    jsonl.write_text("\n".join(map(json.dumps, lines)))
    rows = [
        (question, idea, text, count)
        for question, ideas in SURVEYS.items()
        for idea, answers in ideas.items()
        for text, count in answers.items()
    ]
    return jsonl, write_csv(tmp_path / "surveys.csv", rows, ("prompt", "idea", "answer", "count"))


def test_both_formats_give_the_same_split(files):
    from_json, from_csv = (read_surveys(path, Report()) for path in files)
    assert from_json == from_csv
    assert (len(from_json[0].stored), len(from_json[0].guessers)) == (48, 32)


def test_calibrate_measures_the_configured_model(sqlite_environment, openai, files):
    environment = sqlite_environment | openai.environment | {"THINKLINK_EMBEDDINGS": "openai"}
    result = json.loads(thinklink(environment, "calibrate", files[0], "--json").stdout)
    standard, spec, proposed = result["figures"].values()
    assert result["model"] == "text-embedding-3-small"
    # Of the twelve foreign guesses, "dog" and "hot dog" match each other, at about 0.77.
    assert (standard["fair_hits"], standard["false_accepts"]) == (1, 2 / 12)
    assert (standard["stolen"], standard["clustering_f1"]) == (0, 1)
    assert spec["refused"] > 0.75
    assert 0.7 < result["proposed"]["match_threshold"] < 0.85
    assert (proposed["fair_hits"], proposed["false_accepts"]) == (1, 0)
    assert (
        "export THINKLINK_MATCH_THRESHOLD=0."
        in thinklink(environment, "calibrate", files[1]).stdout
    )


def test_the_one_wording_replay_stores_only_each_ideas_commonest_answer(
    sqlite_environment, openai, tmp_path
):
    rows = [("Name a pet", "dog", "dog", 60), ("Name a pet", "dog", "hot dog", 20)]
    rows += [("Name a pet", "dog", "ferret", 20), ("Name a color", "red", "red", 100)]
    path = write_csv(tmp_path / "thin.csv", rows, ("prompt", "idea", "answer", "count"))
    environment = sqlite_environment | openai.environment | {"THINKLINK_EMBEDDINGS": "openai"}
    result = json.loads(thinklink(environment, "calibrate", path, "--json").stdout)
    guessers = [each.text for survey in read_surveys(path, Report()) for each in survey.guessers]
    assert result["figures"]["standard"]["fair_hits"] == 1
    missed = guessers.count("ferret") / len(guessers)
    assert result["one_wording"]["standard"]["fair_hits"] == pytest.approx(1 - missed) != 1


def test_a_broken_line_is_named(sqlite_environment, files):
    files[0].write_text(files[0].read_text() + '\n{"question": {}}')
    assert (
        "line 4: question.original" in thinklink(sqlite_environment, "calibrate", files[0]).stderr
    )


def test_stolen_counts_the_people_whose_missing_idea_is_taken_for_another(
    sqlite_environment, openai, tmp_path
):
    rows = [("Name a pet", "dog", "dog", 30), ("Name a pet", "hot dog", "hot dog", 30)]
    rows += [
        ("Name a pet", "cat", "cat", 20),
        ("Name a color", "red", "red", 60),
        ("Name a color", "blue", "blue", 60),
    ]
    path = write_csv(tmp_path / "stolen.csv", rows, ("prompt", "idea", "answer", "count"))
    environment = sqlite_environment | openai.environment | {"THINKLINK_EMBEDDINGS": "openai"}
    result = json.loads(thinklink(environment, "calibrate", path, "--json").stdout)
    assert result["figures"]["standard"]["stolen"] == 60 / 200
