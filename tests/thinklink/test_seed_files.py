import pytest

from adapters.errors import OperatorError
from domain.thinklink.seeding.files import read_seeds
from domain.thinklink.seeding.report import Report

CLEAN = """prompt,answer,count,idea
Name a dog's treat,bone,12,bone
Name a dog's treat,crème biscuit,,"treats, baked"
Name a dog's treat,owner's shoe,3,
"""


def read(tmp_path, content):
    path = tmp_path / "seeds.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    report = Report()
    found = {
        (prompt.text, prompt.category): [
            (each.phrase.text, each.count, each.idea) for each in prompt.answers.values()
        ]
        for prompt in read_seeds([path], report)
    }
    return found, report


def separated_by(separator):
    return CLEAN.replace(",", separator).replace(f"treats{separator}", "treats,")


VARIANTS = {
    "clean": CLEAN,
    "bom": "\ufeff" + CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "semicolons": separated_by(";"),
    "tabs": separated_by("\t"),
    "excel hint": "sep=;\n" + separated_by(";"),
    "padded": separated_by(" , "),
    "header case": CLEAN.replace("prompt,answer", " Prompt ,ANSWER"),
    "empty rows": "\n,,,\n" + CLEAN.replace("\n", "\n,,,\n\n"),
    "empty columns": "," + CLEAN.replace("\n", ",,\n,"),
    "title": "Prompt list; spring, 2030\n\n" + CLEAN,
    "header again": CLEAN + CLEAN.splitlines()[0],
    "curly": CLEAN.replace("'", "\u2019"),
    "decimal count": CLEAN.replace("12", "12.0"),
    "windows": CLEAN.replace("'", "\u2019").encode("cp1252"),
    "windows with cr": CLEAN.replace("'", "\u2019").replace("\n", "\r").encode("cp1252"),
    "unicode text": separated_by("\t").encode("utf-16"),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, variant):
    found, report = read(tmp_path, VARIANTS[variant])
    assert found == {
        ("Name a dog's treat", None): [
            ("bone", 12, "bone"),
            ("crème biscuit", None, "treats, baked"),
            ("owner's shoe", 3, None),
        ]
    }
    assert report.refused == []
    assert [note.text for note in report.warnings] == (["’ è"] if "windows" in variant else [])


def test_the_prompts_and_wide_layouts(tmp_path):
    assert read(tmp_path, "Text,Category\nName a pet,Animals\n")[0] == {
        ("Name a pet", "Animals"): []
    }
    wide = "prompt,phrase_1,Phrase 2,phrase_3\nName a pet,DOG,,GOLD FISH\n"
    assert read(tmp_path, wide)[0] == {
        ("Name a pet", None): [("DOG", None, None), ("GOLD FISH", None, None)]
    }


def test_each_bad_row_is_reported_with_its_line_and_the_rest_are_kept(tmp_path):
    found, report = read(
        tmp_path,
        'Pets\nprompt,answer,count\n"Name\na pet",dog,\nName a pet,k\a9,\n,cat,\n'
        "Name a pet,cat,-1\nName a pet,fish,1,234\nName a pet,dog,4\nName\0,ant,\n",
    )
    assert found == {("Name a pet", None): [("dog", 4, None)]}
    reasons = {note.line: note.reason for note in report.refused}
    expected = {
        5: "words and numbers",
        6: "prompt is missing",
        7: "whole number",
        8: "no column",
        10: "control",
    }
    assert reasons.keys() == expected.keys()
    assert all(words in reasons[line] for line, words in expected.items())
    assert [(note.line, note.reason[:14]) for note in report.warnings] == [(9, "Repeats line 3")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"Frage;Antwort\na;b\n", "no header.*Line 1 has 'Frage', 'Antwort'.*--column"),
        (b"Name a way to write,text\nName a pet,dog\n", "no header"),
        (b"prompt,answer\n", "no rows"),
        (b'prompt,answer\nName a pet,"dog\nName a pet,cat\n', "line 2.*quotation"),
        (b"PK\x03\x04\x14\x00", "damaged"),
    ],
)
def test_an_unreadable_file_is_named_with_the_cause(tmp_path, content, cause):
    with pytest.raises(OperatorError, match=f"seeds.csv.*{cause}"):
        read(tmp_path, content)


def test_a_short_utf8_file_keeps_its_symbols_and_a_footer_is_no_prompt(tmp_path):
    found, report = read(tmp_path, "text,category\r\nName a thing for €5,Food\r\nTotal,\r\n")
    assert found == {("Name a thing for €5", "Food"): []}
    assert [note.text for note in report.refused] == ["Total"]
