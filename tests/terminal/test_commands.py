import json
import socket

import pytest

from tests.support.corpus import FORGET, forget_rows, read_csv, write_csv
from tests.support.processes import Server, thinklink


@pytest.fixture
def is_migrated():
    return False


def test_seed_export_and_doctor(environment, tmp_path):
    seeds = write_csv(tmp_path / "in.csv", [*forget_rows(), (FORGET, "", "[red]" + "k" * 100)])
    seeded = thinklink(environment, "seed", seeds)
    assert seeded.returncode == 0, seeded.stderr
    assert "in.csv, line 22: refused '[red]kkk" in seeded.stdout
    assert "Answers: 20 added, 0 updated, 0 unchanged" in seeded.stdout

    again = json.loads(thinklink(environment, "seed", seeds, "--json").stdout)
    assert again["answers"] == {"added": 0, "updated": 0, "unchanged": 20}
    assert thinklink(environment, "export", tmp_path / "out.csv").returncode == 0
    assert len(read_csv(tmp_path / "out.csv")) == 20
    checked = thinklink(environment, "doctor")
    assert checked.returncode == 0
    assert "1 of 1 prompt can be dealt" in checked.stdout


def test_one_unreadable_file_stops_the_whole_import(sqlite_environment, tmp_path):
    good = write_csv(tmp_path / "good.csv", forget_rows())
    failed = thinklink(sqlite_environment, "seed", good, tmp_path / "missing.csv")
    assert failed.returncode == 1
    assert failed.stderr.strip() == f"Error: {tmp_path / 'missing.csv'}: No such file or directory."
    assert "has no prompts" in thinklink(sqlite_environment, "export", good).stderr
    assert len(read_csv(good)) == 20


def test_doctor_names_each_fault_and_no_secret(sqlite_environment):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        faults = {
            "THINKLINK_DATABASE_URL": f"postgres://me:hunter2@127.0.0.1:{unused.getsockname()[1]}/x",
            "THINKLINK_EMBEDDINGS": "openai",
            "THINKLINK_RULE": "spec",
        }
        checked = thinklink(sqlite_environment | faults, "doctor", "--json")
    failed = {
        each["check"]: each["detail"] for each in json.loads(checked.stdout) if not each["ok"]
    }
    assert checked.returncode == 1
    assert "THINKLINK_RULES" in failed["settings"]
    assert "THINKLINK_DATABASE_URL" in failed["database"]
    assert "OPENAI_API_KEY" in failed["embeddings"]
    assert "hunter2" not in checked.stdout + checked.stderr


def test_serve_explains_a_busy_port_or_a_bad_setting(sqlite_environment):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        refused = thinklink(sqlite_environment, "serve", "--port", busy.getsockname()[1])
    assert (refused.returncode, "Try another --port" in refused.stderr) == (1, True)
    misread = thinklink(sqlite_environment | {"THINKLINK_RULES": "house"}, "serve")
    assert misread.stderr.startswith("Error: THINKLINK_RULES: Input should be 'standard' or 'spec'")


def test_play_resumes_a_round_and_pays_it(sqlite_environment, tmp_path):
    thinklink(sqlite_environment, "seed", write_csv(tmp_path / "in.csv", forget_rows(2)))
    with Server(sqlite_environment, tmp_path) as server:
        play = ("play", "--url", server.ready().url)
        first = thinklink(sqlite_environment, *play, typed="kyes\nqqzzx\ngarbage\n")
        typed = "phone\niphone\n/help\n/money\nwallet\n/quit\n/help\n\n/quit\nq\n"
        second = thinklink(sqlite_environment, *play, typed=typed)
    assert first.returncode == second.returncode == 0, first.stderr + second.stderr
    for words in FORGET, 'Read as "keys". Hit! keys +25%', "Check its spelling", "Strike!":
        assert words in first.stdout
    assert "You won 139 coins: wallet +28 after the entry, vault +11." in second.stdout
    assert 'That is "phone", an idea' in second.stdout
    assert second.stdout.count("Type a guess, /quit") == 2
    assert second.stdout.count("There is no such command") == 1
    assert "You lost 100 coins: wallet -100" in second.stdout


def test_doctor_checks_the_operators_lists(sqlite_environment, tmp_path):
    missing = {"THINKLINK_BLOCK_LIST": str(tmp_path / "block.txt")}
    findings = json.loads(thinklink(sqlite_environment | missing, "doctor", "--json").stdout)
    assert {each["check"]: each["detail"] for each in findings if not each["ok"]} == {
        "moderation": f"THINKLINK_BLOCK_LIST: {tmp_path / 'block.txt'}: No such file or directory."
    }


def test_a_forms_grouping_is_mended_before_it_is_stored(sqlite_environment, tmp_path):
    said = ["tea", "Tea", "green tea", "coffee", "latte", "soup"]
    rows = [("3/4/2031 9:00", f"quill{at}@example.com", text) for at, text in enumerate(said)]
    form = write_csv(tmp_path / "Class 4.csv", rows, ("Timestamp", "Email", "Name a hot drink"))
    draft, exported = tmp_path / "draft.csv", tmp_path / "out.csv"
    dry = thinklink(sqlite_environment, "seed", form, "--dry-run", "--save-as", draft)
    for words in "read as responses", "tea: tea (2), green tea (1)", "would be made, private":
        assert words in dry.stdout
    assert "quill" not in dry.stdout + dry.stderr + draft.read_text()
    assert "exists" in thinklink(sqlite_environment, "seed", form, "--save-as", form).stderr

    draft.write_text(draft.read_text().replace("latte,latte", "coffee,latte"))
    assert "/#/pack/" in thinklink(sqlite_environment, "seed", draft).stdout.splitlines()[-1]
    thinklink(sqlite_environment, "export", exported, "--pack", "class 4")
    stored = {row["answer"]: (row["idea"], row["public"]) for row in read_csv(exported)}
    assert stored["latte"] == ("coffee", "no")
