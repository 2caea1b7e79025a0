"""Reading files that were not made for ThinkLink."""

import zipfile
from datetime import datetime

import openpyxl
import pytest

from adapters.errors import OperatorError
from adapters.spreadsheet import FileOptions
from domain.thinklink.seeding.files import SeedOptions, read_seeds
from domain.thinklink.seeding.report import Report
from domain.thinklink.seeding.seeds import Reading

DRINK = "Name a hot drink"
BOARD = {DRINK: {"Tea": 60, "Coffee": 30, "Cocoa": 10}}


def read(path, content=None, reading=None, **options):
    if content is not None:
        path = path / "survey.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    report = Report()
    found = read_seeds([path], report, SeedOptions(FileOptions(**options), reading))
    counts = {p.text: {a.phrase.text: a.count for a in p.answers.values()} for p in found}
    return counts, report


@pytest.mark.parametrize(
    "content",
    [
        "Question,Answer,Points\nQ,Tea,60.0\nQ,Coffee,30.0\nQ,Cocoa,10",
        "#;Survey question;Response;%\n1;Q;Tea;60%\n;;Coffee;29,6%\n;;Cocoa;10%\n;;Total;100%",
        "Question,Answer,Share\nQ,,\n,Tea,0.6\n,Coffee,0.3\n,Cocoa,0.1",
        "Question,Answer 1,#1,Answer 2,#2,Answer 3,#3,Answer 4\nQ,Tea,60,Coffee,30,Cocoa,10,n/a",
        "Question,Answer,Score,Answer,Score,Answer,Score\nQ,Tea,60,Coffee,30,Cocoa,10",
        "question,a1,a2,a3,p1,p2,p3\nQ,Tea,Coffee,Cocoa,60,30,10",
        "section,slot,question,answer_1,points_1,answer_2,points_2,answer_3,points_3\n"
        "Round one,,,,,,,,\n,,The warm-up round,,,,,,\nmain,1,Q,Tea,60,Coffee,30,Cocoa,10",
        "Question,Answers\nQ,Tea (60); Coffee (30); Cocoa - 10",
    ],
)
def test_the_usual_layouts_of_a_board_read_alike(tmp_path, content):
    header, rows = content.split("\n", 1)
    found, report = read(tmp_path, f"{header}\n{rows.replace('Q', DRINK)}")
    assert (found, report.refused, report.warnings) == (BOARD, [], [])
    assert [sheet.reading for sheet in report.sheets] == [Reading.BOARD]


def test_options_name_the_columns_the_header_and_the_encoding(tmp_path):
    rows = f"{DRINK},Tea,60,Coffee,30,Cocoa,10\n"
    german = f"Frage,Antwort 1,Punkte 1,Antwort 2,Punkte 2,Antwort 3,Punkte 3\n{rows}"
    columns = [("prompt", "frage"), ("answer", "Antwort"), ("count", "Punkte")]
    assert read(tmp_path, german, columns=columns)[0] == BOARD
    assert read(tmp_path, rows, header=["question", *["answer", "points"] * 3])[0] == BOARD
    with pytest.raises(OperatorError, match=r"'Frage', 'Antwort 1'.*'Zahl'"):
        read(tmp_path, german, columns=[*columns[:2], ("count", "Zahl")])
    old_mac = f"question,answer\r{DRINK},café\r".encode("mac-roman")
    assert read(tmp_path, old_mac, encoding="mac-roman")[0] == {DRINK: {"café": None}}


PEOPLE = ["Ann Quill", "Bo Quill", "Cy Quill", "Di Quill", "Ed Quill", "Flo Quill", "Gus Quill"]
SAID = ["tea", "Tea", "tea, or cocoa", "coffee", "IDK", "", "ask gus.quill@example.com"]


