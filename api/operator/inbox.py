"""Text that waits for review, and reports."""

from dataclasses import asdict

import strawberry

from api.common.fields import resolved
from api.common.paging import BY_NUMBER, After, Connection, First, read_page
from api.operator.context import Info, Reason, mutation
from api.operator.inbox_types import (
    ClosedReports,
    IdeaName,
    Refund,
    Report,
    ReportCase,
    ReportGroup,
    ReportId,
    TextIds,
    WaitingText,
    Wording,
)
from domain.operating import mending, review
from domain.operating.reports import open_case
from domain.reports.store import list_reports, open_groups


@strawberry.type
class Queries:
    @resolved("Players' text that waits for review, the most pressing of each kind first.")
    async def waiting_texts(self, info: Info, first: First = None) -> list[WaitingText]:
        size = read_page(first, None, BY_NUMBER).size
        texts = await review.waiting_texts(info.context.operator, size)
        return [WaitingText(**asdict(each)) for each in texts]

    @resolved("Open reports, with equal ones together and the largest group first.")
    async def open_reports(self, info: Info, first: First = None) -> list[ReportGroup]:
        size = read_page(first, None, BY_NUMBER).size
        groups = await info.context.operator.db.read(open_groups, size)
        return [ReportGroup(first=Report.of(report), size=count) for report, count in groups]

    @resolved("Every report, open or closed, newest first.")
    async def reports(
        self, info: Info, first: First = None, after: After = None
    ) -> Connection[Report]:
        page = read_page(first, after, BY_NUMBER)
        found = await info.context.operator.db.read(list_reports, page.after, page.limit)
        return page.connection(found, lambda report: report.report_id, Report.of)

    @resolved("A report with its group, and why the verdict was given.")
    async def report_case(self, info: Info, id: ReportId) -> ReportCase:
        return ReportCase.of(await open_case(info.context.operator, id))


@strawberry.type
class Mutations:
    @mutation("Lets other players see these. Returns their texts.")
    async def approve_texts(self, info: Info, ids: TextIds, reason: Reason) -> list[str]:
        return await review.decide_texts(info.context.operator.because(reason), ids, approves=True)

    @mutation("Keeps these from other players, and bans the answers. Returns their texts.")
    async def reject_texts(self, info: Info, ids: TextIds, reason: Reason) -> list[str]:
        return await review.decide_texts(info.context.operator.because(reason), ids, approves=False)

    @mutation("Makes a reported guess a wording of an idea.")
    async def mend_as_wording(
        self,
        info: Info,
        id: ReportId,
        idea: IdeaName,
        reason: Reason,
        text: Wording = None,
        refund: Refund = False,
    ) -> ClosedReports:
        operator = info.context.operator.because(reason)
        closed = await mending.make_wording(operator, id, idea, text=text, refund=refund)
        return ClosedReports.of(closed)

    @mutation("Makes a reported guess an idea of its own, named after it unless `idea` is given.")
    async def mend_as_idea(
        self,
        info: Info,
        id: ReportId,
        reason: Reason,
        idea: IdeaName = "",
        text: Wording = None,
        refund: Refund = False,
    ) -> ClosedReports:
        operator = info.context.operator.because(reason)
        closed = await mending.make_idea(operator, id, idea, text=text, refund=refund)
        return ClosedReports.of(closed)

    @mutation("Keeps a reported guess from matching any of the prompt's ideas.")
    async def mend_as_miss(
        self, info: Info, id: ReportId, reason: Reason, refund: Refund = False
    ) -> ClosedReports:
        operator = info.context.operator.because(reason)
        return ClosedReports.of(await mending.make_miss(operator, id, refund=refund))

    @mutation("Reverses a reported category ruling, for everyone.")
    async def overrule(self, info: Info, id: ReportId, reason: Reason) -> ClosedReports:
        operator = info.context.operator.because(reason)
        return ClosedReports.of(await mending.overrule_ruling(operator, id))

    @mutation("Gives the player whose name was reported a made-up one.")
    async def replace_reported_name(
        self, info: Info, id: ReportId, reason: Reason
    ) -> ClosedReports:
        operator = info.context.operator.because(reason)
        return ClosedReports.of(await mending.replace_name(operator, id))

    @mutation("Closes a report's group, and mends nothing.")
    async def dismiss_report(
        self, info: Info, id: ReportId, reason: Reason, refund: Refund = False
    ) -> ClosedReports:
        operator = info.context.operator.because(reason)
        return ClosedReports.of(await mending.dismiss(operator, id, refund=refund))
