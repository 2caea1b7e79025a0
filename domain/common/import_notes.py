"""What an import has to say about the rows of a file."""

from dataclasses import dataclass, field


@dataclass(frozen=True, order=True)
class Place:
    file: str
    line: int


@dataclass(frozen=True)
class Note:
    file: str
    line: int
    text: str
    reason: str


@dataclass
class Tally:
    added: int = 0
    updated: int = 0
    unchanged: int = 0

    def count(self, *, is_new: bool, changed: bool) -> None:
        if is_new:
            self.added += 1
        elif changed:
            self.updated += 1
        else:
            self.unchanged += 1

    @property
    def total(self) -> int:
        return self.added + self.updated + self.unchanged


@dataclass
class ImportNotes:
    refused: list[Note] = field(default_factory=list)
    warnings: list[Note] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)  # how something was read, with no fault in it

    def refuse(self, place: Place, text: str, reason: str) -> None:
        self.refused.append(_note(place, text, reason))

    def warn(self, place: Place, text: str, reason: str) -> None:
        self.warnings.append(_note(place, text, reason))

    def note(self, place: Place, text: str, reason: str) -> None:
        self.notes.append(_note(place, text, reason))

    def sort(self) -> None:
        for notes in self.refused, self.warnings, self.notes:
            notes.sort(key=lambda note: (note.file, note.line))


def _note(place: Place, text: str, reason: str) -> Note:
    return Note(place.file, place.line, text if len(text) <= 60 else text[:59] + "…", reason)
