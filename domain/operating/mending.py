"""Answering a report. One transaction mends, closes the group, refunds and logs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import cast
from uuid import UUID

from adapters.columns import Vector
from adapters.deadline import deadline
from adapters.errors import OperatorError
from adapters.transaction import Transaction
from domain.categories.judge.overrulings import overrule
from domain.common.refusals import Code, Refusal
from domain.operating.operator import Operator
from domain.operating.reports import find_report
from domain.players.accounts import rename
from domain.players.lookup import claim_name, find_players, lock_players
from domain.players.names import invented_names
from domain.players.tables import Player
from domain.reports.store import close_reports, group_of
from domain.reports.tables import Kind, Report, State
from domain.thinklink.corpus.editing import Editor
from domain.thinklink.operator_tools import correcting
from domain.thinklink.operator_tools.curating import open_editor
from domain.thinklink.rounds.lifecycle import check_model
from domain.thinklink.rounds.refunds import grant_refund
from domain.thinklink.rounds.store import rounds_by_id
from domain.thinklink.seeding.cells import read_answer, read_label
from domain.words.phrases import Phrase


@dataclass(frozen=True)
class Closed:
    reports: int
    refunded_rounds: int


async def make_wording(
    operator: Operator, id_: str, idea: str, *, text: str | None, refund: bool
) -> Closed:
    report = await _open_report(operator, id_, Kind.GUESS)
    edit = partial(correcting.make_wording, label=idea)
    phrase = _phrase(report, text)
    return await _correct(operator, report, "make wording", phrase, edit, refund, idea=idea)


async def make_idea(
    operator: Operator, id_: str, name: str | None, *, text: str | None, refund: bool
) -> Closed:
    report = await _open_report(operator, id_, Kind.GUESS)
    phrase = _phrase(report, text)
    label = read_label("idea", name or "") or phrase.text
    edit = partial(correcting.make_idea, label=label)
    return await _correct(operator, report, "make idea", phrase, edit, refund, idea=label)


async def make_miss(operator: Operator, id_: str, *, refund: bool) -> Closed:
    report = await _open_report(operator, id_, Kind.GUESS)
    phrase = _phrase(report, None)
    return await _correct(operator, report, "make miss", phrase, correcting.make_miss, refund)


async def overrule_ruling(operator: Operator, id_: str) -> Closed:
    report = await _open_report(operator, id_, Kind.RULING)
    category, fits = report.context["category"], not report.context["fits"]
    mend = partial(overrule, category=category, word=report.text, fits=fits)
    details = {"category": category, "word": report.text, "fits": fits}
    return await _close(operator, report, "overrule", mend, details)


async def replace_name(operator: Operator, id_: str) -> Closed:
    report = await _open_report(operator, id_, Kind.NAME)
    named_id = cast("UUID", report.named_id)

    def mend(name: str, tx: Transaction) -> None:
        claim_name(tx, name, named_id)  # its lock comes before the player's
        lock_players(tx, named_id)
        player = tx.get(Player, named_id)
        if player is None or player.username != report.text:
            raise OperatorError("The player no longer has that name. Dismiss the report.")
        rename(tx, named_id, name)

    invented = invented_names(operator.thinklink)
    while True:
        name = next(invented)
        try:
            return await _close(operator, report, "replace name", partial(mend, name), {"to": name})
        except Refusal as refusal:
            if refusal.code is not Code.USERNAME_TAKEN:
                raise


async def dismiss(operator: Operator, id_: str, *, refund: bool) -> Closed:
    report = await _open_report(operator, id_, Kind.GUESS if refund else None)
    return await _close(operator, report, "dismiss report", None, {}, refund=refund)


async def _open_report(operator: Operator, id_: str, kind: Kind | None) -> Report:
    report = await operator.db.read(find_report, id_)
    if report.closed_at:
        raise OperatorError(f"{report.id} has been {report.state} already.")
    if kind and report.kind is not kind:
        raise OperatorError(f"That is for a {kind}, and {report.id} is about a {report.kind}.")
    return report


def _phrase(report: Report, text: str | None) -> Phrase:
    return read_answer(text or report.context["read_as"] or report.text)


async def _correct(
    operator: Operator,
    report: Report,
    action: str,
    phrase: Phrase,
    edit: Callable[[Editor, Phrase, Vector], None],
    refund: bool,
    **details: object,
) -> Closed:
    game = operator.thinklink
    async with deadline(game.settings.provider_seconds):
        vector = (await game.embeddings.of([phrase.key]))[phrase.key]

    def mend(tx: Transaction) -> None:
        editor = open_editor(tx, game, report.prompt_id or 0)
        check_model(game, editor.prompt.embedding_model)
        edit(editor, phrase, vector)

    return await _close(
        operator, report, action, mend, {"text": phrase.text, **details}, refund=refund
    )


async def _close(
    operator: Operator,
    report: Report,
    action: str,
    mend: Callable[[Transaction], None] | None,
    details: dict[str, object],
    *,
    refund: bool = False,
) -> Closed:
    def work(tx: Transaction) -> Closed:
        tx.lock_name(f"reports of {report.topic}")
        group = group_of(tx, report)
        if report.report_id not in {each.report_id for each in group}:
            raise OperatorError(f"{report.id} has just been closed.")
        refunded = _refund(tx, operator, group) if refund else []
        if mend:
            mend(tx)
        close_reports(tx, group, State.MENDED if mend else State.DISMISSED)
        logged = details | {"reports": [each.id for each in group]}
        if refunded:
            logged["refunded"] = refunded
        operator.author.log(tx, action, _subject(report) if mend else report.id, **logged)
        return Closed(len(group), len(refunded))

    return await operator.db.write(work)


def _refund(tx: Transaction, operator: Operator, group: Sequence[Report]) -> list[str]:
    """The ids of the rounds whose entry came back."""
    lock_players(tx, *(each.player_id for each in group))
    reporters = find_players(tx, {each.player_id for each in group})
    # A refusal is the player's own word, so it earns one refund however many rounds they name.
    claims = {
        each.round_id if each.context.get("outcome") else each.player_id: each.round_id
        for each in group
        if each.round_id and not reporters[each.player_id].banned_at
    }
    found = rounds_by_id(operator.thinklink, tx, list(claims.values()))
    return [f"round_{each.id.hex}" for each in found.values() if grant_refund(tx, each)]


def _subject(report: Report) -> str:
    if report.named_id:
        return f"player_{report.named_id.hex}"
    return f"prompt_{report.prompt_id}" if report.prompt_id else report.id
