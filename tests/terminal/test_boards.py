import json
from datetime import date, timedelta

import pytest
import sqlalchemy as sa

from adapters.settings import Settings, from_environment
from tests.support.categories import agreeable
from tests.support.generating import FIRST, SECOND, Models, changed, groups_of
from tests.support.processes import thinklink

OLLAMA = {"THINKLINK_JUDGE": "ollama", "THINKLINK_GENERATOR_TRIES": "2"}
GENERATE = ("boards", "generate")
BAKEOFF = ("bakeoff", "generation")


@pytest.fixture
def ollama(sqlite_environment, openai):
    return sqlite_environment | openai.environment | OLLAMA


def stored(environment):
    """How many boards, cards and verdicts there are."""
    url = from_environment(Settings, environment).database
    with sa.create_engine(url, poolclass=sa.NullPool).connect() as connection:
        counts = (f"SELECT count(*) FROM cg_{name}" for name in ("board", "card", "finding"))
        return [connection.execute(sa.text(count)).scalar() for count in counts]


def counts(share):
    return share["count"], share["of"]


def test_generate_publishes_days_ahead_and_replaces_none(environment, openai):
    environment = environment | openai.environment | OLLAMA
    openai.reply = Models(FIRST, FIRST, SECOND)
    first = thinklink(environment, *GENERATE, "--days", 2, "--json")
    days = json.loads(first.stdout)["days"]
    assert (first.returncode, [day["status"] for day in days]) == (0, ["published"] * 2)
    dates = [date.fromisoformat(day["day"]) for day in days]
    assert dates[1] - dates[0] == timedelta(days=1)
    repeat, sound = days[1]["drafts"]
    assert {fault["kind"] for fault in repeat["faults"]} == {"recent_theme"}
    assert sound == {"groups": groups_of(SECOND), "faults": []}
    assert {body["model"] for _, body in openai.requests} == {"gemma4:26b", "gemma4:latest"}

    openai.reply = models = Models("No.")
    second = thinklink(environment, *GENERATE, "--days", 3)
    assert (second.returncode, len(models.asked)) == (1, 2)
    assert second.stdout.count("has a board already") == 2
    assert "try 2, shape: The reply is not a board." in second.stdout
    assert "1 day got no board, and will be dealt from the decks" in second.stderr
    assert stored(environment) == [2, 8, 0]


def test_a_dry_run_remembers_its_own_themes_and_stores_nothing(ollama, openai):
    openai.reply = Models(changed("gear\x1b[2J", "hive, smoker, veil, frame"), FIRST, FIRST, SECOND)
    result = thinklink(ollama, *GENERATE, "--days", 2, "--dry-run")
    assert (result.returncode, result.stdout.count(": accepted")) == (0, 2), result.stderr
    assert "try 1, recent theme (poker moves)" in result.stdout
    assert "  fencing moves: lunge, parry, feint, thrust\n" in result.stdout
    assert "\x1b[2J" not in result.stdout
    assert stored(ollama) == [0, 0, 0]


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"THINKLINK_JUDGE": "local"}, "Set THINKLINK_JUDGE=ollama"),
        ({"THINKLINK_JUDGE": "openai"}, "Set THINKLINK_GENERATOR_MODEL"),
        ({"THINKLINK_JUDGE_MODEL": "GEMMA4:26b"}, "may not grade its own work"),
    ],
)
def test_generate_says_what_to_set(ollama, openai, settings, advice):
    result = thinklink(ollama | settings, *GENERATE)
    assert (result.returncode, result.stdout, openai.requests) == (1, "", [])
    assert advice in result.stderr


@pytest.mark.parametrize("command", [GENERATE, BAKEOFF])
def test_a_missing_model_stops_the_command_at_once(ollama, openai, command):
    openai.faults["chat"] = (404, {"error": "model 'gemma4:26b' not found"})
    result = thinklink(ollama, *command, "--days", 5)
    assert (result.returncode, len(openai.requests)) == (1, 1)
    assert "model 'gemma4:26b' not found" in result.stderr


def test_the_bakeoff_counts_faults_catches_and_repeats(environment, openai):
    environment = environment | openai.environment | OLLAMA
    misfit = changed("beekeeping gear", "hive, smoker, veil, tariff")
    openai.reply = Models(misfit, FIRST, "No.", SECOND, FIRST, misfits=["tariff"])
    result = thinklink(environment, *BAKEOFF, "--json")
    figures = json.loads(result.stdout)
    # Two days get a board at the second try, and 28 are offered the first day's twice.
    assert counts(figures["days_with_a_board"]) == (2, 30)
    assert counts(figures["broken_drafts"]) == (58, 60)
    found = {kind: each["count"] for kind, each in figures["faults"].items() if each["count"]}
    assert found == {"shape": 1, "misfit": 1, "recent_theme": 56}
    assert counts(figures["rejected_by_critic"]) == (1, 3)
    assert [*map(counts, figures["planted_faults_caught"].values())] == [(30, 30)] * 2
    assert counts(figures["false_alarms"]) == (0, 30)
    variety = {
        name: (each["used"], each["distinct"]) for name, each in figures["diversity"].items()
    }
    assert variety == {
        "drafted_themes": (59 * 4, 8),
        "drafted_words": (59 * 16, 33),
        "accepted_themes": (8, 8),
        "accepted_words": (32, 32),
    }
    writer, critic = figures["calls"].values()
    assert (writer["answered"], critic["answered"]) == (60, (3 + 90) * 5)
    assert 0 < writer["median_seconds"] <= writer["longest_seconds"]
    assert stored(environment) == [0, 0, 0]


def test_the_bakeoff_gives_no_credit_to_a_critic_that_cannot_tell(ollama, openai):
    models = Models(FIRST, SECOND)

    def reply(question):
        if "groups" in question:
            return '{"same_theme": []}'
        return models(question) if "sparks" in question else agreeable(question)

    openai.reply = reply
    result = thinklink(ollama, *BAKEOFF, "--days", 2)
    rows = {" ".join(line.split()) for line in result.stdout.splitlines()}
    # It says yes to the decoys too, and so finds every category too broad.
    assert rows >= {
        "days with a board 0 2 0%",
        "too broad 4 4 100%",
        "planted misfit caught 0 2 0%",
        "planted shared theme caught 0 2 0%",
        "false alarms on sound boards 2 2 100%",
    }, result.stderr
