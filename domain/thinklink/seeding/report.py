"""What an import of prompts did."""

from dataclasses import dataclass, field

from domain.common.import_notes import ImportNotes, Tally
from domain.thinklink.seeding.seeds import Reading


@dataclass(frozen=True)
class SheetRead:
    file: str
    reading: Reading
    reason: str
    columns_left_out: list[str]


@dataclass(frozen=True)
class Merge:
    """An idea into which the import, and not the file, put an answer beside others."""

    prompt: str
    idea: str
    answers: dict[str, int]  # with their counts


@dataclass
class PackUsed:
    name: str
    is_public: bool
    is_frozen: bool
    is_new: bool
    code: str | None  # None if it is public, or a dry run did not make it
    prompts: int = 0  # of this import


@dataclass
class Borrowed:
    """Wordings from the bundled prompts, and the ideas that got any."""

    wordings: int = 0
    ideas: int = 0

    def count(self, of_board: dict[str, list[int]]) -> None:
        self.wordings += len(of_board)
        self.ideas += len({idea for ideas in of_board.values() for idea in ideas})


@dataclass
class Report(ImportNotes):
    sheets: list[SheetRead] = field(default_factory=list)
    merges: list[Merge] = field(default_factory=list)
    prompts: Tally = field(default_factory=Tally)
    answers: Tally = field(default_factory=Tally)
    borrowed: Borrowed = field(default_factory=Borrowed)
    not_dealt: list[str] = field(default_factory=list)  # prompts with too few ideas
    packs: list[PackUsed] = field(default_factory=list)
