"""A stand-in for the model that writes boards, and for the one that criticises them."""

import json

from domain.categories.decks.files import bundled_deck

# The decks know none of these categories.
FIRST = {
    "sailing knots": ["bowline", "hitch", "reef", "bend"],
    "poker moves": ["fold", "raise", "bluff", "check"],
    "castle defenses": ["moat", "rampart", "turret", "drawbridge"],
    "beekeeping gear": ["hive", "smoker", "veil", "frame"],
}
SECOND = {
    "fencing moves": ["lunge", "parry", "feint", "thrust"],
    "pottery steps": ["wedge", "throw", "glaze", "fire"],
    "newspaper sections": ["obituary", "editorial", "crossword", "classified"],
    "burrow entrances": ["hole", "tunnel", "shaft", "gap"],
}


def changed(category, words, board=FIRST):
    """The board with another last group."""
    return dict(list(board.items())[:3]) | {category: words.split(", ")}


def groups_of(board):
    return [{"category": category, "words": words} for category, words in board.items()]


class Models:
    """Writes the given boards in turn, and then the last one again. A text is sent as it is."""

    def __init__(self, *boards, misfits=(), alike=(), broad=()):
        self.boards, self.misfits, self.alike, self.broad = boards, misfits, alike, broad
        self.asked = []  # what the writer was told

    def __call__(self, question):
        if "sparks" in question:
            self.asked.append(question)
            board = self.boards[min(len(self.asked), len(self.boards)) - 1]
            return board if isinstance(board, str) else json.dumps({"groups": groups_of(board)})
        if "groups" in question:
            return json.dumps({"same_theme": self._alike(question["groups"])})
        fits = [
            {"word": word, "fits": self._fits(question["category"], word)}
            for word in question.get("words", ())
        ]
        return json.dumps({"words": fits, "tightness": 4})

    def _fits(self, category, word):
        written = any(word in b.get(category, ()) for b in self.boards if isinstance(b, dict))
        known = written or category in self.broad or bundled_deck().answer(category, word)
        return bool(known) and word not in self.misfits

    def _alike(self, groups):
        names = [group["category"] for group in groups]
        by_meaning = {}
        for name in names:
            by_meaning.setdefault(bundled_deck().named(name) or name, []).append(name)
        told = [list(self.alike)] if self.alike and set(self.alike) <= set(names) else []
        return told + [each for each in by_meaning.values() if len(each) > 1]
