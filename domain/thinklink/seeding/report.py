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
class Report(ImportNotes):
    sheets: list[SheetRead] = field(default_factory=list)
    merges: list[Merge] = field(default_factory=list)
    prompts: Tally = field(default_factory=Tally)
    answers: Tally = field(default_factory=Tally)
    not_dealt: list[str] = field(default_factory=list)  # prompts with too few ideas
    packs: list[PackUsed] = field(default_factory=list)
