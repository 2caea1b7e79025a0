import json

from domain.thinklink.seeding.editions import bundled_files
from tests.support.corpus import FORGET, read_csv, write_csv
from tests.support.processes import thinklink

HOME = [row for path in bundled_files() if path.stem == "home" for row in read_csv(path)]
OTHER = next(row["prompt"] for row in HOME if row["prompt"] != FORGET)


def ideas_of(prompt):
    ideas = {}
    for row in HOME:
        if row["prompt"] == prompt:
            ideas.setdefault(row["idea"], []).append(row["answer"])
    return {first: rest for first, *rest in ideas.values()}


def reply(question, ideas_a_reply=None, extra=()):
    ideas = ideas_of(question["prompt"])
    if "have" in question:
        new = [idea for idea in ideas if idea not in question["have"]]
        data = {"answers": [*new[:ideas_a_reply], *extra]}
    else:
        data = {idea.upper(): [*extra, *ideas[idea]] for idea in question["answers"]}
    return f"Sure!\n```json\n{json.dumps(data)}\n```"


def test_generate_validates_asks_again_and_resumes(sqlite_environment, openai, tmp_path):
    prompts = write_csv(tmp_path / "in.csv", [(FORGET, "Home"), (OTHER, "")], ("text", "category"))
    draft = tmp_path / "draft.csv"
    command = (sqlite_environment | openai.environment, "generate", prompts, draft, "--model", "m")
    asked = []

    def stingy(question):
        asked.append(question)
        is_first_try = asked.count(question) == 1
        if question["prompt"] == OTHER or ("answers" in question and is_first_try):
            return "I would rather not."
        return reply(question, ideas_a_reply=6, extra=["kyes", "🔑", "shit"])

    openai.reply = stingy
    first = thinklink(*command)
    assert first.stdout.startswith(
        "2 prompts to write, and 0 done. That is 10 calls to m, or up to 30"
    )
    assert first.returncode == 1
    assert max(len(question.get("answers", ())) for question in asked) == 4
    written, ideas = [(row["idea"], row["answer"]) for row in read_csv(draft)], ideas_of(FORGET)
    assert list(dict(written)) == list(ideas)[:12]
    assert len(written) > 40
    assert all(answer in {idea, *ideas[idea]} for idea, answer in written)

    draft.write_text(draft.read_text("utf-8").replace(",", ";").replace("Home", "Mine"), "utf-8")
    asked.clear()
    openai.reply = lambda question: asked.append(question) or reply(question)
    second = thinklink(*command)
    assert second.returncode == 0, second.stderr
    assert {question["prompt"] for question in asked} == {OTHER}
    assert {(row["prompt"], row["category"]) for row in read_csv(draft)} == {
        (FORGET, "Mine"),
        (OTHER, ""),
    }
    imported = json.loads(thinklink(sqlite_environment, "seed", draft, "--strict", "--json").stdout)
    assert (imported["prompts"]["added"], imported["refused"]) == (2, [])


def test_generate_adds_wordings_to_a_surveys_own_ideas(sqlite_environment, openai, tmp_path):
    rows = [(FORGET, "Keys", 60), (FORGET, "Phone", 30), (FORGET, "Lunch", 10)]
    survey = write_csv(tmp_path / "in.csv", rows, ("prompt", "answer", "count"))
    draft = tmp_path / "draft.csv"
    wordings = {"Keys": ["key fob", "cell phone", "not keys"], "Phone": ["mobile"], "Hat": ["cap"]}
    openai.reply = lambda _question: json.dumps(wordings)
    done = thinklink(sqlite_environment | openai.environment, "generate", survey, draft)
    assert [(row["idea"], row["answer"], row["count"]) for row in read_csv(draft)] == [
        ("Keys", "Keys", "60"),
        ("Keys", "key fob", "0"),
        ("Phone", "Phone", "30"),
        ("Phone", "mobile", "0"),
        ("Lunch", "Lunch", "10"),
    ]
    assert "no valid wording for: Lunch" in done.stdout
    forms = [body["response_format"]["json_schema"]["schema"] for _, body in openai.requests]
    assert [form["required"] for form in forms] == [["Keys", "Phone", "Lunch"], *[["Lunch"]] * 2]


def test_a_forms_draft_is_grouped_and_stays_private(sqlite_environment, openai, tmp_path):
    typed = ["keys", "Keys", "my keys", "car keys", "lunch", "phone", "phones"]
    rows = [(f"2030-01-0{day} 10:00", text) for day, text in enumerate(typed, start=1)]
    form = write_csv(tmp_path / "staff.csv", rows, ("Timestamp", FORGET))
    draft = tmp_path / "draft.csv"
    openai.reply = lambda _question: json.dumps({"lunch": ["sandwich"]})
    thinklink(sqlite_environment | openai.environment, "generate", form, draft)
    written = read_csv(draft)
    assert {row["idea"].lower() for row in written} == {"keys", "lunch", "phone"}
    assert sum(int(row["count"]) for row in written) == len(typed)
    assert {(row["pack"], row["public"]) for row in written} == {("staff", "no")}
