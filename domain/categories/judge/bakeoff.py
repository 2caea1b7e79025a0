"""Measures a judge on labelled cases, with no help from the decks or from stored verdicts."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from importlib.resources import files
from pathlib import Path
from statistics import fmean
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field, ValidationError

from adapters.deadline import deadline
from adapters.errors import OperatorError, ProviderError
from adapters.spreadsheet import read_text
from domain.categories.decks.deck import Deck
from domain.categories.judge.chat_model import ChatModel
from domain.categories.judge.judge import Judge
from domain.categories.judge.verdicts import Fit, Question
from domain.categories.rules.state import OwnCategory
from domain.categories.wording import nouns
from domain.common.refusals import Refusal
from domain.words.phrases import straighten

BANK = Path(str(files("seeds") / "judge-bank.jsonl"))
CREATE = "create"  # the section whose `words` are all the members, of which a model must name four

_CREATED = 4
_FAILURES_TO_GIVE_UP = 3  # in a row

_Word = Annotated[str, Field(pattern=r"\w", max_length=60), AfterValidator(str.lower)]


class Case(BaseModel):
    category: OwnCategory
    words: list[Annotated[_Word, AfterValidator(straighten)]] = Field(min_length=1, max_length=20)
    fits: bool
    section: str = "cases"
    guarded: bool = False  # whether it meets the guards, as a player's category does


@dataclass(frozen=True)
class Trial:
    case: Case
    fit: Fit | None  # None if the judge failed
    seconds: float

    @property
    def is_right(self) -> bool:
        """A doubt is right where the case does not fit, since it scores nothing."""
        return self.fit is not None and (self.fit is Fit.YES) is self.case.fits


@dataclass(frozen=True)
class Figures:
    cases: int
    accuracy: float
    false_accept_rate: float  # of the cases that do not fit
    false_reject_rate: float  # of those that do, with doubts
    firm_reject_rate: float  # without doubts, which cost a player nothing
    unsure_rate: float  # of all cases
    failed_calls: int
    seconds_per_call: float

    @classmethod
    def of(cls, trials: Sequence[Trial]) -> "Figures":
        def share(*counted: Fit, fits: bool) -> float:
            answers = [each.fit for each in trials if each.case.fits is fits]
            return sum(each in counted for each in answers) / max(len(answers), 1)

        return cls(
            cases=len(trials),
            accuracy=fmean(each.is_right for each in trials),
            false_accept_rate=share(Fit.YES, fits=False),
            false_reject_rate=share(Fit.NO, Fit.UNSURE, fits=True),
            firm_reject_rate=share(Fit.NO, fits=True),
            unsure_rate=fmean(each.fit is Fit.UNSURE for each in trials),
            failed_calls=sum(each.fit is None for each in trials),
            seconds_per_call=fmean(each.seconds for each in trials),
        )


def read_cases(path: Path) -> list[Case]:
    cases = []
    for number, line in enumerate(read_text(path).splitlines(), start=1):
        try:
            cases += [Case.model_validate_json(line)] if line.strip() else []
        except Refusal as refusal:
            raise OperatorError(f"{path}, line {number}: {refusal.message}") from None
        except ValidationError as error:
            fault = error.errors()[0]
            raise OperatorError(
                f"{path}, line {number}: {': '.join([*map(str, fault['loc']), fault['msg']])}. "
                'Each line is like {"category": "birds", "words": ["owl"], "fits": true}.'
            ) from None
    if not any(case.section != CREATE for case in cases):
        raise OperatorError(f"{path}: the file has no cases.")
    return cases


async def run_trials(
    judge: Judge, deck: Deck, cases: Sequence[Case], advance: Callable[[], None]
) -> list[Trial]:
    """One at a time, so that each is timed alone. Only a chat model is asked to create."""
    unaided, trials = (
        replace(judge, helped=False),
        list[Trial](),
    )
    for case in cases:
        if case.section != CREATE or isinstance(judge.model, ChatModel):
            began, fit = time.perf_counter(), None
            try:
                async with deadline(judge.services.settings.judge_seconds):
                    fit = await _try(unaided, deck, case)
            except ProviderError:
                earlier = [each.fit for each in trials[1 - _FAILURES_TO_GIVE_UP :]]
                if earlier.count(None) + 1 == min(_FAILURES_TO_GIVE_UP, len(cases)):
                    raise
            trials.append(Trial(case, fit, time.perf_counter() - began))
        advance()
    return trials


async def _try(judge: Judge, deck: Deck, case: Case) -> Fit:
    if case.section == CREATE and isinstance(judge.model, ChatModel):
        named = await judge.model.create(case.category, _CREATED)
        members = {member for member in case.words for word in named if nouns(word) & nouns(member)}
        return Fit.of(len(members) == len(named) == _CREATED)
    words = tuple(dict.fromkeys(case.words))
    try:
        question = Question(case.category, words, "category" if case.guarded else None)
        return (await judge.rule(question, deck)).fit
    except Refusal:
        return Fit.NO
