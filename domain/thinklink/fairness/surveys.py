"""People's answers to questions, grouped into ideas."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random
from typing import NamedTuple, Self

from pydantic import BaseModel, ValidationError

from adapters.errors import OperatorError
from adapters.spreadsheet import read_text
from adapters.workbooks import is_workbook_file
from domain.common.import_notes import Place
from domain.thinklink.seeding.files import SeedOptions, read_seeds
from domain.thinklink.seeding.report import Report
from domain.thinklink.seeding.seeds import Reading, SeedPrompt

STORED_SHARE = 0.6

_MOST_PEOPLE_AN_ANSWER = 1000


class Person(NamedTuple):
    text: str
    idea: str


@dataclass(frozen=True)
class Survey:
    question: str
    people: list[Person]  # shuffled
    unsorted: list[str]  # answers that were put in no idea
    stored_as: Mapping[str, Person] = field(default_factory=dict)  # by idea, in place of its own

    @property
    def stored(self) -> list[Person]:
        crowd = self.people[: int(len(self.people) * STORED_SHARE)]
        return [self.stored_as.get(person.idea, person) for person in crowd]

    @property
    def guessers(self) -> list[Person]:
        return self.people[int(len(self.people) * STORED_SHARE) :]

    def with_one_wording(self) -> Self:
        """As a published board has it: the stored crowd's ideas, each in its commonest answer."""
        commonest: dict[str, Person] = {}
        for person, _ in Counter(self.stored).most_common():
            commonest.setdefault(person.idea, person)
        return replace(self, stored_as=commonest)


class _Cluster(BaseModel):
    answers: list[str]


class _Answers(BaseModel):
    raw: dict[str, int]
    clusters: dict[str, _Cluster]


class _Question(BaseModel):
    original: str


class _ProtoQaLine(BaseModel):
    question: _Question
    answers: _Answers


def read_surveys(path: Path, report: Report, options: SeedOptions | None = None) -> list[Survey]:
    """ProtoQA's JSON lines, or a seed file whose answers people have grouped."""
    options = options or SeedOptions()
    text = "" if is_workbook_file(path) else read_text(path, options.file.encoding)
    if text.lstrip().startswith("{"):
        surveys = _from_protoqa(path, text)
    else:
        surveys = [_from_seed(prompt) for prompt in read_seeds([path], report, options)]
    for index, survey in enumerate(surveys):
        survey.people.sort()
        Random(2 * index).shuffle(survey.people)  # noqa: S311 (the same split every time)
    usable = [survey for survey in surveys if survey.stored]
    if len(usable) < 2:
        raise OperatorError(
            f"{path}: calibration needs two or more questions whose answers each have an idea. "
            "Group raw responses with `seed --dry-run --save-as`, and mend that file first."
        )
    if not any(map(_has_wordings, usable)):
        reason = "No idea has two wordings, so this file cannot show how new ones are judged."
        report.warn(Place(str(path), 1), "", reason)
    return usable


def _from_protoqa(path: Path, text: str) -> list[Survey]:
    surveys = []
    for number, line in enumerate(text.split("\n"), start=1):
        if not line.strip():
            continue
        try:
            parsed = _ProtoQaLine.model_validate_json(line)
        except ValidationError as error:
            fault = error.errors()[0]
            where = ".".join(map(str, fault["loc"]))
            raise OperatorError(f"{path}, line {number}: {where} {fault['msg']}.") from None
        counts, clusters = parsed.answers.raw, parsed.answers.clusters
        ideas = {text: idea for idea, cluster in clusters.items() for text in cluster.answers}
        people = [
            Person(text, ideas[text])
            for text, count in counts.items()
            if text in ideas
            for _ in range(min(count, _MOST_PEOPLE_AN_ANSWER))
        ]
        surveys.append(Survey(parsed.question.original, people, sorted(counts.keys() - ideas)))
    return surveys


def _from_seed(prompt: SeedPrompt) -> Survey:
    survey = Survey(prompt.text, [], [])
    for answer in prompt.answers.values():
        text = answer.phrase.text
        if idea := answer.idea or (text if prompt.reading is Reading.BOARD else None):
            people = min(answer.count or 1, _MOST_PEOPLE_AN_ANSWER)
            survey.people.extend([Person(text, idea.casefold())] * people)
        else:
            survey.unsorted.append(text)
    return survey


def _has_wordings(survey: Survey) -> bool:
    return len(set(survey.people)) > len({person.idea for person in survey.people})
