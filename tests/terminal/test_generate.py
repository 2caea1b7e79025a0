import json

from domain.thinklink.seeding.editions import bundled_files
from tests.support.corpus import FORGET, read_csv, write_csv
from tests.support.processes import thinklink

HOME = [row for path in bundled_files() if path.stem == "home" for row in read_csv(path)]
OTHER = next(row["prompt"] for row in HOME if row["prompt"] != FORGET)


def reply(prompt, part=slice(None), extra=()):
    ideas = {}
    for row in [row for row in HOME if row["prompt"] == prompt][:60][part]:
        ideas.setdefault(row["idea"], []).append(row["answer"])
    listed = [{"name": name, "answers": [*answers, *extra]} for name, answers in ideas.items()]
    return f"Sure!\n```json\n{json.dumps({'ideas': listed})}\n```"


def test_generate_validates_asks_again_and_resumes(sqlite_environment, openai, tmp_path):
    prompts = write_csv(tmp_path / "in.csv", [(FORGET, "Home"), (OTHER, "")], ("text", "category"))
    draft = tmp_path / "draft.csv"
    command = (sqlite_environment | openai.environment, "generate", prompts, draft, "--model", "m")

    def stingy(question):
        if question["prompt"] == OTHER:
            return "I would rather not."
        part = slice(30, None) if question["have"] else slice(30)
        return reply(FORGET, part, extra=["kyes", "=1+1", "shit"])

    openai.reply = stingy
    first = thinklink(*command)
    assert first.stdout.startswith(
        "2 prompts to write, and 0 done. That is 2 calls to m, or up to 6"
    )
    assert (first.returncode, len(openai.requests)) == (1, 5)
    written = [(row["idea"], row["answer"]) for row in read_csv(draft)]
    assert written == [(row["idea"], row["answer"]) for row in HOME if row["prompt"] == FORGET][:60]

    draft.write_text(draft.read_text("utf-8").replace(",", ";").replace("Home", "Mine"), "utf-8")
    openai.reply = lambda question: reply(question["prompt"])
    second = thinklink(*command)
    assert (second.returncode, len(openai.requests)) == (0, 6), second.stderr
    assert {(row["prompt"], row["category"]) for row in read_csv(draft)} == {
        (FORGET, "Mine"),
        (OTHER, ""),
    }
    imported = json.loads(thinklink(sqlite_environment, "seed", draft, "--strict", "--json").stdout)
    assert (imported["prompts"]["added"], imported["refused"]) == (2, [])
