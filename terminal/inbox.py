"""`inbox …`, and `review` and `reports`, which each show a part of it."""

import os
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import asdict

from adapters.settings import Settings, from_environment
from domain.common.review import PlayerText
from domain.operating import review
from domain.operating.mending import Closed
from domain.operating.operator import Operator
from domain.operating.reports import open_case, summary
from domain.reports import store
from domain.reports.tables import Report
from terminal.console import counted, out, print_json
from terminal.operating import operating
from workers.runtime import open_database

_MORE = "More may be waiting. Raise --limit to see them."


async def list_inbox(limit: int, *, as_json: bool) -> None:
    async with operating(any_model=True) as operator:
        groups = await operator.db.read(store.open_groups, limit)
        texts = await review.waiting_texts(operator, limit)
    if as_json:
        reports = [_data(report) | {"size": size} for report, size in groups]
        print_json({"reports": reports, "texts": list(map(asdict, texts))})
        return
    for report, size in groups:
        out.print(f"{report.id}  {report.text!r}", style="bold")
        out.print(f"  {summary(report)}, with {counted(size, 'report')}")
    if len(groups) == limit:
        out.print(_MORE)
    advice = " `thinklink inbox show ID` says why each was decided so." if groups else ""
    out.print(f"{counted(len(groups), 'group')} of reports.{advice}")
    _print_texts(texts, limit)


async def list_texts(limit: int, *, as_json: bool) -> None:
    async with operating(any_model=True) as operator:
        texts = await review.waiting_texts(operator, limit)
    if as_json:
        print_json(list(map(asdict, texts)))
    else:
        _print_texts(texts, limit)


async def list_reports(limit: int, *, as_json: bool) -> None:
    async with open_database(from_environment(Settings, os.environ)) as db:
        reports = await db.read(store.list_reports, None, limit)
    if as_json:
        print_json(list(map(_data, reports)))
        return
    for each in reports:
        out.print(f"{each.created_at:%Y-%m-%d %H:%M}  {each.id}, {each.state}", style="dim")
        out.print(f"  {each.text!r}: {summary(each)}.{_comment(each)}")
    out.print(counted(len(reports), "report"))


async def show(id_: str, *, as_json: bool) -> None:
    async with operating() as operator:
        case = await open_case(operator, id_)
    report, told = case.report, case.explanation
    if as_json:
        more = {"explanation": told and asdict(told), "ideas": case.ideas}
        print_json(_data(report) | more | {"group": list(map(_data, case.group))})
        return
    out.print(f"{report.id}, {report.state}  {report.text!r}: {summary(report)}", style="bold")
    if told:
        out.print(f"{'Today it gets ' if report.prompt_id else ''}{told.verdict}: {told.reason}")
        for near in told.nearest:
            out.print(f"  {near.score:.2f}  {near.answer!r}, in the idea {near.idea!r}")
    if case.ideas:
        out.print(f"Ideas: {', '.join(map(repr, case.ideas))}")
    for each in case.group:
        out.print(f"{each.created_at:%Y-%m-%d %H:%M}  player_{each.player_id.hex}{_comment(each)}")


async def decide(ids: list[str], reason: str, *, approves: bool) -> None:
    async with operating(reason, any_model=True) as operator:
        texts = await review.decide_texts(operator, ids, approves=approves)
    for text in texts:
        out.print(f"{'Approved' if approves else 'Rejected'} {text!r}.")


async def close(reason: str, action: Callable[[Operator], Awaitable[Closed]]) -> None:
    async with operating(reason) as operator:
        closed = await action(operator)
    reports, rounds = counted(closed.reports, "report"), counted(closed.refunded_rounds, "round")
    out.print(f"Closed {reports}, and refunded {rounds}.")


def _print_texts(texts: list[PlayerText], limit: int) -> None:
    for each in texts:
        out.print(f"{each.id}  {each.text!r}", style="bold")
        out.print(f"  {each.place}: {each.effect}, from {counted(each.players, 'player')}")
    if limit in Counter(each.id.partition("_")[0] for each in texts).values():
        out.print(_MORE)
    advice = " Give their ids to `thinklink inbox approve` or `reject`." if texts else ""
    out.print(f"{counted(len(texts), 'text')} to review.{advice}")


def _comment(report: Report) -> str:
    return f"  The player says: {report.comment!r}" if report.comment else ""


def _data(report: Report) -> dict[str, object]:
    ids = {
        "id": report.id,
        "reporter_id": f"player_{report.player_id.hex}",
        "round_id": report.round_id and f"round_{report.round_id.hex}",
        "named_player_id": report.named_id and f"player_{report.named_id.hex}",
    }
    plain = {"kind", "state", "prompt_id", "text", "comment", "created_at", "closed_at"}
    in_every_row = dict.fromkeys(["prompt", "outcome", "matched_answer"])
    return ids | report.model_dump(include=plain) | in_every_row | report.context
