"""Reports, to and from SQL."""

from collections.abc import Sequence
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import select

from adapters.columns import table_of
from adapters.transaction import Transaction
from domain.common.refusals import not_found
from domain.players.lookup import lock_players, players
from domain.reports.tables import Kind, Report, State
from domain.thinklink.corpus.prompts import count_report
from domain.webhooks.events import Event, api_id, emit

reports = table_of(Report)

_IS_OPEN = reports.c.closed_at.is_(None)


def file_report(tx: Transaction, report: Report) -> None:
    """Every report is stored here. One that the player has made before changes nothing."""
    lock_players(tx, report.player_id)  # or it could outlive an account that is being deleted
    is_there = sa.select(~players.c.is_deleted).where(players.c.player_id == report.player_id)
    if not tx.run(is_there).scalar():
        raise not_found("player")
    same = sa.select(reports.c.report_id, reports.c.state).filter_by(
        topic=report.topic, player_id=report.player_id, occasion=report.occasion
    )
    if earlier := tx.run(same).first():
        if not (report.kind is Kind.NAME and earlier.state is State.MENDED):
            return
        tx.run(reports.delete().filter_by(report_id=earlier.report_id))  # the name is back
    tx.add(report)
    tx.flush()
    if report.prompt_id:
        count_report(tx, report.prompt_id)
    ids = {
        "playerId": api_id("player", report.player_id),
        "roundId": api_id("round", report.round_id),
    }
    emit(tx, Event.REPORT_FILED, {"reportId": report.id, "kind": report.kind.name, **ids})


def open_groups(tx: Transaction, limit: int) -> list[tuple[Report, int]]:
    """Each group's first report and its size, the largest first."""
    first, size = sa.func.min(reports.c.report_id), sa.func.count()
    groups = sa.select(first, size).where(_IS_OPEN).group_by(reports.c.topic)
    sizes = {row[0]: row[1] for row in tx.run(groups.order_by(size.desc(), first).limit(limit))}
    found = tx.exec(select(Report).where(reports.c.report_id.in_(sizes)))
    return sorted(
        ((each, sizes[each.report_id]) for each in found),
        key=lambda group: (-group[1], group[0].report_id),
    )


def group_of(tx: Transaction, report: Report) -> Sequence[Report]:
    """The equal reports that are open like it, or were closed with it. Oldest first."""
    equal = select(Report).where(
        reports.c.topic == report.topic, reports.c.closed_at == report.closed_at
    )
    return tx.exec(equal.order_by(reports.c.report_id)).all()


def list_reports(tx: Transaction, before: int | None, limit: int) -> Sequence[Report]:
    """Newest first."""
    page = select(Report).where(sa.true() if before is None else reports.c.report_id < before)
    return tx.exec(page.order_by(reports.c.report_id.desc()).limit(limit)).all()


def close_reports(tx: Transaction, group: Sequence[Report], state: State) -> None:
    these = reports.update().where(reports.c.report_id.in_([each.report_id for each in group]))
    tx.run(these.values(state=state, closed_at=tx.now()))


def erase_reports(tx: Transaction, player_id: UUID) -> None:
    """Those that the player filed, and those that hold their name."""
    theirs = (reports.c.player_id == player_id) | (reports.c.named_id == player_id)
    tx.run(reports.delete().where(theirs))
