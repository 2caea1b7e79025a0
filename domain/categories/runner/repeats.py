"""What the judge has turned down in a play is not judged, or paid for, a second time."""

from collections.abc import Sequence

from adapters.transaction import Transaction
from domain.categories.judge.overrulings import overrulings_for, ruling_on
from domain.categories.judge.verdicts import Question, Verdict
from domain.categories.wording import forms, name_key
from domain.common.refusals import Code, Refusal


def overturned_among(tx: Transaction, turned_down: Sequence[Verdict]) -> tuple[Verdict, ...]:
    """Those in which an operator has since allowed every word that did not fit."""
    if not turned_down:
        return ()
    rulings = overrulings_for(tx, [key for each in turned_down for key in _keys_of(each)])
    return tuple(
        verdict
        for verdict in turned_down
        if all(
            each.fits or ruling_on(rulings, _keys_of(verdict), each.word)
            for each in verdict.findings
        )
    )


def check_not_repeated(questions: Sequence[Question], turned_down: Sequence[Verdict]) -> None:
    """Another form of the name or the words is a repeat too, or each would be a free try."""
    for question in questions:
        for verdict in turned_down:
            if _answers(verdict, question):
                raise Refusal(
                    Code.ALREADY_PLAYED,
                    'The judge has already ruled on that for "{category}". Try something else.',
                    reason="TURNED_DOWN",
                    field=question.typed,
                    category=verdict.category,
                )


def _keys_of(verdict: Verdict) -> tuple[str, str]:
    return name_key(verdict.category), verdict.key


def _answers(verdict: Verdict, question: Question) -> bool:
    category = question.category
    if (name_key(verdict.category), len(verdict.words)) != (
        name_key(category),
        len(question.words),
    ):
        return False
    judged = {form for word in verdict.words for form in forms(word, category)}
    return all(judged & forms(word, category) for word in question.words)
