"""The inbox's types and arguments."""

from dataclasses import asdict
from datetime import datetime
from enum import Enum
from typing import Annotated, Self

import strawberry
from strawberry.scalars import JSON

from api.common.fields import about, argument, member
from api.common.ids import global_id
from domain.operating.mending import Closed
from domain.operating.reports import Case, summary
from domain.reports import tables

ReportId = Annotated[strawberry.ID, argument("Any report of the group, such as report_12.")]
TextIds = Annotated[list[strawberry.ID], argument("If one is wrong, nothing changes.")]
IdeaName = Annotated[str, argument("The idea's name.")]
Wording = Annotated[str | None, argument("The text to store, if not the guess as it was read.")]
Refund = Annotated[bool, argument("Whether each reporter's paid round gets its entry back.")]


@strawberry.type(description="What a player wrote, and others see only once it is approved.")
class WaitingText:
    id: strawberry.ID = about("Such as answer_12 or name_3.")
    text: str = about("As written.")
    players: int = about("How many wrote it.")
    place: str = about("Where it would be shown.")
    effect: str = about("What approving it would make it.")


@strawberry.enum(description="What a report is about.")
class ReportKind(Enum):
    GUESS = member("guess", "A hit, a miss or a refusal in a round.")
    RULING = member("ruling", "Whether a word fits a category.")
    NAME = member("name", "A player's name.")


@strawberry.enum(description="What has become of a report.")
class ReportState(Enum):
    OPEN = member("open", "It is in the inbox.")
    MENDED = member("mended", "An operator mended what it reported.")
    DISMISSED = member("dismissed", "An operator closed it and mended nothing.")


@strawberry.type(description="Something that one player says is wrong.")
class Report:
    id: strawberry.ID = about("Such as report_12.")
    kind: ReportKind = about("What it is about.")
    state: ReportState = about("What has become of it.")
    text: str = about("The guess, the word or the name.")
    summary: str = about("The verdict and its place, in words.")
    context: JSON = about("The same, as data.")
    comment: str = about("The reporter's. It may be empty.")
    reporter_id: strawberry.ID = about("Who filed it.")
    round_id: strawberry.ID | None = about("For a guess.")
    prompt_id: strawberry.ID | None = about("For a guess.")
    named_player_id: strawberry.ID | None = about("For a name.")
    created_at: datetime = about("When it was filed.")
    closed_at: datetime | None = about("Null while it is open.")

    @classmethod
    def of(cls, report: tables.Report) -> Self:
        return cls(
            id=strawberry.ID(report.id),
            kind=ReportKind(report.kind),
            state=ReportState(report.state),
            summary=summary(report),
            reporter_id=global_id("player", report.player_id),
            round_id=global_id("round", report.round_id) if report.round_id else None,
            prompt_id=global_id("prompt", report.prompt_id) if report.prompt_id else None,
            named_player_id=global_id("player", report.named_id) if report.named_id else None,
            **report.model_dump(include={"text", "context", "comment", "created_at", "closed_at"}),
        )


@strawberry.type(description="Open reports of the same thing.")
class ReportGroup:
    first: Report = about("The oldest.")
    size: int = about("How many there are.")


@strawberry.type(description="A stored answer that is near a reported guess.")
class ReportNeighbor:
    answer: str = about("Its text.")
    idea: str = about("Its idea's name.")
    similarity: float = about("The cosine.")
    score: float = about("What the thresholds are compared with.")


@strawberry.type(description="A report, and what an operator needs to decide it.")
class ReportCase:
    report: Report = about("The one that was asked for.")
    group: list[Report] = about("It and its equals, oldest first.")
    verdict: str | None = about("What a guess would get today, or what the ruling was.")
    why: str | None = about("The rule that decides a guess, or a ruling's judge and reason.")
    nearest: list[ReportNeighbor] = about("For a guess, the nearest answers.")
    ideas: list[str] = about("For a guess, the prompt's ideas, heaviest first.")

    @classmethod
    def of(cls, case: Case) -> Self:
        told = case.explanation
        return cls(
            report=Report.of(case.report),
            group=list(map(Report.of, case.group)),
            verdict=told.verdict if told else None,
            why=told.reason if told else None,
            nearest=[ReportNeighbor(**asdict(each)) for each in told.nearest] if told else [],
            ideas=case.ideas,
        )


@strawberry.type(description="What closing a group of reports came to.")
class ClosedReports:
    reports: int = about("How many were closed.")
    refunded_rounds: int = about("Practice, and rounds that were refunded before, are left out.")

    @classmethod
    def of(cls, closed: Closed) -> Self:
        return cls(**asdict(closed))
