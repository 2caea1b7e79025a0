"""Reading reports, and why each verdict was given."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from adapters.errors import OperatorError, ProviderError
from adapters.transaction import Transaction
from domain.common.refusals import Code
from domain.operating.operator import Operator
from domain.reports.store import group_of
from domain.reports.tables import Kind, Report
from domain.thinklink.operator_tools.inspecting import Explanation, describe_prompt, explain_guess
from domain.thinklink.rounds.store import guesses


@dataclass(frozen=True)
class Case:
    report: Report
    group: Sequence[Report]
    explanation: Explanation | None  # None for a name, which nothing decided
    ideas: list[str]  # that a guess could be made a wording of


def find_report(tx: Transaction, id_: str) -> Report:
    found = re.fullmatch(r"report_([0-9]{1,18})", id_.strip().lower())
    if report := found and tx.get(Report, int(found[1])):
        return report
    raise OperatorError(f"There is no report {id_!r}. `thinklink inbox` lists the ids.")


def summary(report: Report) -> str:
    """What the player was told, or saw."""
    context = report.context
    if report.kind is Kind.NAME:
        return "a player's name"
    if report.kind is Kind.RULING and context.get("unsure"):
        return f"the judge was unsure that it fits {context['category']!r}"
    if report.kind is Kind.RULING:
        return f"ruled {'' if context['fits'] else 'not '}to fit {context['category']!r}"
    outcome = (context["outcome"] or "refused, the player says").replace("_", " ")
    matched = f" on {context['matched_answer']!r}" if context["matched_answer"] else ""
    read = f"read as {context['read_as']!r}, " if context["read_as"] else ""
    return f"{read}{outcome}{matched}, in {context['prompt']!r}"


async def open_case(operator: Operator, id_: str) -> Case:
    db, game = operator.db, operator.thinklink
    report = await db.read(find_report, id_)
    group, context = await db.read(group_of, report), report.context
    if report.prompt_id:
        sheet = await db.read(describe_prompt, game, report.prompt_id)
        ideas = [each.label for each in sheet.ideas if any(one.approved for one in each.answers)]
        return Case(report, group, await _explain(operator, report, report.prompt_id), ideas)
    if report.kind is Kind.RULING:
        reason = f"The judge was {context['judge']}. {context['reason']}".strip()
        verdict = "FITS" if context["fits"] else "DOES_NOT_FIT"
        verdict = "UNSURE" if context.get("unsure") else verdict
        return Case(report, group, Explanation(verdict, reason), [])
    return Case(report, group, None, [])


async def _explain(operator: Operator, report: Report, prompt_id: int) -> Explanation:
    game, earlier = operator.thinklink, await operator.db.read(_earlier_guesses, report)
    try:
        explained = await explain_guess(game, prompt_id, report.text, earlier)
        if explained.verdict == Code.ROUND_ENDED.name:
            explained = await explain_guess(game, prompt_id, report.text, [])
    except (OperatorError, ProviderError) as error:  # the report can still be read and closed
        return Explanation("UNKNOWN", str(error))
    return explained


def _earlier_guesses(tx: Transaction, report: Report) -> list[str]:
    played = sa.select(guesses.c.text).where(
        guesses.c.round_id == report.round_id, guesses.c.created_at <= report.created_at
    )
    texts = list(tx.run(played.order_by(guesses.c.position)).scalars())
    return texts[: texts.index(report.text)] if report.text in texts else texts
