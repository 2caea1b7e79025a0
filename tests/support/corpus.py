"""A small corpus whose weights are easy to work out by hand."""

import csv

FORGET = "Name something people forget at home"
# An idea's estimate is its number of answers, so its share is that number out of 20.
FORGET_IDEAS = {
    "keys": ["keys", "car keys", "house keys", "key fob", "keychain"],
    "phone": ["phone", "cell phone", "mobile", "smartphone"],
    "wallet": ["wallet", "purse", "credit card"],
    "lunch": ["lunch", "packed lunch", "sandwich"],
    "umbrella": ["umbrella", "brolly"],
    "glasses": ["glasses"],
    "charger": ["phone charger"],
    "pen": ["favorite color pen"],
}
HEADER = ("prompt", "idea", "answer", "estimate")
MISSES = ["toothpaste", "slippers", "garbage", "oven"]

BEACH = "Name something you bring to the beach"
BEACH_IDEAS = {
    "towel": ["towel", "beach towel"],
    "sunscreen": ["sunscreen", "sun cream"],
    "hat": ["hat"],
    "book": ["book"],
    "water": ["water"],
}


def rows_of(prompt, ideas):
    return [
        (prompt, idea, answer, len(answers))
        for idea, answers in ideas.items()
        for answer in answers
    ]


def forget_rows(copies=1):
    """Copies are the same question under other texts, for tests that need several rounds."""
    prompts = [FORGET, *(f"{FORGET} on day {day}" for day in range(2, copies + 1))]
    return [row for prompt in prompts for row in rows_of(prompt, FORGET_IDEAS)]


def write_csv(path, rows, header=HEADER):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *rows])
    return path


def read_csv(path):
    with path.open(newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))
