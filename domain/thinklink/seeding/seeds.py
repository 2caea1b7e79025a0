"""Prompts and answers as files give them, before they are checked or stored."""

from dataclasses import dataclass, field
from enum import StrEnum

from domain.common.import_notes import Place
from domain.thinklink.corpus.tables import AnswerStatus
from domain.words.phrases import Phrase


class Reading(StrEnum):
    """What a sheet's answers are taken for. It decides the idea of one that names none."""

    BOARD = "board"  # each is an idea of its own
    RESPONSES = "responses"  # what people typed: counted, then grouped
    PHRASES = "phrases"  # each joins the nearest idea, or starts one


@dataclass(frozen=True)
class PackChoice:
    """A pack, with the state that it gets if it has to be made."""

    name: str
    is_public: bool = False
    is_frozen: bool = True


MAIN = PackChoice("main", is_public=True, is_frozen=False)


@dataclass(frozen=True)
class SeedAnswer:
    place: Place
    phrase: Phrase
    idea: str | None = None
    count: int | None = None
    votes: int = 0
    status: AnswerStatus | None = None
    scores: bool = True
    approved: bool | None = None
    estimate: float | None = None  # its idea's
    vote_weight: float | None = None


@dataclass
class SeedPrompt:
    text: str
    places: list[Place] = field(default_factory=list)
    category: str | None = None
    rounds: int = 0
    voters: int = 0
    is_retired: bool = False
    answers: dict[str, SeedAnswer] = field(default_factory=dict)  # by spelling
    reading: Reading = Reading.PHRASES
    pack: PackChoice = MAIN
    # With this, `pack` is only for a new prompt. One that exists is looked for here first.
    likeliest_pack: str | None = None
    names_pack: bool = False  # its rows say which pack it is of, and in what state
