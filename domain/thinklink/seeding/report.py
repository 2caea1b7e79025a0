"""What an import of prompts did."""

from dataclasses import dataclass, field

from domain.common.import_notes import ImportNotes, Tally


@dataclass
class Report(ImportNotes):
    prompts: Tally = field(default_factory=Tally)
    answers: Tally = field(default_factory=Tally)
    not_dealt: list[str] = field(default_factory=list)  # prompts with too few ideas