@pytest.mark.parametrize(
    "header",
    [
        "Timestamp,Email Address,What's your full name?,Student ID,1. Q",
        'Start time,Email,Name,ID,"Q"',
        "Zeitstempel,E-Mail-Adresse,Wie heißt du?,Meine Nummer,Q",
        "Zeitstempel,E-Mail,Name und Vorname,Nummer,Q",
    ],
)
def test_a_form_is_tallied_and_says_nothing_of_who_replied(tmp_path, header):
    rows = [
        f'3/4/2031 9:0{at}:00,{name[:2]}.quill@example.com,{name},7731{at},"{said}"'
        for at, (name, said) in enumerate(zip(PEOPLE, SAID, strict=True))
    ]
    slipped = "3/4/2031 9:30:00,hal.quill@example.com,Quill,Hal,77319,tea"
    content = "\n".join([header.replace("Q", "Name a hot drink"), *rows, slipped])
    found, report = read(tmp_path, content)
    assert found == {DRINK: {"tea": 3, "coffee": 1}}
    assert [note.line for note in report.refused] == [9]
    assert "'idk' (1), contact details (1)" in str(report.notes)
    said = repr(report).replace(str(tmp_path), "").lower()
    assert not [secret for secret in ("quill", "7731", "2031") if secret in said]


def test_a_question_may_speak_of_names_and_be_added_or_left_out(tmp_path):
    questions = ["Name something on your phone", "What is a good name for a dog?", "Date night"]
    content = f"Timestamp,{','.join(questions)}\n" + "3/4/2031,maps,rex,cinema\n" * 2
    assert list(read(tmp_path, content)[0]) == questions[:2]
    columns = [("responses", "Date night"), ("ignore", questions[0])]
    assert list(read(tmp_path, content, columns=columns)[0]) == questions[1:]


def test_responses_in_rows_are_added_up_unless_the_reading_is_forced(tmp_path):
    counted = "prompt,answer,count\nQ,Milk,3\nQ,milk,14\nQ,eggs,5".replace("Q", DRINK)
    assert read(tmp_path, counted)[0] == {DRINK: {"milk": 17, "eggs": 5}}
    one_each = "prompt,answer\nQ,tea\nQ,milk\nQ,milk\nQ,n/a".replace("Q", DRINK)
    assert read(tmp_path, one_each)[0] == {DRINK: {"milk": 2, "tea": 1}}
    assert read(tmp_path, one_each, Reading.BOARD)[0] == {DRINK: {"tea": None, "milk": None}}


def test_every_slash_is_accounted_for(tmp_path):
    cells = ["Tea/Chai", "Coffee / Cocoa", "Cocoa", "24/7", "AC/DC", "N/A"]
    rows = "".join(f"{DRINK},{cell},9\n" for cell in cells)
    found, report = read(tmp_path, f"question,answer,points\n{rows}")
    assert found == {DRINK: {"Tea": 9, "Chai": 0, "Coffee": 9, "Cocoa": 9, "24/7": 9, "AC/DC": 9}}
    assert {note.text: note.reason.split(",")[0] for note in report.notes} == {
        DRINK: "Not answers: 'n/a' (9).",
        **dict.fromkeys(cells[:2], "Read as one idea"),
        **dict.fromkeys(cells[3:5], "Kept as one answer"),
    }


def test_a_workbook_gives_each_visible_table(tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "quiz.xlsx"
    sheets = {
        "Read me": [["Our quiz night"]],
        "Drinks": [[], ["Question", "Answer", "Percent"]]
        + [[DRINK, answer, count / 100] for answer, count in BOARD[DRINK].items()],
        "Form": [["Timestamp", "Name a lucky number"], *[[datetime(2031, 3, 4), 7.0]] * 2],  # noqa: DTZ001
        "Old": [["Question", "Answer"], ["Name a pet", "dog"]],
    }
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book["Old"].sheet_state = "hidden"
    book.save(path)
    found, report = read(path)
    assert found == BOARD | {"Name a lucky number": {"7": 2}}
    assert [note.file for note in report.warnings] == [f"{path} [Read me]"]
    assert read(path, sheets=["drinks"])[0] == BOARD

    book["Drinks"]["CA1000000"] = "far away"
    book.save(path)
    with pytest.raises(OperatorError, match="too large"):
        read(path)


def test_an_open_document_is_read_unless_it_unpacks_too_large(tmp_path):
    def row(*cells):
        cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
        return f"<table:table-row>{''.join(map(cell.format, cells))}</table:table-row>"

    rows = row("Question", "Answer", "Points") + "".join(
        row(DRINK, *each) for each in BOARD[DRINK].items()
    )
    path = tmp_path / "quiz.ods"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="One">{rows}</table:table>')
    assert read(path)[0] == BOARD
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("styles.xml", bytes(201 * 2**20))
    with pytest.raises(OperatorError, match="once unpacked"):
        read(path)
